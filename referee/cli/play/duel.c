#include "cli/play/duel.h"

#include "cli/console.h"
#include "cli/play/keyboard.h"
#include "cli/play/screen.h"
#include "cli/play/typed_word.h"

typedef struct {
    EventLoop *loop;
    const Settings *settings;
    History history;
    int seat; /* the person's */
    Keyboard keyboard;
    Opponent opponent;
    Opponent adviser; /* opened at the first hint */
    bool has_quit;
} Duel;

static bool open_adviser(Duel *duel, Error *error)
{
    /* Limits meant to hold the opponent back should not make the hints worse. */
    Settings settings = settings_preset(duel->settings->game);
    settings.options = duel->settings->options;
    settings.sandbox = duel->settings->sandbox;
    if (duel->settings->time > settings.time)
        settings.time = duel->settings->time;
    return opponent_open(&duel->adviser, duel->loop, &settings, &(CourseOptions){0}, "@best",
                         error) &&
           opponent_start(&duel->adviser, duel->seat, 0, error);
}

/* A hint that fails does not end the game, unless it is the rules that do. */
static bool give_hint(Duel *duel, Error *error)
{
    Opponent *adviser = &duel->adviser;
    Error trouble;
    bool answered = (adviser->player || open_adviser(duel, &trouble)) &&
                    opponent_ask(adviser, &duel->history, &trouble);
    if (answered && !opponent_has_faulted(adviser)) {
        screen_move("Hint:", "play", duel->history.game, adviser);
        return true;
    }
    if (!answered && trouble.is_of_rules) {
        *error = trouble;
        return false;
    }
    if (!duel->loop->interrupted)
        console_note("There is no hint: %s", answered ? adviser->fault.detail : trouble.message);
    opponent_close(adviser);
    return true;
}

static void undo(Duel *duel)
{
    History line = duel->history;
    do {
        if (line.length == 0) {
            puts("You have no move to take back.");
            return;
        }
        history_rewind(&line, line.length - 1);
    } while (history_to_move(&line) != duel->seat);
    puts(line.length + 1 == duel->history.length ? "Your last move is taken back."
                                                 : "Your last move and the reply are taken back.");
    duel->history = line;
}

static Move find_pass(const History *history)
{
    MoveList legal;
    history_legal(history, &legal);
    for (int i = 0; i < legal.count; i++)
        if (game_is_pass(history->game, legal.moves[i]))
            return legal.moves[i];
    return NOT_A_MOVE;
}

static void try_pass(Duel *duel)
{
    Move pass = find_pass(&duel->history);
    if (pass != NOT_A_MOVE) {
        history_play(&duel->history, pass);
        return;
    }
    puts("Not allowed: you cannot pass here. Play one of the legal moves.");
    keyboard_forget_typed_ahead(&duel->keyboard);
}

/* A move that is refused is no failure. */
static bool try_move(Duel *duel, const char *typed, Error *error)
{
    History *history = &duel->history;
    bool has_digits = history->game->has_digit_moves;
    int64_t number = 0;
    if (has_digits ? !parse_integer(typed, INT32_MIN, INT32_MAX, &number, error)
                   : !is_move_word(typed)) {
        printf("'%s' is not a move. ", typed);
        screen_how_to_move(history);
    } else if (history_try(history, typed, error)) {
        return true;
    } else if (error->is_of_rules) {
        return false;
    } else {
        printf("Not allowed: %s.%s\n", error->message,
               number > 99 ? " To give several moves, put spaces between them." : "");
    }
    keyboard_forget_typed_ahead(&duel->keyboard);
    return true;
}

static bool obey(Duel *duel, const char *typed, Error *error)
{
    switch (typed ? typed_word_meaning(&duel->history, typed) : TYPED_QUIT) {
    case TYPED_MOVE:
        return try_move(duel, typed, error);
    case TYPED_HINT:
        return give_hint(duel, error);
    case TYPED_PASS:
        try_pass(duel);
        break;
    case TYPED_UNDO:
        undo(duel);
        break;
    case TYPED_MOVES:
        screen_legal_moves(&duel->history, MAX_MOVES);
        break;
    case TYPED_RULES:
        screen_rules(&duel->history);
        break;
    case TYPED_HELP:
        screen_help(&duel->history);
        break;
    case TYPED_QUIT:
        duel->has_quit = true;
        break;
    }
    return true;
}

/* Asks until the position changes, or the person leaves. */
static bool person_turn(Duel *duel, Error *error)
{
    int length = duel->history.length;
    if (!screen_turn(&duel->history, error))
        return false;
    while (duel->history.length == length && !duel->has_quit && !duel->loop->interrupted)
        if (!obey(duel, keyboard_ask(&duel->keyboard, "Your move: "), error))
            return false;
    return true;
}

static bool opponent_turn(Duel *duel, Error *error)
{
    Opponent *opponent = &duel->opponent;
    /* A board marks only the last move, so each of several gets its own. */
    bool moves_again = history_moves_again(&duel->history);
    if (moves_again && !screen_board(&duel->history, error))
        return false;
    fflush(stdout);
    if (!opponent_ask(opponent, &duel->history, error))
        return false;
    if (!opponent_has_faulted(opponent)) {
        screen_move(opponent->build.entry.name, moves_again ? "moves again, and plays" : "plays",
                    duel->history.game, opponent);
        history_play(&duel->history, opponent->move);
    }
    return true;
}

static bool take_turns(Duel *duel, Error *error)
{
    History *history = &duel->history;
    while (!history_is_over(history) && !duel->has_quit && !opponent_has_faulted(&duel->opponent)) {
        bool is_persons = history_to_move(history) == duel->seat;
        if (!game_check(history->game, error) ||
            !(is_persons ? person_turn(duel, error) : opponent_turn(duel, error)))
            return false;
        if (duel->loop->interrupted) {
            error_set(error, STATUS_INTERRUPTED, "interrupted");
            return false;
        }
    }
    return game_check(history->game, error) &&
           (!history_is_over(history) || screen_board(history, error));
}

static bool play_game(Duel *duel, Error *error)
{
    Opponent *opponent = &duel->opponent;
    History *history = &duel->history;
    if (!opponent_start(opponent, other_player(duel->seat), (int32_t)duel->settings->seed, error))
        return false;
    screen_welcome(history, opponent);
    bool played = take_turns(duel, error);
    if (!played && error->is_of_rules)
        return false;
    if (opponent_has_faulted(opponent))
        screen_fault(opponent);
    screen_ending(history, opponent);
    fflush(stdout); /* the engine may take a while to quit */
    if (!played || !history_is_over(history))
        return played;
    return opponent_finish(opponent, history, history_outcome(history), error);
}

bool duel_play(EventLoop *loop, const Settings *settings, const CourseOptions *course,
               const char *entry, int person_seat, Error *error)
{
    Duel duel = {
        .loop = loop,
        .settings = settings,
        .history = history_start(settings->game, &settings->options),
        .seat = person_seat,
    };
    keyboard_open(&duel.keyboard, loop);
    bool played = opponent_open(&duel.opponent, loop, settings, course, entry, error) &&
                  play_game(&duel, error);
    opponent_close(&duel.adviser);
    opponent_close(&duel.opponent);
    keyboard_close(&duel.keyboard);
    return played;
}

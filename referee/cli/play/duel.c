#include "cli/play/duel.h"

#include <strings.h>

#include "cli/console.h"
#include "cli/play/keyboard.h"
#include "cli/play/screen.h"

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

/* A hint that fails does not end the game. */
static void give_hint(Duel *duel)
{
    Opponent *adviser = &duel->adviser;
    Error error;
    bool answered = (adviser->player || open_adviser(duel, &error)) &&
                    opponent_ask(adviser, &duel->history, &error);
    if (answered && !opponent_has_faulted(adviser)) {
        screen_move("Hint:", "play", duel->history.game, adviser);
        return;
    }
    if (!duel->loop->interrupted)
        console_note("There is no hint: %s", answered ? adviser->fault.detail : error.message);
    opponent_close(adviser);
}

static bool undo(Duel *duel)
{
    History line = duel->history;
    do {
        if (line.length == 0) {
            puts("You have no move to take back.");
            return false;
        }
        history_rewind(&line, line.length - 1);
    } while (history_to_move(&line) != duel->seat);
    duel->history = line;
    puts("Your last move and the reply are taken back.");
    return true;
}

static bool is_word(const char *typed, const char *word)
{
    bool is_initial = strncasecmp(typed, word, 1) == 0 && typed[1] == '\0';
    return is_initial || strcasecmp(typed, word) == 0;
}

static bool try_move(Duel *duel, const char *typed)
{
    int64_t move = 0;
    Error error;
    bool is_pass = is_word(typed, "pass");
    if (!is_pass && !parse_integer(typed, INT32_MIN, INT32_MAX, &move, &error))
        printf("'%s' is not a move. Type the number of a %s, or hint, undo, help or quit.\n", typed,
               duel->history.game->move_noun);
    else if (history_try(&duel->history, is_pass ? "0" : typed, &error))
        return true;
    else if (is_pass)
        puts("Not allowed: you cannot pass while you have a legal move.");
    else
        printf("Not allowed: %s.%s\n", error.message,
               move > 99 ? " To give several moves, put spaces between them." : "");
    keyboard_forget_typed_ahead(&duel->keyboard);
    return false;
}

/* Asks until the position changes, or the person leaves. */
static void person_turn(Duel *duel)
{
    screen_board(&duel->history);
    screen_legal_moves(&duel->history);
    bool is_done = false;
    while (!is_done && !duel->loop->interrupted) {
        const char *typed = keyboard_ask(&duel->keyboard, "Your move: ");
        if (!typed || is_word(typed, "quit") || is_word(typed, "exit"))
            is_done = duel->has_quit = true;
        else if (is_word(typed, "hint"))
            give_hint(duel);
        else if (is_word(typed, "undo"))
            is_done = undo(duel);
        else if (is_word(typed, "help") || is_word(typed, "?"))
            screen_help(duel->history.game);
        else
            is_done = try_move(duel, typed);
    }
}

static bool opponent_turn(Duel *duel, Error *error)
{
    Opponent *opponent = &duel->opponent;
    fflush(stdout);
    if (!opponent_ask(opponent, &duel->history, error))
        return false;
    if (!opponent_has_faulted(opponent)) {
        screen_move(opponent->build.entry.name, "plays", duel->history.game, opponent);
        history_play(&duel->history, opponent->move);
    }
    return true;
}

static bool take_turns(Duel *duel, Error *error)
{
    History *history = &duel->history;
    while (!history_is_over(history) && !duel->has_quit && !opponent_has_faulted(&duel->opponent)) {
        if (history_to_move(history) == duel->seat)
            person_turn(duel);
        else if (!opponent_turn(duel, error))
            return false;
        if (duel->loop->interrupted) {
            error_set(error, STATUS_INTERRUPTED, "interrupted");
            return false;
        }
    }
    return true;
}

static bool play_game(Duel *duel, Error *error)
{
    Opponent *opponent = &duel->opponent;
    History *history = &duel->history;
    if (!opponent_start(opponent, other_player(duel->seat), (int32_t)duel->settings->seed, error))
        return false;
    screen_welcome(history, opponent);
    bool played = take_turns(duel, error);
    if (opponent_has_faulted(opponent))
        screen_fault(opponent);
    if (history_is_over(history))
        screen_board(history);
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

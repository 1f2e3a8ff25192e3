#include "cli/play/duel.h"

#include <strings.h>

#include "cli/console.h"
#include "cli/play/keyboard.h"
#include "cli/play/screen.h"

typedef struct {
    Sitting *sitting;
    const Settings *settings;
    Line line;
    int seat; /* the person's */
    Keyboard keyboard;
    Machine opponent;
    Machine adviser; /* opened at the first hint */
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
    return machine_open(&duel->adviser, duel->sitting, &settings, "@best", error) &&
           machine_start(&duel->adviser, duel->seat, 0, error);
}

/* A hint that fails does not end the game. */
static void give_hint(Duel *duel)
{
    Machine *adviser = &duel->adviser;
    Error error;
    bool answered = (adviser->player || open_adviser(duel, &error)) &&
                    machine_ask(adviser, &duel->line, &error);
    if (answered && !machine_has_faulted(adviser)) {
        screen_move("Hint:", "play", adviser);
        return;
    }
    if (!duel->sitting->interrupted)
        console_note("There is no hint: %s", answered ? adviser->fault.detail : error.message);
    machine_close(adviser);
}

static bool undo(Duel *duel)
{
    if (duel->line.length < 2) {
        puts("You have no move to take back.");
        return false;
    }
    line_rewind(&duel->line, duel->line.length - 2);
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
               duel->line.game->move_noun);
    else if (line_try(&duel->line, (Move)move, &error))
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
    screen_board(&duel->line);
    screen_legal_moves(&duel->line);
    bool is_done = false;
    while (!is_done && !duel->sitting->interrupted) {
        const char *typed = keyboard_ask(&duel->keyboard, "Your move: ");
        if (!typed || is_word(typed, "quit") || is_word(typed, "exit"))
            is_done = duel->has_quit = true;
        else if (is_word(typed, "hint"))
            give_hint(duel);
        else if (is_word(typed, "undo"))
            is_done = undo(duel);
        else if (is_word(typed, "help") || is_word(typed, "?"))
            screen_help(duel->line.game);
        else
            is_done = try_move(duel, typed);
    }
}

static bool opponent_turn(Duel *duel, Error *error)
{
    Machine *opponent = &duel->opponent;
    fflush(stdout);
    if (!machine_ask(opponent, &duel->line, error))
        return false;
    if (!machine_has_faulted(opponent)) {
        screen_move(opponent->bench.entry.name, "plays", opponent);
        line_play(&duel->line, opponent->move);
    }
    return true;
}

static bool take_turns(Duel *duel, Error *error)
{
    Line *line = &duel->line;
    while (!line_is_over(line) && !duel->has_quit && !machine_has_faulted(&duel->opponent)) {
        if (line->game->to_move(&line->position) == duel->seat)
            person_turn(duel);
        else if (!opponent_turn(duel, error))
            return false;
        if (duel->sitting->interrupted) {
            error_set(error, STATUS_INTERRUPTED, "interrupted");
            return false;
        }
    }
    return true;
}

static bool play_game(Duel *duel, Error *error)
{
    Machine *opponent = &duel->opponent;
    Line *line = &duel->line;
    if (!machine_start(opponent, other_player(duel->seat), (int32_t)duel->settings->seed, error))
        return false;
    screen_welcome(line, opponent);
    bool played = take_turns(duel, error);
    if (machine_has_faulted(opponent))
        screen_fault(opponent);
    if (line_is_over(line))
        screen_board(line);
    screen_ending(line, opponent);
    if (!played || !line_is_over(line))
        return played;
    return machine_finish(opponent, line, line->game->outcome(&line->position), error);
}

bool duel_play(Sitting *sitting, const Settings *settings, const char *entry, int person_seat,
               Error *error)
{
    Duel duel = {
        .sitting = sitting,
        .settings = settings,
        .line = line_start(settings->game, &settings->options),
        .seat = person_seat,
    };
    keyboard_open(&duel.keyboard, sitting);
    bool played =
        machine_open(&duel.opponent, sitting, settings, entry, error) && play_game(&duel, error);
    machine_close(&duel.adviser);
    machine_close(&duel.opponent);
    keyboard_close(&duel.keyboard);
    return played;
}

/* referee play: a person against an engine, in the terminal. */
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/engine_settings.h"
#include "cli/play/duel.h"
#include "rules_process/games.h"

enum { KEY_SECOND = 0x100, KEY_SEED };

typedef struct {
    const char *game;
    const char *opponent;
    int seat;
    int64_t seed;
    GivenSettings limits;
} PlayArguments;

static const struct argp_option play_options[] = {
    {"vs", STORED_IN(PlayArguments, opponent), "ENTRY", 0,
     "A file, a folder, @random, @depthN or @best (default @depth4; for a rules file, @best)", 0},
    {"second", KEY_SECOND, NULL, 0, "Let the engine move first", 0},
    {"seed", KEY_SEED, "N", 0, "The seed sent to the engine (default 1)", 0},
    {0},
};

static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    PlayArguments *arguments = state->input;
    Error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &arguments->limits;
        return 0;
    case KEY_SECOND:
        arguments->seat = 2;
        return 0;
    case KEY_SEED:
        if (!parse_integer(text, 0, INT32_MAX, &arguments->seed, &error))
            arguments_reject(state, "--seed", &error);
        return 0;
    case ARGP_KEY_ARG:
        if (arguments->game)
            argp_error(state, "name the opponent with --vs, as in: referee play link4 --vs @best");
        arguments->game = text;
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name a game, as in: referee play link4");
        return 0;
    default:
        return arguments_store(key, text, state);
    }
}

static const struct argp play_argp = {
    .options = play_options,
    .parser = parse_argument,
    .args_doc = "GAME",
    .doc = "Play a game against an engine. The limits are the engine's; you have no clock.\v"
           "GAME is link4, croquet, othello, kalah or a rules file. "
           "Type a move, or hint, undo or quit. Moves can also be piped in.\n\n"
           "Examples:\n"
           "  referee play link4\n"
           "  referee play isolation.py --vs @random\n"
           "  referee play croquet --set goal=40 --vs my_engine.py --second",
    .children = (const struct argp_child[]){{.argp = &limits_argp}, {0}},
};

static Status play(const PlayArguments *arguments)
{
    Settings settings;
    EventLoop loop;
    Error error;
    if (!engine_settings(arguments->game, &arguments->limits, &settings, &error) ||
        !event_loop_open(&loop, &error))
        return console_fail(&error);
    event_loop_catch_signals(&loop);
    settings.seed = arguments->seed;

    /* In a game with many moves, a fixed depth would keep the person waiting for minutes. */
    const char *usual = game_is_shipped(settings.game) ? "@depth4" : "@best";
    bool played = duel_play(&loop, &settings, &arguments->limits.course,
                            arguments->opponent ?: usual, arguments->seat, &error);
    event_loop_close(&loop);
    if (loop.interrupted)
        return STATUS_INTERRUPTED;
    return played ? STATUS_DONE : console_fail(&error);
}

Status command_play(int argc, char **argv)
{
    PlayArguments arguments = {.seat = 1, .seed = 1};
    arguments_parse(&play_argp, argc, argv, &arguments);
    Status status = play(&arguments);
    given_settings_free(&arguments.limits);
    return status;
}

/* referee engine: runs our engine for any game, with the arguments that follow the game. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "builder/game_programs.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "os/event_loop.h"
#include "rules_process/confinement.h"
#include "rules_process/games.h"
#include "warden/environment.h"

/* It reads the game, or an option before it. All the rest is the engine's. */
// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    (void)text;
    if (key == ARGP_KEY_NO_ARGS)
        argp_error(state, "name a game, such as: referee engine othello perft 5");
    return key == ARGP_KEY_ARG ? 0 : ARGP_ERR_UNKNOWN;
}

static const struct argp engine_argp = {
    .parser = parse_argument,
    .args_doc = "GAME [--depth N | --random]\n"
                "GAME solve [--all] [--time T]\n"
                "GAME perft N\n"
                "GAME explain [MOVES] --depth N [--dot]",
    .doc = "Runs our engine for any game: it plays by the protocol, solves, counts lines of play, "
           "or shows its search. " GAME_HELP "\v`referee engine GAME --help` says more.\n\n"
           "Example:\n"
           "  referee engine othello explain d3 c5 --depth 2",
};

static bool replace_this_process(const Program *program, Error *error)
{
    for (size_t i = 0; i < program->environment.count; i++)
        putenv(program->environment.items[i]);
    execv(program->argv.items[0], program->argv.items);
    return fail_host(error, "cannot run %s: %m", program->argv.items[0]);
}

typedef struct {
    bool has_ended;
    ProcessExit process_exit;
} EngineEnd;

static void on_ended(void *owner, const ProcessExit *process_exit)
{
    *(EngineEnd *)owner = (EngineEnd){true, *process_exit};
}

static bool run_confined(const Game *game, const Program *program, Status *status, Error *error)
{
    static const WardenEvents events = {.on_ended = on_ended};
    EventLoop loop = {0};
    if (!event_loop_open(&loop, error))
        return false;
    event_loop_catch_signals(&loop);
    EngineEnd end = {0};
    Warden *warden = warden_open(&loop.uv, &events, &end);
    Launch launch = rules_launch(game, program, STDIN_FILENO, ANY_CORE);
    launch.stdio[1] = STDOUT_FILENO;
    launch.stdio[2] = STDERR_FILENO;
    bool has_run =
        warden_launch(warden, &launch, error) && event_loop_wait(&loop, &end.has_ended, error);
    warden_close(warden);
    event_loop_close(&loop);
    /* As in `referee engine GAME perft 9 | head -3`. */
    if (has_run && process_died_of(&end.process_exit, SIGPIPE))
        return true;
    *status = (Status)end.process_exit.code;
    return has_run && (end.process_exit.kind == PROCESS_EXITED ||
                       rules_fail_stopped(game, &end.process_exit, error));
}

static Status run_engine(const Game *game, char **arguments)
{
    Error error;
    Program program;
    Status status = STATUS_DONE;
    bool has_run = engine_program(game, true, &program, &error);
    for (; *arguments; arguments++)
        strings_add(&program.argv, *arguments);
    if (has_run && (game_is_shipped(game) || getenv(CONFINED_VARIABLE)))
        has_run = replace_this_process(&program, &error);
    else if (has_run)
        has_run = rules_may_run(game->name, false, &error) &&
                  run_confined(game, &program, &status, &error);
    program_free(&program);
    return has_run ? status : console_fail(&error);
}

Status command_engine(int argc, char **argv)
{
    enum { OWN_WORDS = 2 };
    arguments_parse(&engine_argp, argc < OWN_WORDS ? argc : OWN_WORDS, argv, NULL);
    const char *word = argv[1];
    if (compiled_game_find(word))
        return run_engine(compiled_game_find(word), argv + OWN_WORDS);

    /* The engine opens the rules itself, so their name and text are all that we need. */
    Error error;
    Text source = {0};
    char *name = game_read_source(word, &source, &error) ? game_read_name(word) : NULL;
    Game unopened = {.name = name, .source = text_string(&source)};
    Status status = name ? run_engine(&unopened, argv + OWN_WORDS) : console_fail(&error);
    free(name);
    text_free(&source);
    return status;
}

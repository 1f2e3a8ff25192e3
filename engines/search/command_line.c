/* The command line that every engine program shares. */
#include <argp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "base/version.h"
#include "protocol/messages.h"
#include "rules/options.h"
#include "search/commands.h"
#include "search/exam/examiner.h"

/* With the program around it, this stays within 256 MB. */
#define PRESET_TABLE_BYTES (224 * MIB)

enum { PRESET_SEED = 1, PRESET_COUNT = 24 };

enum {
    KEY_DEPTH = 0x100,
    KEY_RANDOM,
    KEY_ALL,
    KEY_TIME,
    KEY_DOT,
    KEY_SEED,
    KEY_COUNT,
    KEY_SET,
    KEY_HASH,
    KEY_END
};
#define BIT(key) (1U << ((key)-KEY_DEPTH))

/* In the order of their keys. --hash is last, so that an engine can leave it out. */
static const struct argp_option all_options[] = {
    {"depth", KEY_DEPTH, "N", 0, "Look N plies ahead, by minimax with alpha-beta", 1},
    {"random", KEY_RANDOM, NULL, 0, "Play at random, following the referee's seed", 1},
    {"all", KEY_ALL, NULL, 0, "solve: print MOVE:VALUE for every legal move", 2},
    {"time", KEY_TIME, "T", 0, "solve: print ? for what is not found in T a line, such as 2s", 2},
    {"dot", KEY_DOT, NULL, 0, "explain: print the tree for Graphviz", 3},
    {"seed", KEY_SEED, "N", 0, "exam: decides the positions (default 1)", 3},
    {"count", KEY_COUNT, "N", 0, "exam: how many positions to draw (default 24)", 3},
    {"set", KEY_SET, "KEY=VALUE", 0, "A game option; a referee's messages override it", 4},
    {"hash", KEY_HASH, "SIZE", 0, "The most memory for the solver's table (default 224M)", 4},
    {0},
};

typedef struct {
    const char *name;
    bool (*run)(const Request *request, Error *error);
    unsigned options;
} EngineCommand;

static const EngineCommand commands[] = {
    {"play", speak_protocol, BIT(KEY_DEPTH) | BIT(KEY_RANDOM)}, /* needs no name on the line */
    {"solve", run_solve, BIT(KEY_ALL) | BIT(KEY_TIME)},
    {"perft", run_perft, 0},
    {"explain", run_explain, BIT(KEY_DEPTH) | BIT(KEY_DOT)},
    {"exam", run_exam, BIT(KEY_DEPTH) | BIT(KEY_SEED) | BIT(KEY_COUNT)},
};

typedef struct {
    Request request;
    const EngineCommand *command;
    Options options;
    unsigned given;
    Text operands; /* the words after the command */
} Arguments;

static bool take_depth(Request *request, const char *text, Error *error)
{
    int64_t depth = 0;
    if (!parse_integer(text, 1, MAX_PLIES, &depth, error))
        return false;
    request->depth = (int)depth;
    return true;
}

static bool take_option(Arguments *arguments, int key, const char *text, Error *error)
{
    Request *request = &arguments->request;
    arguments->given |= BIT(key);
    request->random |= key == KEY_RANDOM;
    request->all |= key == KEY_ALL;
    request->dot |= key == KEY_DOT;
    switch (key) {
    case KEY_DEPTH:
        return take_depth(request, text, error);
    case KEY_TIME:
        return parse_duration(text, &request->time, error) &&
               (request->time > 0 || fail_usage(error, "give a time above zero, such as 2s"));
    case KEY_SEED:
        return parse_integer(text, 0, INT64_MAX, &request->seed, error);
    case KEY_COUNT:
        return parse_integer(text, 1, MOST_PUZZLES, &request->count, error);
    case KEY_SET:
        return options_assign(request->engine->game, &arguments->options, text, error);
    case KEY_HASH:
        return parse_size(text, &request->table_bytes, error) &&
               (request->table_bytes > 0 || fail_usage(error, "give a size above zero"));
    default:
        return true;
    }
}

static bool take_word(Arguments *arguments, const char *word, Error *error)
{
    if (arguments->command != commands) {
        text_format(&arguments->operands, "%s%s", arguments->operands.length ? " " : "", word);
        return true;
    }
    for (size_t i = 1; i < COUNT_OF(commands); i++)
        if (strcmp(word, commands[i].name) == 0)
            arguments->command = &commands[i];
    return arguments->command != commands ||
           fail_usage(error, "there is no command '%.60s'. Choose solve, perft, explain or exam",
                      word);
}

static const char *command_that_takes(int key)
{
    const EngineCommand *command = commands;
    while (!(command->options & BIT(key)))
        command++;
    return command->name;
}

static bool check_options_apply(const Arguments *arguments, Error *error)
{
    const EngineCommand *command = arguments->command;
    unsigned stray = arguments->given & ~(command->options | BIT(KEY_SET) | BIT(KEY_HASH));
    for (const struct argp_option *option = all_options; option->name; option++) {
        if (!(stray & BIT(option->key)))
            continue;
        if (command == commands)
            return fail_usage(error, "--%s belongs to the command %s", option->name,
                              command_that_takes(option->key));
        return fail_usage(error, "%s does not take --%s", command->name, option->name);
    }
    if (arguments->request.random && arguments->request.depth)
        return fail_usage(error, "give --depth or --random, not both");
    return true;
}

static bool take_operands(Arguments *arguments, Error *error)
{
    Request *request = &arguments->request;
    const char *operands = text_string(&arguments->operands);
    if (arguments->command->run == run_perft) {
        if (!*operands)
            return fail_usage(error, "perft needs a length, as in: perft 8");
        return take_depth(request, operands, error) || fail_within(error, "perft");
    }
    if (arguments->command->run == run_explain) {
        if (!request->depth)
            return fail_usage(error, "explain needs a depth, as in: explain --depth 3");
        return history_parse(&request->history, operands, error);
    }
    if (arguments->command->run == run_exam)
        return (!*operands && request->depth >= 1 && request->depth <= DEEPEST_PUZZLE) ||
               fail_usage(error,
                          "exam needs a depth from 1 to %d and no moves, as in: exam --depth 3",
                          DEEPEST_PUZZLE);
    return !*operands ||
           fail_usage(error, "solve reads lines of play on stdin, as in: echo %s| %s solve",
                      request->engine->game->has_digit_moves ? "31 " : "",
                      request->engine->command);
}

static bool finish(Arguments *arguments, Error *error)
{
    const Game *game = arguments->request.engine->game;
    if (!options_check(game, &arguments->options, error))
        return fail_within(error, "--set");
    const char *seed = arguments->given & BIT(KEY_SEED) ? NULL : getenv(EXAM_SEED_VARIABLE);
    if (seed && !parse_integer(seed, 0, INT64_MAX, &arguments->request.seed, error))
        return fail_within(error, EXAM_SEED_VARIABLE);
    arguments->request.history = history_start(game, &arguments->options);
    return check_options_apply(arguments, error) && take_operands(arguments, error);
}

static void print_error(const char *program, const Error *error)
{
    Text message = {0};
    text_add_clean_line(&message, error->message, strlen(error->message));
    fprintf(stderr, "%s: %s\n", program, text_string(&message));
    text_free(&message);
}

static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    Arguments *arguments = state->input;
    Error error;
    bool ok = true;
    if (key >= KEY_DEPTH && key < KEY_END)
        ok = take_option(arguments, key, text, &error) ||
             fail_within(&error, "--%s", all_options[key - KEY_DEPTH].name);
    else if (key == ARGP_KEY_ARG)
        ok = take_word(arguments, text, &error);
    else if (key == ARGP_KEY_END)
        ok = finish(arguments, &error);
    else
        return ARGP_ERR_UNKNOWN;
    if (!ok) {
        print_error(state->name, &error);
        argp_state_help(state, stderr, ARGP_HELP_STD_ERR);
    }
    return 0;
}

static char *help_text(const Engine *engine)
{
    Options preset = options_preset(engine->game);
    Text text = {0};
    text_format(&text,
                "Plays %s by the referee's protocol. With neither --depth nor --random, it plays "
                "as well as the clock allows.\v"
                "Commands:\n"
                "  solve      for each line of play on stdin, print its exact value for the\n"
                "             player to move: W7 wins on the 7th ply, L12 loses, D draws\n"
                "  perft N    count the lines of play of each length from 1 to N\n"
                "  explain    show the tree that --depth N searches after MOVES\n"
                "  exam       draw positions where the right move takes --depth N plies to see\n\n"
                "Game options and their defaults: ",
                engine->game->title);
    options_describe(engine->game, &preset, &text);
    text_format(&text, "\n\nExamples:\n%s", engine->examples);
    return text_take(&text);
}

static void parse_arguments(Arguments *arguments, int argc, char **argv)
{
    static char version[64];
    const Engine *engine = arguments->request.engine;
    snprintf(version, sizeof version, "%s-engine %s", engine->game->name, REFEREE_VERSION);
    argp_program_version = version;
    argp_err_exit_status = STATUS_USAGE;

    struct argp_option options[COUNT_OF(all_options)];
    memcpy(options, all_options, sizeof options);
    if (!engine->solver || !engine->solver->takes_hash)
        options[KEY_HASH - KEY_DEPTH] = (struct argp_option){0};
    char *help = help_text(engine);
    struct argp argp = {
        .options = options,
        .parser = parse_argument,
        .args_doc = "\nsolve [--all] [--time T]\nperft N\nexplain [MOVES] --depth N [--dot]\n"
                    "exam --depth N [--seed N] [--count N]",
        .doc = help,
    };
    if (argp_parse(&argp, argc, argv, 0, NULL, arguments) != 0)
        exit(STATUS_USAGE);
    free(help);
    text_free(&arguments->operands);
}

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    _exit(STATUS_INTERRUPTED);
}

int engine_main(const Engine *engine, int argc, char **argv)
{
    Arguments arguments = {
        .request = {.engine = engine,
                    .table_bytes = PRESET_TABLE_BYTES,
                    .seed = PRESET_SEED,
                    .count = PRESET_COUNT},
        .command = commands,
        .options = options_preset(engine->game),
    };
    parse_arguments(&arguments, argc, argv);
    if (signal(SIGINT, on_interrupt) == SIG_IGN)
        signal(SIGINT, SIG_IGN);

    Error error;
    if (arguments.command->run(&arguments.request, &error))
        return STATUS_DONE;
    print_error(basename(argv[0]), &error);
    return (int)error.status;
}

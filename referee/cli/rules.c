/* referee rules: prints a game's rules file, or tests it. */
#include <stdlib.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "rules/options.h"
#include "rules_file/rules_file.h"
#include "rules_process/games.h"
#include "rules_process/rules_check.h"

typedef struct {
    const char *game;
    bool checks;
    Words assignments;
} RulesArguments;

static const struct argp_option rules_options[] = {
    {"check", STORED_IN(RulesArguments, checks), NULL, 0,
     "Test the rules by playing games for a few seconds", 0},
    {"set", STORED_IN(RulesArguments, assignments), "KEY=VALUE", 0,
     "A game option for --check. Repeatable", 0},
    {0},
};

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    RulesArguments *arguments = state->input;
    if (key == ARGP_KEY_ARG && !arguments->game)
        arguments->game = text;
    else if (key == ARGP_KEY_END && !arguments->game)
        argp_error(state, "name a game, such as: referee rules link4");
    else if (key == ARGP_KEY_END && arguments->assignments.count > 0 && !arguments->checks)
        argp_error(state, "--set goes with --check. To change the defaults, edit DEFAULT_OPTIONS");
    else
        return arguments_store(key, text, state);
    return 0;
}

static const struct argp rules_argp = {
    .options = rules_options,
    .parser = parse_argument,
    .args_doc = "GAME",
    .doc = "Prints a game's rules as a Python file, to copy and change. " GAME_HELP
           "\vWith --check it exits with 0, or with 1 and the file's mistake.\n\n"
           "Example:\n"
           "  referee rules link4 > mine.py\n"
           "  referee rules mine.py --check\n"
           "  referee run mine.py @random @depth2",
};

static Status print_rules(const char *word)
{
    Text source = {0};
    Error error;
    bool is_read = game_read_source(word, &source, &error);
    if (is_read)
        fputs(text_string(&source), stdout);
    text_free(&source);
    if (is_read && console_is_terminal(stdout))
        console_note("\nTo save it: referee rules %s > mine.py", word);
    return is_read ? STATUS_DONE : console_fail(&error);
}

static void print_summary(const Game *game, const RulesSummary *summary)
{
    printf("%s: no mistake found in %d position%s.\n", game->title, summary->positions,
           plural(summary->positions));
    printf("  %d whole game%s: player 1 won %d, player 2 won %d, and %d drawn\n", summary->games,
           plural(summary->games), summary->outcomes[1], summary->outcomes[2],
           summary->outcomes[0]);
    printf("  at most %d plies in a game, %d moves in a position, and %zu bytes in a state\n",
           summary->most_plies, summary->most_moves, summary->most_state_bytes);
    if (summary->games == 0)
        puts("The rules are too slow for a whole game in this time, so their end is untested.");
    if (!summary->has_moved[1] || !summary->has_moved[2])
        puts("One player made every move. Check that next_state changes \"to_move\".");
    if (summary->lacks_picture)
        puts("There is no picture, so boards are shown as JSON. To have a grid, add "
             "picture(state).");
    if (summary->message_key)
        printf(
            "A state has %s in it, and so does each turn. Rename that key, or engines that search "
            "a message as a string may find the wrong one.\n",
            summary->message_key);
    if (!rules_file_line_of(rules_file_of(game), "evaluate"))
        puts("There is no evaluate, so @depthN sees only wins and losses. For a stronger one, add "
             "evaluate(state).");
}

static bool read_options(const Game *game, const Words *assignments, Options *options, Error *error)
{
    *options = options_preset(game);
    for (size_t i = 0; i < assignments->count; i++)
        if (!options_assign(game, options, assignments->items[i], error))
            return fail_within(error, "--set");
    return assignments->count == 0 || options_check(game, options, error) ||
           fail_within(error, "--set");
}

static Status fail_check(Error *error)
{
    if (error->status == STATUS_USAGE)
        error->status = STATUS_NO;
    return console_fail(error);
}

static Status check_rules(const RulesArguments *arguments)
{
    Error error;
    Text source = {0};
    bool is_there = game_read_source(arguments->game, &source, &error);
    text_free(&source);
    if (!is_there)
        return console_fail(&error);
    const Game *game = game_open_rules(arguments->game, &error);
    if (!game)
        return fail_check(&error);
    Options options;
    if (!read_options(game, &arguments->assignments, &options, &error))
        return console_fail(&error);
    RulesSummary summary;
    if (!rules_check(game, &options, CHECK_IN_FULL, &summary, &error) ||
        !rules_check_students_part(game, &error))
        return fail_check(&error);
    print_summary(game, &summary);
    return STATUS_DONE;
}

Status command_rules(int argc, char **argv)
{
    RulesArguments arguments = {0};
    arguments_parse(&rules_argp, argc, argv, &arguments);
    Status status = arguments.checks ? check_rules(&arguments) : print_rules(arguments.game);
    free(arguments.assignments.items);
    return status;
}

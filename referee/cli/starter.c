/* referee starter: prints a file for a student to start from. */
#include <stdlib.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "rules/options.h"
#include "rules_process/games.h"
#include "rules_process/rules_check.h"
#include "submission/starters.h"

typedef struct {
    const char *game, *kind;
} StarterArguments;

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    StarterArguments *arguments = state->input;
    if (key == ARGP_KEY_ARG && state->arg_num < 2)
        *(state->arg_num == 0 ? &arguments->game : &arguments->kind) = text;
    else if (key == ARGP_KEY_END && !arguments->kind)
        argp_error(state, "name a game and a kind, such as: referee starter link4 python");
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp starter_argp = {
    .parser = parse_argument,
    .args_doc = "GAME KIND",
    .doc = "Prints one file to start from. " GAME_HELP "\v"
           "KIND python, lisp, java or c is a whole engine that plays at random, with one "
           "choose_move to fill in. The Python one has the rules as functions, up to the line "
           "'# not for students'; the others have them for link4 and croquet. KIND tester is a "
           "Python program that "
           "tests an engine on Windows, macOS or Linux, without the referee. KIND rubric is the "
           "default rubric of `referee grade`, to change.\n\n"
           "Example:\n"
           "  referee starter link4 python > engine.py\n"
           "  referee starter link4 tester > tester.py",
};

static Status refuse_kind(const Game *game, const char *name)
{
    Text kinds = {0};
    for (const StarterKind *kind = starter_kinds; kind->name; kind++)
        text_format(&kinds, "%s%s", kind == starter_kinds ? "" : ", ", kind->name);
    Error error;
    error_set(&error, STATUS_USAGE, "there is no '%.60s' starter for %s. The kinds are %s", name,
              game->name, text_string(&kinds));
    text_free(&kinds);
    return console_fail(&error);
}

/* A mistake here would go out to a whole class. */
static bool check_rules(const Game *game, Error *error)
{
    Options options = options_preset(game);
    return game_is_shipped(game) ||
           (rules_check(game, &options, CHECK_BRIEFLY, &(RulesSummary){0}, error) &&
            rules_check_students_part(game, error));
}

Status command_starter(int argc, char **argv)
{
    StarterArguments arguments = {0};
    arguments_parse(&starter_argp, argc, argv, &arguments);
    Error error;
    const Game *game = game_open(arguments.game, &error);
    if (!game || !check_rules(game, &error))
        return console_fail(&error);
    char *text = starter_text(game, arguments.kind);
    if (!text)
        return refuse_kind(game, arguments.kind);
    fputs(text, stdout);
    free(text);
    if (console_is_terminal(stdout)) {
        const StarterKind *kind = starter_kind_find(arguments.kind);
        console_note("\nTo save it: referee starter %s %s > %s", arguments.game, kind->name,
                     kind->file_name);
    }
    return STATUS_DONE;
}

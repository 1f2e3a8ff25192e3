#include <stdlib.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/folder_arguments.h"
#include "cli/grid.h"
#include "store/merge.h"

enum { KEY_SHARD = 0x100 };
enum { MOST_LISTED_ON_A_TERMINAL = 20 };

typedef struct {
    const char *target;
    Merge merge;
} MergeArguments;

static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    MergeArguments *arguments = state->input;
    Error error;
    switch (key) {
    case KEY_SHARD:
        if (!shard_parse(text, &arguments->merge.part, &error))
            arguments_reject(state, "--shard", &error);
        return 0;
    case ARGP_KEY_ARG:
        if (arguments->target)
            strings_add(&arguments->merge.sources, text);
        else
            arguments->target = text;
        return 0;
    case ARGP_KEY_END:
        if (arguments->merge.sources.count == 0)
            argp_error(state, "name the folder to write, and then the folders to join");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option options[] = {
    {"shard", KEY_SHARD, "I/N", 0, "Take only the games of part I of N, to start a shard", 0},
    {0},
};

static const struct argp argp = {
    .options = options,
    .parser = parse_argument,
    .args_doc = "OUT DIR...",
    .doc = "Joins the folders that `referee run --shard` wrote into OUT, which may be new, and "
           "lists the games that are still missing. It is safe to repeat.\v"
           "Example:\n  referee merge results/link4 shard1 shard2",
};

static void print_missing_game(const Folder *folder, const Pairing *pairing)
{
    GameIdentity identity = pairing_identity(&folder->tournament, pairing);
    Text line = {0};
    text_format(&line, "  %s  %s %d  ", game_id_label(pairing->id).text,
                identity.exam_seat ? "level" : "round", identity.round);
    text_add_padded(&line, identity.names[0], 0);
    text_add(&line, " against ");
    text_add_padded(&line, identity.names[1], 0);
    text_add(&line, ledger_find(&folder->ledger, pairing->id) ? " (voided)\n" : "\n");
    text_print(&line);
}

static void print_missing(const Folder *folder)
{
    const Schedule *schedule = &folder->schedule;
    size_t missing = 0;
    for (size_t i = 0; i < schedule->count; i++)
        missing += !ledger_counts(&folder->ledger, schedule->items[i].id);
    printf("%zu of %zu games are played", schedule->count - missing, schedule->count);
    if (missing == 0)
        puts(".");
    else
        printf(", and %zu %s missing:\n", missing, missing == 1 ? "is" : "are");

    size_t most = console_is_terminal(stdout) ? MOST_LISTED_ON_A_TERMINAL : missing;
    for (size_t i = 0, listed = 0; i < schedule->count && listed < most; i++) {
        if (!ledger_counts(&folder->ledger, schedule->items[i].id)) {
            print_missing_game(folder, &schedule->items[i]);
            listed++;
        }
    }
    if (missing > most)
        printf("  and %zu more. Send the output to a file to list them all.\n", missing - most);

    char *command = folder_command(
        folder, missing || folder->tournament.grading.is_on ? "resume" : "standings");
    printf("%s: %s\n", missing ? "Merge the other shards, or play them here" : "For the results",
           command);
    free(command);
}

static void report(const Folder *target, const Merge *merge)
{
    for (size_t i = 0; i < target->damage.count; i++)
        console_warn("%s", target->damage.items[i]);
    for (size_t i = 0; i < merge->damage.count; i++)
        console_warn("%s. It was not copied.", merge->damage.items[i]);
    if (merge->size == SIZE_GROWN)
        printf("The tournament has grown to %zu entries and --games %d.\n",
               target->tournament.entries.count, 2 * target->tournament.rounds);
    if (merge->size == SIZE_KEPT_SMALLER)
        puts(
            "Dropped entries and rounds stay dropped. To have them back, merge into a new folder.");
    printf("Added %zu game%s", merge->new_games, plural((int64_t)merge->new_games));
    if (merge->new_voids > 0)
        printf(" and %zu void%s", merge->new_voids, plural((int64_t)merge->new_voids));
    printf(" from %zu folder%s.\n", merge->sources.count, plural((int64_t)merge->sources.count));
    if (merge->part.count == 0)
        print_missing(target);
}

Status command_merge(int argc, char **argv)
{
    MergeArguments arguments = {0};
    arguments_parse(&argp, argc, argv, &arguments);

    Folder target;
    Error error;
    bool is_done = merge_into(&target, arguments.target, &arguments.merge, &error);
    if (is_done)
        report(&target, &arguments.merge);
    folder_close(&target);
    strings_free(&arguments.merge.sources);
    strings_free(&arguments.merge.damage);
    return is_done ? STATUS_DONE : console_fail(&error);
}

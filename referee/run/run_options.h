/* What `run`, `resume` or `serve` is asked to do. */
#pragma once

#include "base/notifier.h"
#include "tournament/tournament.h"

typedef enum { NAMED_PLAIN, NAMED_OPPONENT, NAMED_COMMAND } NamedAs;

typedef struct {
    const char *argument;
    NamedAs as;
} NamedEntry;

typedef struct {
    const char *game_word; /* as it was typed; NULL for `resume` */
    const Game *game;
    char *out;
    LIST_OF(NamedEntry) named;
    Words classes, drops, matches;
    const char *roster, *teams, *openings;
    GivenSettings settings;
    bool dry_run, no_play;
    int rounds, jobs; /* 0 unless given */
    Shard shard;      /* all zeros unless given */
    bool stays_up;
    const Notifier *notifier;
} RunOptions;

/* Then how entries and students fit together is printed before play. */
static inline bool run_options_name_students(const RunOptions *options)
{
    return options->roster || options->teams || options->matches.count > 0 ||
           options->classes.count > 0;
}

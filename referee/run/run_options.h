/* What `run`, `resume`, `serve` or `grade` is asked to do. */
#pragma once

#include "base/notifier.h"
#include "tournament/tournament.h"

typedef enum { NAMED_PLAIN, NAMED_OPPONENT, NAMED_COMMAND } NamedAs;

typedef struct {
    const char *argument;
    NamedAs as;
} NamedEntry;

typedef struct {
    const char *written;
    size_t line;
} RubricOpponent;

/* What a rubric needs to have played. */
typedef struct {
    const char *rubric_path; /* from --rubric; NULL for the folder's copy, or the default */
    const Text *rubric;      /* its bytes */
    LIST_OF(RubricOpponent) opponents;
    int rounds, plies, positions;
    const char *column; /* from --column, or NULL */
    /* As gradebook_find_heading, so that a wrong column is found before anything is played. */
    char *(*find_heading)(const Text *roster, const char *column, const Entries *entries,
                          Error *error);
} GradingOptions;

static inline bool grading_names_opponent(const GradingOptions *grading, const char *written)
{
    for (size_t i = 0; i < grading->opponents.count; i++)
        if (string_equal(grading->opponents.items[i].written, written))
            return true;
    return false;
}

typedef struct {
    const char *game_word; /* as it was typed; NULL for `resume` */
    const Game *game;
    char *out;
    LIST_OF(NamedEntry) named;
    Words classes, drops, matches;
    const char *roster, *teams, *openings, *from;
    const Format *format; /* NULL unless given */
    GivenSettings settings;
    bool dry_run, no_play;
    int rounds, stages, top, jobs; /* 0 unless given */
    Shard shard;                   /* all zeros unless given */
    bool stays_up;
    bool submit;
    bool has_deadline; /* it was given, even if as none */
    Nanos deadline;
    const GradingOptions *grading; /* NULL but for `grade` */
    bool json;                     /* print the grades so */
    const Notifier *notifier;
} RunOptions;

/* Then how entries and students fit together is printed before play. */
static inline bool run_options_name_students(const RunOptions *options)
{
    return options->roster || options->teams || options->matches.count > 0 ||
           options->classes.count > 0;
}

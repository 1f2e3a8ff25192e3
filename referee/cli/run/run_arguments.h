/* The command lines of `run`, `resume` and `serve`. The strings point into argv. */
#pragma once

#include "cli/arguments.h"
#include "site/http/server.h"
#include "tournament/tournament.h"

typedef enum { NAMED_PLAIN, NAMED_OPPONENT, NAMED_COMMAND } NamedAs;

typedef struct {
    const char *argument;
    NamedAs as;
} NamedEntry;

typedef LIST_OF(const char *) Words;

typedef struct {
    const Game *game; /* NULL for `resume` */
    char *out;
    LIST_OF(NamedEntry) named;
    Words classes, drops;
    const char *roster, *openings;
    GivenSettings settings;
    bool dry_run, no_play;
    int rounds, jobs; /* 0 unless given */
    Shard shard;      /* all zeros unless given */
    ServerOptions server;
    bool stays_up;
} RunOptions;

RunOptions run_options_parse(int argc, char **argv);
RunOptions resume_options_parse(int argc, char **argv);
RunOptions serve_options_parse(int argc, char **argv);
void run_options_free(RunOptions *options);

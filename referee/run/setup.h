/* All that `run`, `resume`, `serve` and `grade` do before anything is built: opens the folder, and
 * brings its tournament up to date with the command line. */
#pragma once

#include "run/earlier_tournament.h"

typedef struct {
    const RunOptions *options;
    Folder folder;
    EarlierTournament earlier;
    EntryChanges changes;
    char *store;      /* the folder's absolute path; a temporary one for a dry run */
    bool made_folder; /* and has stored no tournament in it yet */
    bool has_new_entries;
    int jobs;
} Setup;

/* Call setup_close whether it fails or not. */
bool setup_open(Setup *setup, const RunOptions *options, Error *error);
void setup_close(Setup *setup);

/* The games of this folder's shard: all of them, and those that the log lacks. Both count those of
 * stages that are yet to be drawn. */
typedef struct {
    size_t scheduled, lacking;
    size_t lacking_questions; /* how many of those are positions of the exam */
} Workload;

Workload setup_workload(const Setup *setup);

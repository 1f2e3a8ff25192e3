/* Files for the probe to aim at: a small store beside the real one, and a scratch folder. */
#pragma once

#include "player/program.h"

typedef struct {
    char *store, *scratch;
    Program probe;
} TrialFiles;

/* The store is made in `parent`, or under $TMPDIR for NULL. Call trial_files_remove either way. */
bool trial_files_make(TrialFiles *files, const char *parent, bool relies_on_modes, Error *error);
void trial_files_remove(TrialFiles *files);

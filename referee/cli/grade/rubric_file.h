/* Finds the rubric and reads it: the one that --rubric names, the folder's copy, or the default. */
#pragma once

#include "grading/rubric.h"
#include "run/run_options.h"

typedef struct {
    Text bytes;
    Rubric rubric;
} RubricFile;

/* `given` may be NULL. Call rubric_file_close whether it fails or not. */
bool rubric_file_open(RubricFile *file, const char *given, const char *folder, const Game *game,
                      Error *error);
void rubric_file_close(RubricFile *file);

/* What the student is told of a step that failed. */
#pragma once

#include "builder/recipe.h"
#include "builder/step_outcome.h"
#include "player/program.h"
#include "submission/classified_file.h"

typedef struct {
    const StepOutcome *outcome;
    Step step;
    Nanos time_limit;
    const char *output;
    const char *work;
    const ClassifiedFiles *files;
    const Program *confined; /* the step's own, or NULL if there was no sandbox */
} FailedStep;

/* The relative folder that a compiler could not write into because it is not there, or NULL. */
char *failed_step_lacking_folder(const char *output);

/* `is_for_a_lack` is set when it failed for something that the host may yet be given. */
Fault failed_step_explain(const FailedStep *failed, bool *is_for_a_lack);

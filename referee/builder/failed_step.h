/* What the student is told of a step that failed. */
#pragma once

#include "builder/blame.h"
#include "builder/recipe.h"
#include "submission/classified_file.h"

typedef struct {
    const StepOutcome *outcome;
    Step step;
    Nanos time_limit;
    const char *output;
    const char *work;
    const ClassifiedFiles *files;
} FailedStep;

/* `is_for_a_lack` is set when it failed for something that the host may yet be given. */
Fault failed_step_explain(const FailedStep *failed, bool *is_for_a_lack);

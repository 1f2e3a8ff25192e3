/* Which column of an export --column means. */
#pragma once

#include "grading/exports/systems.h"

typedef struct {
    size_t place; /* the export's width, for a column that is to be added */
    double maximum;
} ChosenColumn;

/* `typed` may be NULL. The error lists the columns that there are. */
bool choose_column(const Export *export, const GradebookSystem *system, const char *typed,
                   ChosenColumn *chosen, Error *error);

/* Sorts a class's listing into submissions, by the names alone. */
#pragma once

#include "intake/submission.h"
#include "submission/bundle.h"

/* Whether layout_class needs the bytes of this listed file. */
bool layout_reads(const File *file);

/* It stops once there are more than MAX_ENTRIES. */
Submissions layout_class(const Files *listing, bool is_archive, Strings *notes);
void submissions_free(Submissions *submissions);

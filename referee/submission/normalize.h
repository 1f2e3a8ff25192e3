/* Undoes what editors and course systems do to files, in the copy that is built. */
#pragma once

#include "submission/bundle.h"

/* Makes code UTF-8 with plain newlines, and gives files the names that their tools insist on.
 * The list stays sorted. */
void files_normalize(Files *files);

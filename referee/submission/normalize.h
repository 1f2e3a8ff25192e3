/* Undoes what editors and course systems do to files, in the copy that is built. */
#pragma once

#include "submission/bundle.h"

/* Makes code UTF-8 with plain newlines, gives files the names that their tools insist on, and adds
 * the code of notebooks. The list stays sorted. */
void files_normalize(Files *files);

/* Unicode has two ways to write `é`. A Mac takes them for the same name, and often stores the one
 * that nobody types; Linux tells them apart. */
#pragma once

#include "submission/bundle.h"

/* Respells each name that the code has only in its other form. The list stays sorted. */
void files_match_accents(Files *files);

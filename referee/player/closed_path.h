/* Whether a confined program failed on a path that this machine has, and the sandbox keeps closed.
 */
#pragma once

#include "match/diagnosis/diagnosis.h"
#include "player/program.h"

/* `output` is what the program printed. */
ClosedPath closed_path_find(const Program *program, const char *output);
void closed_path_free(ClosedPath *closed);

/* The sentences for a public `detail` that name it and --allow-read, or NULL if there is none. */
char *closed_path_advice(const Program *program, const char *output);

/* Which of several files is the program. */
#pragma once

#include "io/build/part.h"

/* Tests, the tester that was handed out, and what package managers and build systems keep. */
bool part_is_aside(const Part *part);

/* Narrows the candidates to the likeliest. More than one left means that it is ambiguous. */
void pick_main(Parts *candidates);

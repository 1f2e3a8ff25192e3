#pragma once

#include "tournament/standings.h"

/* Prints a knockout to stdout: its last stages as a tree, and those that do not fit as lists. */
void bracket_print(const Standings *standings);

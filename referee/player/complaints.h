/* Whether a program's output says that it was refused something. A program can fake that. */
#pragma once

#include "player/shortage.h"

bool output_complains_of(const char *output, Resource resource);
/* Of any. */
bool output_complains(const char *output);

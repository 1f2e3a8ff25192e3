#pragma once

#include "match/settings.h"
#include "player/program.h"

/* How to run one of our own engines: "random", "depth4" or "best". */
bool builtin_program(const Settings *settings, const char *builtin, Program *program, Error *error);

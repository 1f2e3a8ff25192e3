#pragma once

#include "cli/run/options.h"

/* Plays to the end, prints the standings, and frees the options. */
Status run_tournament(RunOptions options);

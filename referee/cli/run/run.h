#pragma once

#include "cli/run/run_arguments.h"

/* Plays to the end, prints the standings, and frees the options. */
Status run_tournament(RunOptions options);

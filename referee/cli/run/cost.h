/* How long the games that are lacking could take, and which format would need fewer. */
#pragma once

#include <stdio.h>

#include "run/setup.h"

/* Prints nothing unless that is over an hour, or this is a dry run. */
void cost_print(const Setup *setup, FILE *stream);

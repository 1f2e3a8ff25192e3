/* Plays as --random does, but picks from each turn's "legal", so that no Python has to start. */
#pragma once

#include "base/error.h"

bool play_from_legal(Error *error);

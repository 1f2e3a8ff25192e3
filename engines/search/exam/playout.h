/* Close games between two careless players, to look for exam positions in. */
#pragma once

#include "base/random.h"
#include "search/exam/prover.h"

/* Plays on until the game is over. */
void play_to_the_end(Prover *prover, Random *random, History *game);

/* How much of a bank to spend on one move. */
#pragma once

#include "search/engine.h"

/* `is_solving`: the engine's exact solver will play. The result may be 0. */
Nanos budget_for_move(const Engine *engine, const History *history, bool is_solving, Nanos bank,
                      Nanos increment);

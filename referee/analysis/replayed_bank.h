/* The players' banks in a stored game, worked out again from the times of its moves. */
#pragma once

#include "analysis/replayed_game.h"
#include "match/bank.h"

/* That player's, once so many plies are played. Free it. */
Bank replayed_bank(const ReplayedGame *replay, const Settings *settings, int seat, int plies);
/* What is left of it then. */
Nanos replayed_bank_left(const ReplayedGame *replay, const Settings *settings, int seat, int plies);

/* With a bank, adds `bank_ms` to the record: for each ply, what its mover has left after it. */
void replayed_bank_add_to_record(ReplayedGame *replay, const Settings *settings);
/* Fails if a move stands that its player's bank and the margin could not have paid for. */
bool replayed_bank_check(const ReplayedGame *replay, const Settings *settings, Error *error);

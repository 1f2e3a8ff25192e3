/* Tells the instructor what is unsure, with the --match that settles it. */
#pragma once

#include "intake/roster/contests.h"

/* `members` has each entry's places in the roster. These add a line for each doubt. */
void describe_guesses(const Roster *roster, const Entries *entries, const Places *members,
                      Strings *doubts);
void describe_ties(const Contests *contests, const Entries *entries, const Places *members,
                   Strings *doubts);
/* For an entry that got nobody, though its name fits namesakes or another entry's students. */
void describe_lost_claim(const Contests *contests, const Entries *entries, const Places *members,
                         Claim claim, Strings *doubts);

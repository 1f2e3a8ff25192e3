/* The games of a student's entry as it is in the tournament now. The schedule says which those
 * are, and in which seat; the names in a record are never asked. */
#pragma once

#include "site/private/private_view.h"

typedef struct {
    const Result *result;
    int seat;
    const char *opponent; /* its real name */
    bool is_own_fault;
    bool hides_when; /* see site_hides_when */
} OwnGame;

/* Adds the totals, and a page of games. */
void own_games_write(const PrivateView *view, size_t offset, Text *out);

/* False unless the text is the whole id of one of their games that counts. */
bool own_game_find(const PrivateView *view, const char *id, OwnGame *game);
/* Adds the fault and the log of their own seat. Adds nothing, and is false, if the record is
 * damaged. */
bool own_game_write(const PrivateView *view, const OwnGame *game, Text *out);

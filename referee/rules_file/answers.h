/* From a rules file's replies to its cache, and from there to whoever asks. */
#pragma once

#include "rules_file/rules_file.h"

/* Facts that the cache must not forget. All zeros is none. */
typedef LIST_OF(Facts *) HeldFacts;

void held_facts_add(HeldFacts *held, Facts *facts);
void held_facts_release(HeldFacts *held);

/* Keeps what a reply says, and fails if the file has said otherwise before. `held` may be NULL. */
bool answers_take(const Query *query, char *reply, HeldFacts *held, Error *error);
/* Asks, waits, and takes the reply. */
bool answers_ask(const Query *query, Error *error);

/* Of the position that the line leads to; NULL unless all that is wanted is known. */
Facts *answers_find(const History *line, unsigned wants);
/* The same, but it asks if it must. They last until the next call. Rules that fail give those of a
 * drawn game: see game_check. */
const Facts *answers_get(const History *line, unsigned wants);

/* What to ask for along with the legal moves. */
static inline unsigned answers_usual_wants(const Game *game)
{
    return WANT_LEGAL | (rules_file_of(game)->ever_wanted & (WANT_STATE | WANT_PICTURE));
}

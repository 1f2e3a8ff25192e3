/* Pairs people off one wish at a time, and refuses a wish that would leave fewer pairs possible.
 * It does so by keeping a maximum matching of the rest, with Edmonds' blossom algorithm. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct PairSearch PairSearch;

/* `may_meet` is `count` by `count`, the same both ways, and must last until the search is closed.
 */
PairSearch *pair_search_open(int count, const bool *may_meet);
void pair_search_close(PairSearch *search);

/* Whether these two are now a pair. Whoever may meet anyone who is left is granted some wish. */
bool pair_search_take(PairSearch *search, int a, int b);

/* What a rules file has said about positions, kept so that it is asked only once. */
#pragma once

#include "base/index.h"
#include "base/memory.h"
#include "rules/history.h"

/* What to ask for, beside the outcome. A state or a picture needs the legal moves too. */
enum {
    WANT_LEGAL = 1, /* and whose turn it is */
    WANT_STATE = 2,
    WANT_PICTURE = 4,
    WANT_SCORE = 8,
    WANT_ANEW = 16,   /* worked out again, from start_state on */
    WANT_CHECKED = 32 /* with the slow checks that no function changes a state */
};

typedef struct {
    unsigned known; /* of the first four wants */
    int outcome, to_move;
    int legal_count;
    Move *legal;
    char *state, *picture; /* JSON */
    double score;

    uint64_t key;
    int holds;      /* while there are any, it is not forgotten */
    bool is_recent; /* used since the cache was last trimmed */
} Facts;

void facts_free(Facts *facts);

/* The function that `a` and `b` disagree about, or NULL. */
const char *facts_disagreement(const Facts *a, const Facts *b);

/* All zeros is an empty one. */
typedef struct {
    LIST_OF(Facts *) all;
    Index by_key;
    size_t new_bytes;
} FactsCache;

/* NULL when nothing is known of the position that the line leads to. */
Facts *facts_cache_find(FactsCache *cache, const History *line);
/* Moves into the cache what `said` adds to it. Free `said` afterwards. */
Facts *facts_cache_add(FactsCache *cache, const History *line, Facts *said);
/* Once enough has been added, forgets what has not been used for a while. */
void facts_cache_trim(FactsCache *cache);
void facts_cache_free(FactsCache *cache);

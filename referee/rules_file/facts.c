#include "rules_file/facts.h"

#include <stdlib.h>

#define BYTES_BETWEEN_TRIMS ((size_t)(4 * MIB))

void facts_free(Facts *facts)
{
    free(facts->legal);
    free(facts->state);
    free(facts->picture);
}

static bool have_same_moves(const Facts *a, const Facts *b)
{
    return a->legal_count == b->legal_count &&
           memcmp(a->legal, b->legal, (size_t)a->legal_count * sizeof(Move)) == 0;
}

const char *facts_disagreement(const Facts *a, const Facts *b)
{
    unsigned both = a->known & b->known;
    if ((both & WANT_STATE && !string_equal(a->state, b->state)) ||
        (both & WANT_LEGAL && a->to_move != b->to_move))
        return "as_json";
    if (a->outcome != b->outcome)
        return "winner";
    if (both & WANT_LEGAL && !have_same_moves(a, b))
        return "legal_moves";
    if (both & WANT_PICTURE && !string_equal(a->picture, b->picture))
        return "picture";
    return both & WANT_SCORE && a->score != b->score ? "evaluate" : NULL;
}

static uint64_t key_of(const History *line)
{
    size_t option_bytes = (size_t)line->game->option_count * sizeof(int);
    return hash_bytes(hash_bytes(0, line->options.values, option_bytes), line->moves,
                      (size_t)line->length * sizeof(Move));
}

Facts *facts_cache_find(FactsCache *cache, const History *line)
{
    size_t place = 0;
    if (!index_find(&cache->by_key, key_of(line), &place))
        return NULL;
    cache->all.items[place]->is_recent = true;
    return cache->all.items[place];
}

static void keep(FactsCache *cache, Facts *facts)
{
    index_set(&cache->by_key, facts->key, cache->all.count);
    LIST_ADD(&cache->all, facts);
}

static void take_text(FactsCache *cache, char **kept, char **said)
{
    if (*kept || !*said)
        return;
    cache->new_bytes += strlen(*said);
    *kept = *said;
    *said = NULL;
}

Facts *facts_cache_add(FactsCache *cache, const History *line, Facts *said)
{
    Facts *facts = facts_cache_find(cache, line);
    if (!facts) {
        facts = allocate(1, sizeof *facts);
        *facts = (Facts){.outcome = said->outcome, .key = key_of(line), .is_recent = true};
        cache->new_bytes += sizeof *facts;
        keep(cache, facts);
    }
    if (said->known & ~facts->known & WANT_LEGAL) {
        cache->new_bytes += (size_t)said->legal_count * sizeof(Move);
        facts->to_move = said->to_move;
        facts->legal_count = said->legal_count;
        facts->legal = said->legal;
        said->legal = NULL;
    }
    if (said->known & WANT_SCORE)
        facts->score = said->score;
    take_text(cache, &facts->state, &said->state);
    take_text(cache, &facts->picture, &said->picture);
    facts->known |= said->known;
    return facts;
}

static void forget(Facts *facts)
{
    facts_free(facts);
    free(facts);
}

void facts_cache_trim(FactsCache *cache)
{
    if (cache->new_bytes < BYTES_BETWEEN_TRIMS)
        return;
    FactsCache old = *cache;
    *cache = (FactsCache){0};
    for (size_t i = 0; i < old.all.count; i++) {
        Facts *facts = old.all.items[i];
        if (facts->is_recent || facts->holds > 0) {
            facts->is_recent = false;
            keep(cache, facts);
        } else {
            forget(facts);
        }
    }
    old.all.count = 0;
    facts_cache_free(&old);
}

void facts_cache_free(FactsCache *cache)
{
    for (size_t i = 0; i < cache->all.count; i++)
        forget(cache->all.items[i]);
    free(cache->all.items);
    index_free(&cache->by_key);
}

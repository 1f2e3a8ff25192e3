#include "tournament/stages_read.h"

#include <stdlib.h>

#include "tournament/formats/format.h"

/* Each entry that is `is_free` may be named once. */
static bool read_names(const cJSON *names, const Entries *entries, bool *is_free,
                       EntryPlaces *places, Error *error)
{
    if (!names || !cJSON_IsArray(names))
        return fail_host(error, "it lacks a list of names");
    for (const cJSON *item = names->child; item; item = item->next) {
        const char *name = cJSON_GetStringValue(item) ?: "";
        const Entry *entry = entries_find(entries, name);
        if (!entry || !is_free[entry - entries->items])
            return fail_host(error, "'%.100s' is not in the field, or is there twice", name);
        is_free[entry - entries->items] = false;
        LIST_ADD(places, (uint16_t)(entry - entries->items));
    }
    return true;
}

static bool read_seeding(const cJSON *line, const Entries *entries, Stages *stages, Error *error)
{
    bool *is_free = allocate(entries->count, sizeof *is_free);
    for (size_t i = 0; i < entries->count; i++)
        is_free[i] = !entries->items[i].is_opponent;
    bool is_read = read_names(json_get(line, "seeding"), entries, is_free, &stages->seeding, error);
    free(is_free);
    return is_read;
}

static bool read_pairs(const cJSON *pairs, const Entries *entries, bool *is_free, Stage *stage,
                       Error *error)
{
    bool is_read = cJSON_IsArray(pairs) || fail_host(error, "it has no \"pairings\"");
    for (const cJSON *pair = is_read ? pairs->child : NULL; is_read && pair; pair = pair->next) {
        EntryPlaces two = {0};
        is_read = read_names(pair, entries, is_free, &two, error) &&
                  (two.count == 2 || fail_host(error, "a pairing is not two names"));
        if (is_read)
            stage_add_pair(stage, two.items[0], two.items[1]);
        free(two.items);
    }
    return is_read;
}

static bool read_stage(const cJSON *line, const Entries *entries, Stages *stages, Error *error)
{
    if (!stages_have_begun(stages) && !read_seeding(line, entries, stages, error))
        return false;
    bool *is_free = allocate(entries->count, sizeof *is_free);
    for (size_t i = 0; i < stages->seeding.count; i++)
        is_free[stages->seeding.items[i]] = true;
    Stage stage = {0};
    bool is_read = read_pairs(json_get(line, "pairings"), entries, is_free, &stage, error) &&
                   read_names(json_get(line, "byes"), entries, is_free, &stage.byes, error);
    LIST_ADD(&stages->drawn, stage);
    free(is_free);
    return is_read;
}

bool stages_read(const Tournament *tournament, const Ledger *ledger, Stages *stages, Error *error)
{
    *stages = (Stages){0};
    const Format *format = tournament->drawn_format;
    for (size_t i = 0; format && i < ledger->stages.count; i++) {
        cJSON *line = json_parse(ledger->stages.items[i], strlen(ledger->stages.items[i]));
        bool is_read = read_stage(line, &tournament->entries, stages, error) &&
                       ((int)i < format->stage_count(tournament, stages->seeding.count) ||
                        fail_host(error, "the tournament has no such stage"));
        cJSON_Delete(line);
        if (!is_read)
            return fail_within(error, "stage %zu", i + 1);
    }
    return true;
}

/* A tournament as the public may see it: a copy of the entries with all that is private taken out.
 *
 * Only the list of games changes, by growing in place. So another thread may read a site, given
 * the list as site_games() returned it. */
#pragma once

#include "base/json_read.h"
#include "store/folder.h"

typedef struct {
    bool anonymous;
    bool show_evidence; /* has no effect when anonymous */
} Privacy;

typedef struct {
    Privacy privacy;
    Folder folder;     /* with public names and an empty ledger */
    cJSON *pseudonyms; /* NULL unless anonymous */
    uint32_t edition;  /* tells these entries from the ones before */

    Result *results; /* beside the schedule */
    Index by_id;
    PlayedGames played;
    int holders;
} Site;

/* NULL on failure. The caller holds it. */
Site *site_make(const Folder *folder, Privacy privacy, Error *error);
Site *site_hold(Site *site);
void site_release(Site *site);

/* False when the game is not scheduled, or is there already. */
bool site_add_game(Site *site, const Result *result);

/* The games that count, in log order. Not to be freed. */
static inline PlayedGames site_games(const Site *site)
{
    return site->played;
}

static inline const Entries *site_entries(const Site *site)
{
    return &site->folder.tournament.entries;
}

static inline bool site_shows_evidence(const Site *site)
{
    return site->privacy.show_evidence && !site->privacy.anonymous;
}

/* Changes whenever the entries do, or a game is added. */
Label site_version(const Site *site, size_t games);

const char *site_public_name(const Site *site, const char *name);
/* The inverse, for a present entry; otherwise NULL. */
const char *site_real_name(const Site *site, const char *public_name);
/* Finds an entry's place by its public name. */
bool site_find_entry(const Site *site, const char *public_name, size_t *place);

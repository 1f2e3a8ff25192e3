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
    Folder folder;       /* with public names and an empty ledger */
    cJSON *pseudonyms;   /* NULL unless anonymous */
    uint64_t edition;    /* random, to tell this site from any other, even of another process */
    int64_t by_lot_from; /* the log from here on is known to have been played by lot */

    Result *results; /* beside the schedule */
    Index by_id;
    PlayedGames played;
    int holders;
} Site;

/* NULL on failure. The caller holds it. `earlier` is the site that it replaces, or NULL. */
Site *site_make(const Folder *folder, Privacy privacy, const Site *earlier, Error *error);
Site *site_hold(Site *site);
void site_release(Site *site);

/* False when the game is not scheduled, or is there already. */
bool site_add_game(Site *site, const Result *result);

/* A log that was not begun by lot is in the order of the real names. So an anonymous site shows
 * only the day on which the games that it found there were played. */
static inline bool site_hides_when(const Site *site, const Result *result)
{
    return site->privacy.anonymous && result->offset < site->by_lot_from;
}

/* The games that count: those whose time is hidden by id, and then the others in log order. Not to
 * be freed. */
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

/* Differs for each site, and changes whenever a game is added. */
Label site_version(const Site *site, size_t games);

const char *site_public_name(const Site *site, const char *name);
/* The inverse, for a present entry; otherwise NULL. */
const char *site_real_name(const Site *site, const char *public_name);
/* Finds an entry's place by its public name. */
bool site_find_entry(const Site *site, const char *public_name, size_t *place);

/* The data behind the site's pages, as JSON, for the server and the report alike. The shapes are
 * private, and are declared in referee/site/web/assets/data.js. */
#pragma once

#include "site/site.h"
#include "tournament/standings.h"

/* A site at one moment. */
typedef struct {
    const Site *site;
    PlayedGames games;
    Standings standings;
} Snapshot;

Snapshot snapshot_make(const Site *site, PlayedGames games);
void snapshot_free(Snapshot *snapshot);

/* `shards` is the number of files that a report's games are in. */
void summary_view_write(const Snapshot *snapshot, size_t shards, Text *out);
void crosstable_view_write(const Snapshot *snapshot, Text *out);
void entry_view_write(const Snapshot *snapshot, size_t place, Text *out);

/* Adds the member "names", by place. */
void entry_names_write(const Site *site, Text *out);

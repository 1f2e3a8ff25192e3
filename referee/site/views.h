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

/* `members` are JSON: those of positions_write_start, which no other thread may call, and those
 * that only a report or only the live site has. */
void summary_view_write(const Snapshot *snapshot, const char *members, Text *out);
void crosstable_view_write(const Snapshot *snapshot, Text *out);
void stages_view_write(const Snapshot *snapshot, Text *out);
void entry_view_write(const Snapshot *snapshot, size_t place, Text *out);

/* Adds the member "names", by place. */
void entry_names_write(const Site *site, Text *out);

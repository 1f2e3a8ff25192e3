/* The order of the field before any game is played. */
#pragma once

#include "tournament/stages.h"
#include "tournament/tournament.h"

/* Orders entries that nothing else tells apart. It depends on their files, so that a class list
 * does not undo a pseudonym. */
uint64_t seeding_lot(int64_t seed, const Entry *entry);
/* Every entry, in the order of those lots. Whatever an audience can watch goes in this order, since
 * that of the names would undo the pseudonyms. Free `items`. */
EntryPlaces seeding_by_lot(const Tournament *tournament);

/* The entries that can start: as --from ranked them, and then the rest by lot. Free `items`. */
EntryPlaces seeding_make(const Tournament *tournament);

/* How many are in the field, or would be if it were drawn now. */
size_t seeding_field_size(const Tournament *tournament, const Stages *stages);

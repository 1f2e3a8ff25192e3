#include "intake/roster/contests.h"

#include <stdlib.h>

static Contest *contests_for(size_t count)
{
    Contest *contests = allocate(count, sizeof *contests);
    for (size_t i = 0; i < count; i++)
        contests[i].basis = BY_NOTHING;
    return contests;
}

static void enter(Contest *contest, size_t entry, Basis basis)
{
    Places *entries = &contest->entries;
    if (basis < contest->basis) {
        contest->basis = basis;
        entries->count = 0;
    }
    bool is_in = entries->count > 0 && entries->items[entries->count - 1] == entry;
    if (basis == contest->basis && !is_in)
        LIST_ADD(entries, entry);
}

/* A download that lists several submitters has already said who the team is. */
static void enter_for_teammates(Contests *contests, const Entries *entries, Claim claim)
{
    const Roster *roster = contests->roster;
    if (is_about_team(claim.basis) || entries->items[claim.entry].submitters.count > 1)
        return;
    size_t team = roster->people.items[claim.place].team;
    if (is_found(team) && roster->teams.items[team].hands_in_together &&
        contest_winner(&contests->people[claim.place]) == claim.entry)
        enter(&contests->teams[team], claim.entry,
              claim.basis == BY_GUESS ? BY_GUESSED_TEAM : BY_TEAMMATE);
}

Contests contests_hold(const Roster *roster, const Entries *entries, const Claims *claims)
{
    Contests contests = {roster, contests_for(roster->people.count),
                         contests_for(roster->teams.count)};
    for (size_t i = 0; i < claims->count; i++) {
        Claim claim = claims->items[i];
        Contest *all = is_about_team(claim.basis) ? contests.teams : contests.people;
        enter(&all[claim.place], claim.entry, claim.basis);
    }
    for (size_t i = 0; i < claims->count; i++)
        enter_for_teammates(&contests, entries, claims->items[i]);
    return contests;
}

void contests_free(Contests *contests)
{
    for (size_t i = 0; i < contests->roster->people.count; i++)
        free(contests->people[i].entries.items);
    for (size_t i = 0; i < contests->roster->teams.count; i++)
        free(contests->teams[i].entries.items);
    free(contests->people);
    free(contests->teams);
}

const Contest *contest_for(const Contests *contests, size_t person)
{
    const Contest *own = &contests->people[person];
    size_t team = contests->roster->people.items[person].team;
    return is_found(team) && contests->teams[team].basis < own->basis ? &contests->teams[team]
                                                                      : own;
}

const Contest *contest_of_claim(const Contests *contests, Claim claim)
{
    return is_about_team(claim.basis) ? &contests->teams[claim.place]
                                      : contest_for(contests, claim.place);
}

size_t contest_winner(const Contest *contest)
{
    const Places *entries = &contest->entries;
    return entries->count == 1 ? entries->items[0] : entries->count == 0 ? NOBODY : SEVERAL;
}

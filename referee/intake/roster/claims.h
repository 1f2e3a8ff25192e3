/* What speaks for an entry being a student's, or a team's. matching.c weighs the claims. */
#pragma once

#include "intake/roster/roster.h"

/* The strongest first. */
typedef enum {
    BY_GIVEN,
    BY_ID,
    BY_MAILBOX,
    BY_NAME,
    BY_TEAM_AND_ID, /* the team's name, and a member's id */
    BY_TEAM_NAME,
    BY_TEAMMATE,
    BY_GUESS,
    BY_GUESSED_TEAM,
    BY_NOTHING,
} Basis;

typedef struct {
    size_t entry;
    size_t place; /* among the teams if the basis says so, else the people; SEVERAL for namesakes */
    Basis basis;
} Claim;

typedef LIST_OF(Claim) Claims;

static inline bool is_about_team(Basis basis)
{
    return (basis >= BY_TEAM_AND_ID && basis <= BY_TEAMMATE) || basis == BY_GUESSED_TEAM;
}

/* For the entries from a course system. Submitters whom the roster lacks join it, as unlisted. */
void claim_by_submitters(Roster *roster, const Entries *entries, Claims *claims);

/* For the others, which have only their own name to go by. */
void claim_by_entry_names(const Roster *roster, const Entries *entries, Claims *claims);

/* Whether the download spells its submitters' names as people do. */
bool has_readable_names(const Entry *entry);

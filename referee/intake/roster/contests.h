/* Weighs the claims. The strongest takes the student, and of two that are equal neither does. */
#pragma once

#include "intake/roster/claims.h"
#include "intake/roster/typed_list.h"

typedef struct {
    Basis basis;    /* of the strongest claims */
    Places entries; /* that make them */
} Contest;

typedef struct {
    const Roster *roster;
    Contest *people, *teams; /* by their places in the roster */
} Contests;

/* An entry's claims must follow one another. It adds those that follow from being a teammate. */
Contests contests_hold(const Roster *roster, const Entries *entries, const Claims *claims);
void contests_free(Contests *contests);

/* The one that decides whose the student is: their own, or their team's. */
const Contest *contest_for(const Contests *contests, size_t person);
const Contest *contest_of_claim(const Contests *contests, Claim claim);
/* The place of the entry that takes them, NOBODY, or SEVERAL after a tie. */
size_t contest_winner(const Contest *contest);

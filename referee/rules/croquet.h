/* Arithmetical Croquet: count up to the goal through the hoops. The rules are in
 * docs/reference/rules.md. */
#pragma once

#include <string.h>

#include "rules/game.h"

enum { CROQUET_GOAL }; /* its place in Options */
enum { CROQUET_PASS = 0, CROQUET_LONGEST_STEP = 8, CROQUET_HOOP_SPACING = 10 };

/* The pairs are for players 1 and 2. */
typedef struct {
    uint8_t position[2];
    uint8_t exit[2];      /* the step that leaves the hoop; 0 outside one */
    uint8_t last_step[2]; /* 0 for a pass, and before any move */
    uint8_t mover;        /* 0 or 1 */
    uint8_t goal;
    uint16_t barred; /* bit s is set when the mover may not play step s */
} Croquet;

_Static_assert(sizeof(Croquet) == 10, "a Croquet has no padding");

extern const Game croquet_game;

static inline Croquet croquet_of(const Position *position)
{
    Croquet lawn;
    memcpy(&lawn, position, sizeof lawn);
    return lawn;
}

static inline bool croquet_is_hoop(const Croquet *lawn, int place)
{
    return place > 0 && place < lawn->goal && place % CROQUET_HOOP_SPACING == 0;
}

/* OUTCOME_OPEN while there is none. */
int croquet_winner(const Position *position);
/* The legal steps of an unfinished position, ascending. Returns how many. */
int croquet_list_steps(const Position *position, Move steps[CROQUET_LONGEST_STEP]);

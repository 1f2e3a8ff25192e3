/* How good a question a puzzle makes: the more kinds of faulty program it fails, the better. */
#pragma once

#include "base/index.h"
#include "search/exam/puzzle.h"

/* What the exam has so far, and so what it needs next. All zeros is an empty one. */
typedef struct {
    int count;
    int of_seat[2];
    Index lucky_guesses; /* for each way to guess, the puzzles that it gets right */
} Coverage;

void coverage_add(Coverage *coverage, const Puzzle *puzzle);
void coverage_free(Coverage *coverage);

/* Whether a search one ply too shallow goes wrong. Our evaluation stands in for a student's good
 * one. */
bool fools_shallow_search(const Puzzle *puzzle, Prover *prover);

/* No puzzle of that level with that player to move has more. */
int merit_ceiling(const Coverage *coverage, int level, int player);
/* Above 0. Once it is clear that it is no more than `to_beat`, that is returned. */
int merit_of(Puzzle *puzzle, Prover *prover, const Coverage *coverage, int to_beat);

/* What the best puzzle so far still lacks, which says how long to look for a better one. */
typedef enum {
    LACKS_NOTHING,
    LACKS_POLISH,
    LACKS_PROOF_OR_SEAT,
    LACKS_ESSENTIAL, /* there is none yet, or it does not set a trap that must be sure */
} Lack;

Lack merit_lack(int merit, const Engine *engine, const Coverage *coverage, int level);

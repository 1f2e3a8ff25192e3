/* Draws the puzzles of one level from a seed. docs/internals/exam.md says how. */
#pragma once

#include "search/exam/puzzle.h"

enum { DEEPEST_PUZZLE = 12, MOST_PUZZLES = 100 };

typedef struct Examiner Examiner;

Examiner *examiner_open(const Engine *engine, const Options *options, int level, uint64_t seed);
void examiner_close(Examiner *examiner);

/* The next puzzle, which lasts until the next call. NULL once no more can be found. */
const Puzzle *examiner_next(Examiner *examiner);

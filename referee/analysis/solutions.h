/* What our engine has found out about positions. Games that meet in a position share its solution.
 */
#pragma once

#include "base/index.h"
#include "base/memory.h"
#include "rules/history.h"
#include "rules/value.h"

/* It covers the rules and their options too. Keys are stored, so they must never change. */
typedef uint64_t PositionKey;

/* One for each position of the game, from the initial one: `length` + 1. Free it. */
PositionKey *position_keys(const History *history);

/* All zeros when nothing is known. */
typedef struct {
    Value value; /* for the player to move */
    /* It reaches the value. With no value, it does not lose within `safe_plies`, or is "". */
    char move[LONGEST_MOVE_NAME + 1];
    int safe_plies;
    int tried_ms; /* the longest search that found no value */
} Solution;

/* Reads the engine's answer: "W7 4", "? 4 5" or "?". */
bool solution_parse(const char *answer, Solution *solution);

/* Adds a line that carries its own checksum, with its newline. */
void solution_write_line(PositionKey key, const Solution *solution, Text *out);

/* All zeros is an empty one. */
typedef struct {
    LIST_OF(Solution) all;
    Index by_key;
} Solutions;

Solution solutions_get(const Solutions *solutions, PositionKey key);
/* Of two solutions for one position, it keeps the most that either says. */
void solutions_add(Solutions *solutions, PositionKey key, const Solution *solution);
/* From solution_write_line, without the newline. A torn or damaged line adds nothing. */
void solutions_add_line(Solutions *solutions, const char *line, size_t length);
void solutions_free(Solutions *solutions);

/* A finished search, for a person or a program. */
#pragma once

#include "knights/search.h"

typedef struct {
    Puzzle puzzle;
    PuzzleTree tree;
    SearchEnd verdict;
} PuzzleReport;

/* The boards from the start to the goal; nothing without a solution. */
void report_boards(const PuzzleReport *report, Text *out);

/* The answer, the size of the tree, and what the pruning rule leaves in doubt. */
void report_summary(const PuzzleReport *report, Text *out);

/* The members of the answer's object. */
void report_json(const PuzzleReport *report, Text *out);

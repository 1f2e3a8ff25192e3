/* Decides what to ask the solver next, so that a limited time explains as much as it can.
 *
 * The solver gets a short time for each question, and keeps what it has learned. Every move is
 * tried once, from the end of the game backwards, so that a hard position hides no easy one before
 * it. Then the inquiry goes back to the end, and stays with each move until it is solved. */
#pragma once

#include "analysis/analysis.h"
#include "base/memory.h"

/* One move of one game. */
typedef struct {
    const Line *line;
    int ply;
    MoveValue *findings;
    MoveList legal;
    /* For the mover: the value of each legal move, and after those, of the position itself. */
    Value values[MAX_MOVES + 1];
} Topic;

typedef struct {
    Line *lines;
    LIST_OF(Topic) topics;
    size_t topic; /* the one in hand */
    int step;     /* how far its round of questions has come */
    bool insists; /* every topic has had its first round */
} Inquiry;

/* Makes an analysis for each line, which the answers fill in. The lines are copied. */
Inquiry inquiry_make(const Line *lines, Analysis *analyses, size_t count);
void inquiry_free(Inquiry *inquiry);

/* Adds the line of play whose value is wanted now. False when everything is solved. */
bool inquiry_ask(Inquiry *inquiry, Text *question);

/* Takes the value for the player to move after that line, which may be unknown. */
void inquiry_answer(Inquiry *inquiry, Value value);

/* What an engine says to the referee. Any line that these turn down is chatter. */
#pragma once

#include "rules/game.h"

/* The turn that a reply answers. */
typedef struct {
    const Game *game;
    int ply;
    const MoveList *legal;
} MoveRequest;

typedef struct {
    Move move;     /* NOT_A_MOVE unless it is a legal one */
    Text spelling; /* the value of "move" as it was sent, cleaned and cut short */
    Text note;     /* score, depth, nodes, pv and comment as a JSON object; empty for none */
} Reply;

bool reply_is_ready(const char *line, size_t length);

/* False when the line has no "move", or echoes another ply. */
bool reply_read_move(const char *line, size_t length, const MoveRequest *request, Reply *reply);
void reply_free(Reply *reply);

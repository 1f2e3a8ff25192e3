/* What an engine says to the referee. Any line that these turn down is chatter. */
#pragma once

#include "rules/game.h"

enum { NOT_A_MOVE = -1 };

typedef struct {
    Move move;     /* NOT_A_MOVE unless it is a whole number that some game could have */
    Text spelling; /* the value of "move" as it was sent, cleaned and cut short */
    Text note;     /* score, depth, nodes, pv and comment as a JSON object; empty for none */
} Reply;

bool reply_is_ready(const char *line, size_t length);

/* False when the line has no "move", or echoes another ply. */
bool reply_read_move(const char *line, size_t length, int ply, Reply *reply);
void reply_free(Reply *reply);

/* Has a rules file say all that the site shows of a line of play, in one question. The Game's
 * functions then answer at once. Only for a game that has a `source`. */
#pragma once

#include "rules_file/answers.h"
#include "site/positions.h"

typedef enum { LINE_KNOWN, LINE_UNKNOWN, LINE_ILLEGAL } LineProgress;

/* What the site needs of each position. */
unsigned known_lines_wants(PictureUse pictures);

/* Plays `moves`, a JSON array, from the start for as long as the positions are known, and adds
 * those to `held`. It asks nothing. `line` is left at the first position that is unknown, or before
 * the move that is illegal. */
LineProgress known_lines_follow(History *line, const cJSON *moves, HeldFacts *held);

/* The question about `line`, and about the rest of `moves` after it. It points into `more`. */
Query known_lines_query(const History *line, const cJSON *moves, PictureUse pictures, Text *more);

/* Asks, and waits. It fails only if the rules do, and not for an illegal move. */
bool known_lines_learn(const Settings *settings, const cJSON *moves, PictureUse pictures,
                       Error *error);

/* Looks for a rules file's mistakes by playing seeded games. */
#pragma once

#include "rules/game.h"

typedef enum { CHECK_BRIEFLY, CHECK_IN_FULL } CheckLength;

/* What the games were like. */
typedef struct {
    int games, positions;
    int outcomes[3]; /* draws, and each player's wins */
    int most_plies, most_moves;
    size_t most_state_bytes;
    bool has_moved[3]; /* by player */
    bool lacks_picture;
    const char *message_key; /* one that a state shares with the message around it, or NULL */
} RulesSummary;

/* It blocks: for about a second, or three. The game must have a `source`. */
bool rules_check(const Game *game, const Options *options, CheckLength length,
                 RulesSummary *summary, Error *error);
/* Briefly, the part that goes into the Python starter, by itself. */
bool rules_check_students_part(const Game *game, Error *error);

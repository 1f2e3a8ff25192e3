/* What the referee and the engines know of any game. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/text.h"

enum {
    MAX_OPTIONS = 4,
    MAX_MOVES = 10, /* in one position; a move is a digit */
    MAX_PLIES = 1024,
};

typedef int Move;

/* Positions in a game are copied, compared and hashed as plain bytes. Only the game knows what
 * they mean. A position includes the options that it was started with. */
typedef struct {
    uint64_t words[3];
} Position;

typedef struct {
    int count;
    Move moves[MAX_MOVES];
} MoveList;

/* Beside these, an outcome is the winner: 1 or 2. */
enum { OUTCOME_OPEN = -1, OUTCOME_DRAW = 0 };

typedef struct {
    const char *name;
    int preset, least, most;
} OptionSpec;

/* Values in the order of the game's `options`. */
typedef struct {
    int values[MAX_OPTIONS];
} Options;

typedef struct {
    const char *name;
    const char *title;
    const char *move_noun; /* "column" */
    int option_count;
    OptionSpec options[MAX_OPTIONS];

    /* Checks what the ranges in `options` cannot say. */
    bool (*check_options)(const Options *options, Error *error);
    /* No game with these options lasts more plies. */
    int (*longest_game)(const Options *options);

    Position (*start)(const Options *options);
    /* Ascending; empty exactly when the game is over. */
    MoveList (*legal_moves)(const Position *position);
    /* The move must be legal. */
    void (*play)(Position *position, Move move);
    /* 1 or 2. */
    int (*to_move)(const Position *position);
    int (*outcome)(const Position *position);

    /* Adds the rule that forbids a move, addressed to the player, with no full stop. */
    void (*explain_illegal)(const Position *position, Move move, Text *out);
    /* Adds the state as JSON. */
    void (*write_state)(const Position *position, Text *out);
    /* Adds a picture for a terminal, in whole lines. */
    void (*draw)(const Position *position, Text *out);
} Game;

/* Ends with NULL. */
extern const Game *const all_games[];

/* NULL, with an error that lists the games, when there is no such game. */
const Game *game_find(const char *name, Error *error);

/* Player 1 is X and player 2 is O in every picture. */
static inline char player_mark(int player)
{
    return player == 1 ? 'X' : 'O';
}

static inline int other_player(int player)
{
    return 3 - player;
}

static inline bool move_list_has(const MoveList *list, Move move)
{
    for (int i = 0; i < list->count; i++)
        if (list->moves[i] == move)
            return true;
    return false;
}

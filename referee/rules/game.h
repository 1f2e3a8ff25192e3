/* What the referee and the engines know of any game. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <strings.h>

#include "base/error.h"
#include "base/text.h"
#include "rules/move.h"

enum { MAX_OPTIONS = 16, MAX_PLIES = 1024 };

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

/* All that a game in C needs to know of a position, its options included. Only the game knows what
 * the bytes mean. Those of a rules file stay zero: it knows a position by the moves to it. */
typedef struct {
    uint64_t words[3];
} Position;

typedef struct Game Game;

/* A line of play: the moves from the initial position, and where they lead. */
typedef struct {
    const Game *game;
    Options options;
    Position position;
    int length;
    Move moves[MAX_PLIES];
} History;

/* A kind of position that `referee check` puts an engine in. */
typedef struct {
    const char *title; /* "passes when it must" */
    /* Whether a game that is not over is a place to start. The engine is the player to move. */
    bool (*fits)(const History *history);
    int most_moves; /* that the engine plays from there; 0 for the rest of the game */
} Drill;

/* One part of the rules, for someone who has never heard of the game. See rule_text.h. */
typedef struct {
    const char *heading;
    const char *text;    /* "{goal}" stands for that option's value */
    const char *example; /* a line of play, or NULL */
    const char *caption; /* of the position that it leads to */
} Rule;

struct Game {
    const char *name;
    const char *title;
    const char *move_noun; /* "column" */
    int option_count;
    OptionSpec options[MAX_OPTIONS];

    /* Checks what the ranges in `options` cannot say. */
    bool (*check_options)(const Game *game, const Options *options, Error *error);
    /* In the game's own order; empty exactly when the game is over. */
    void (*legal_moves)(const History *history, MoveList *legal);
    /* 1 or 2. A player may move several times running. */
    int (*to_move)(const History *history);
    int (*outcome)(const History *history);
    /* Adds the rule that forbids a move, addressed to the player, with no full stop. The move is as
     * it was written, and is a whole number if the game `has_digit_moves`. */
    void (*explain_illegal)(const History *history, const char *move, Text *out);
    /* Adds the state as JSON. */
    void (*write_state)(const History *history, Text *out);
    /* Adds a picture for a terminal, in whole lines. */
    void (*draw)(const History *history, Text *out);

    /* All the rest is optional. A game that keeps its positions in a Position has these two. */
    Position (*start)(const Options *options);
    void (*play)(Position *position, Move legal_move);

    bool has_digit_moves; /* so a line of play is written "3341" */
    bool counts_from_one; /* and its moves are places, which a program may well count from 0 */
    bool (*is_pass)(Move move);
    /* No game with these options lasts more plies. */
    int (*longest_game)(const Options *options);
    const Drill *drills; /* its own hard cases; they end with a NULL title */
    const Rule *rules;   /* they end with a NULL heading */
    /* Adds the state as JSON, with what else its board on the site needs from the rules. */
    void (*write_board_state)(const History *history, Text *out);
    /* Adds a [row, column] for each cell that won the game, as the items of a JSON array. */
    void (*write_winning_cells)(const History *history, Text *out);

    /* A rules file has these. */
    const char *source;
    const char *source_hash;
    const char *about; /* the rules in plain words */
    /* Adds a JSON list of rows, each a string or a list of cells; or null. */
    void (*write_picture)(const History *history, Text *out);
    bool (*check)(const Game *game, Error *error);
};

/* The games that are written in C. Ends with NULL. */
extern const Game *const compiled_games[];

/* NULL when none of them has that name. */
const Game *compiled_game_find(const char *name);
/* Those, and the rules files that have been opened. Ends with NULL. */
const Game *const *known_games(void);
/* Only before other threads start. */
void known_games_add(const Game *game);

/* Rules that fail make a game look drawn, until this reports the failure. So ask before you act on
 * how a game ended. It reports each failure once. */
static inline bool game_check(const Game *game, Error *error)
{
    if (!game->check || game->check(game, error))
        return true;
    error->is_of_rules = true;
    return false;
}

/* In a game that does not say, it is the move of that name. */
static inline bool game_is_pass(const Game *game, Move move)
{
    return game->is_pass ? game->is_pass(move) : strcasecmp(move_label(move).text, "pass") == 0;
}

/* Player 1 is X and player 2 is O in every picture. */
static inline char player_mark(int player)
{
    return player == 1 ? 'X' : 'O';
}

static inline int other_player(int player)
{
    return 3 - player;
}

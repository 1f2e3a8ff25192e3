/* Depth-limited minimax with alpha-beta pruning, for any game. */
#pragma once

#include "search/engine.h"

/* A score is for MAX, the player to move at the root. A win on ply p scores WIN_SCORE - p, and a
 * loss the negative of that, so MAX hurries to win and puts off losing. A draw scores 0. */
enum { WIN_SCORE = 100000, LARGEST_GUESS = WIN_SCORE / 2 };

/* MAX can already make sure of `alpha` elsewhere in the tree, and MIN of `beta`. */
typedef struct {
    Score alpha, beta;
} Window;

typedef struct {
    Score score;
    Variation line;
} SearchResult;

/* A position that the search has finished with. */
typedef struct {
    const History *history;
    int ply;               /* 0 at the root */
    Window window;         /* as it was on entry */
    const MoveList *moves; /* in the order of search; none at a leaf */
    int searched;          /* the moves after these were cut off */
    Score score;
} Visit;

/* Set the first four, the watcher if you want one, and leave the rest zero. */
typedef struct {
    const Engine *engine;
    int depth;
    Nanos deadline;
    uint64_t node_limit;
    void (*watch)(void *watcher, const Visit *visit); /* sees children before their parent */
    void *watcher;

    int max_player;
    uint64_t nodes;
    bool has_guessed; /* some line was unfinished at the depth limit */
    bool stopped;     /* by the deadline or the node limit; the result is then worthless */
} Search;

SearchResult minimax(Search *search, const History *root);

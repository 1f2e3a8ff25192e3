#include "knights/search.h"

const char *const prune_names[PRUNE_COUNT] = {"seen", "square", "none"};

typedef struct {
    const Puzzle *puzzle;
    PuzzleTree *tree;
    Squares jumps[SQUARE_COUNT];
    SearchEnd verdict; /* what it will be if the queue runs dry, until something stops the search */
} PuzzleSearch;

/* Follows one knight back to the root. */
static Squares squares_visited(const PuzzleTree *tree, NodeId node, int square)
{
    Squares visited = 0;
    for (; node > 0; node = tree->parents[node]) {
        Jump jump = tree_jump(tree, node);
        if (jump.to == square) {
            square = jump.from;
            visited |= only_square(square);
        }
    }
    return visited;
}

static Squares landings_of(PuzzleSearch *search, NodeId node, int square)
{
    Squares landings = search->jumps[square] & ~board_occupied(search->tree->boards[node]);
    if (search->puzzle->prune != PRUNE_SQUARE)
        return landings;
    Squares barred = landings & squares_visited(search->tree, node, square);
    if (barred)
        search->verdict = SEARCH_PRUNED_AWAY;
    return landings & ~barred;
}

/* False when the search is over. */
static bool add_node(PuzzleSearch *search, Board board, NodeId parent)
{
    if (search->tree->count == search->puzzle->max_nodes)
        search->verdict = SEARCH_NODE_LIMIT;
    else if (!tree_add(search->tree, board, parent))
        search->verdict = SEARCH_MEMORY_LIMIT;
    else if (board_equal(board, search->puzzle->goal))
        search->verdict = SEARCH_SOLVED;
    else
        return true;
    return false;
}

static Squares knights_to_move(const Puzzle *puzzle, Board board, int depth)
{
    if (puzzle->any_order)
        return board_occupied(board);
    return depth % 2 == 0 ? board.white : board.black;
}

/* A board that was seen before had the same colour to move: every jump changes the number of
 * knights on dark squares by one, so a board only ever comes at odd depths, or only at even. */
static bool expand(PuzzleSearch *search, NodeId node, int depth)
{
    Board board = search->tree->boards[node];
    for (Squares left = knights_to_move(search->puzzle, board, depth); left; left &= left - 1) {
        int from = first_square(left);
        for (Squares to = landings_of(search, node, from); to; to &= to - 1) {
            Board next = board_after(board, (Jump){from, first_square(to)});
            if (search->puzzle->prune == PRUNE_SEEN && tree_has(search->tree, next))
                continue;
            if (!add_node(search, next, node))
                return false;
        }
    }
    return true;
}

SearchEnd puzzle_solve(const Puzzle *puzzle, PuzzleTree *tree)
{
    PuzzleSearch search = {.puzzle = puzzle, .tree = tree, .verdict = SEARCH_NO_SOLUTION};
    for (int square = 0; square < SQUARE_COUNT; square++)
        search.jumps[square] = jumps_from(puzzle->shape, square);
    tree->remembers = puzzle->prune == PRUNE_SEEN;

    bool going = add_node(&search, puzzle->start, 0);
    NodeId node = 0;
    for (int depth = 0; going && node < tree->count; depth++)
        for (NodeId level_end = tree->count; going && node < level_end; node++)
            going = expand(&search, node, depth);
    return search.verdict;
}

/* Choosing a move against the clock. Each step proves more than the last, and whenever time runs
 * out the move in hand is one that reaches the best score proven so far. */
#include "link4/solver/search.h"
#include "os/now.h"

enum {
    FIRST_TRY_NODES = 64, /* enough to fetch a proof that is in the table */
    LINE_NODES = 1 << 14, /* the most to spend on one move of the reported line */
};

typedef struct {
    Solver *solver;
    Node root;
    Bounds bounds; /* of the root; `move` is proven to score `low` */
    Cells move;
} Chooser;

typedef enum { REACHES, FALLS_SHORT, UNDECIDED } TargetResult;

static TargetResult try_move(Solver *solver, const Node *node, Cells move, int target,
                             uint64_t nodes)
{
    if (move & node->mover_threats)
        return win_leaving(node->empty - 1) >= target ? REACHES : FALLS_SHORT;
    Node after = node_after(solver->shape, node, move);
    Bounds reply = search_known_bounds(solver, &after);
    if (!search_decide(solver, &after, 1 - target, nodes, &reply))
        return UNDECIDED;
    return -reply.high >= target ? REACHES : FALLS_SHORT;
}

/* A move that reaches a score which the position is known to reach, or 0 if none is found in time.
 * The moves take ever longer turns, so a hard one cannot keep an easy one waiting. */
static Cells find_move(Solver *solver, const Node *node, int target, uint64_t most_nodes)
{
    Cells open = playable(solver->shape, filled_cells(node));
    for (uint64_t nodes = FIRST_TRY_NODES; open && nodes <= most_nodes; nodes *= 2) {
        for (Cells moves = open; moves; moves &= moves - 1) {
            TargetResult verdict = try_move(solver, node, first_of(moves), target, nodes);
            if (verdict == REACHES)
                return first_of(moves);
            if (verdict == FALLS_SHORT)
                open &= ~first_of(moves);
        }
        if (monotonic_now() >= solver->deadline)
            break;
    }
    return 0;
}

/* Decides whether the root reaches `target`, and if so by which move. False when out of time. */
static bool aim_at(Chooser *chooser, int target)
{
    Bounds bounds = chooser->bounds;
    if (!search_decide(chooser->solver, &chooser->root, target, NO_NODE_LIMIT, &bounds))
        return false;
    if (bounds.low > chooser->bounds.low) {
        Cells move = find_move(chooser->solver, &chooser->root, bounds.low, NO_NODE_LIMIT);
        if (!move)
            return false;
        chooser->move = move;
    }
    chooser->bounds = bounds;
    return true;
}

/* Starts from what takes no search: win at once if possible, else do not lose at once. */
static Chooser chooser_start(Solver *solver, const Position *position, Cells fallback_column)
{
    Node root = node_of_position(solver, position);
    Cells safe = safe_moves(solver->shape, &root);
    Cells moves = winning_moves(solver->shape, &root);
    Bounds bounds = moves ? search_known_bounds(solver, &root) : near_bounds(&root, safe);
    if (!moves)
        moves = safe ? safe : playable(solver->shape, filled_cells(&root));
    Cells move = moves & fallback_column ? moves & fallback_column : first_of(moves);
    return (Chooser){solver, root, bounds, move};
}

static bool outcome_is_proven(Bounds bounds)
{
    return bounds.low > 0 || bounds.high < 0 || bounds.low == bounds.high;
}

/* Holds out one move longer, or wins one move sooner, with the move in hand if that will do. */
static bool aim_higher(Chooser *chooser)
{
    int target = chooser->bounds.low + 1;
    TargetResult verdict =
        try_move(chooser->solver, &chooser->root, chooser->move, target, NO_NODE_LIMIT);
    if (verdict == REACHES)
        chooser->bounds.low = target;
    return verdict == REACHES || (verdict == FALLS_SHORT && aim_at(chooser, target));
}

/* Looks ever further ahead. While the outcome is open, it looks as far for a win as for a loss. */
static void improve(Chooser *chooser)
{
    bool in_time = true;
    while (in_time && chooser->bounds.low < chooser->bounds.high) {
        Bounds bounds = chooser->bounds;
        bool seek_win = bounds.low < 0 && bounds.high >= -bounds.low;
        in_time = seek_win ? aim_at(chooser, bounds.high) : aim_higher(chooser);
    }
}

static Move move_of(const Solver *solver, Cells cell)
{
    return column_of(solver->shape, cell) + 1;
}

Move solver_best_move(Solver *solver, const Position *position, Value value, Nanos deadline)
{
    Node node = node_of_position(solver, position);
    solver->deadline = deadline;
    Cells move = find_move(solver, &node, score_of_value(&node, value), NO_NODE_LIMIT);
    return move ? move_of(solver, move) : NOT_A_MOVE;
}

/* With an exact score, the line goes on as long as each side's best move is quick to find. */
static void write_line(const Chooser *chooser, SolverChoice *choice)
{
    Solver *solver = chooser->solver;
    Node node = chooser->root;
    int score = chooser->bounds.low;
    for (Cells move = chooser->move; move; move = find_move(solver, &node, score, LINE_NODES)) {
        choice->line[choice->line_length++] = move_of(solver, move);
        if (!choice->exact || move & node.mover_threats || node.empty == 1)
            break;
        node = node_after(solver->shape, &node, move);
        score = -score;
    }
}

static SolverChoice describe(const Chooser *chooser)
{
    Bounds bounds = chooser->bounds;
    Value promised = value_of_score(&chooser->root, bounds.low);
    SolverChoice choice = {
        .move = move_of(chooser->solver, chooser->move),
        .exact = bounds.low == bounds.high,
        .depth = promised.kind == VALUE_DRAW ? chooser->root.empty : promised.plies,
    };
    if (outcome_is_proven(bounds))
        choice.value = promised;
    else if (promised.kind == VALUE_LOSS)
        choice.depth--;
    write_line(chooser, &choice);
    return choice;
}

SolverChoice solver_choose(Solver *solver, const Position *position, Move fallback, Nanos deadline)
{
    uint64_t nodes_before = solver->nodes;
    Cells fallback_column = column_cells(solver->shape, fallback - 1);
    Chooser chooser = chooser_start(solver, position, fallback_column);
    Cells preferred = playable(solver->shape, filled_cells(&chooser.root)) & fallback_column;

    /* Win, draw or loss may be out of reach, so each step leaves some time to the next. */
    solver->deadline = deadline - (deadline - monotonic_now()) / 4;
    if (aim_at(&chooser, 1))
        aim_at(&chooser, 0);
    solver->deadline = deadline - (deadline - monotonic_now()) / 3;
    improve(&chooser);
    solver->deadline = deadline;
    if (preferred && preferred != chooser.move &&
        try_move(solver, &chooser.root, preferred, chooser.bounds.low, NO_NODE_LIMIT) == REACHES)
        chooser.move = preferred;

    SolverChoice choice = describe(&chooser);
    choice.nodes = solver->nodes - nodes_before;
    return choice;
}

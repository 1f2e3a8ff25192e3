/* What the exam needs to know about link4: its solver's answers, and the lines that get missed. */
#include "link4/engine.h"

#include "base/memory.h"
#include "base/random.h"
#include "link4/solver/search.h"
#include "rules/link4.h"

static bool link4_wins_within(void *context, const History *history, int player, int plies,
                              Budget *budget)
{
    Solver *solver = context;
    Node node = node_of_position(solver, &history->position);
    bool has_the_move = history_to_move(history) == player;
    /* Only one's own move can win. */
    if (plies % 2 != has_the_move)
        plies--;
    if (plies == 0 || budget_is_spent(budget))
        return false;
    int score = larger(1, win_leaving(node.empty - smaller(plies, node.empty)));
    int target = has_the_move ? score : 1 - score;

    Bounds bounds = search_known_bounds(solver, &node);
    uint64_t nodes_before = solver->nodes;
    solver->deadline = SOLVER_NO_DEADLINE;
    search_decide(solver, &node, target, (uint64_t)(budget->limit - budget->spent), &bounds);
    budget->spent += (int64_t)(solver->nodes - nodes_before);
    return (bounds.low >= target) == has_the_move;
}

static Cells mirrored(Shape shape, Cells cells)
{
    Cells mirror = 0;
    int step = stride(shape, ACROSS);
    for (int column = 0; column < shape.width; column++)
        mirror = mirror << step | (cells >> column * step & column_cells(shape, 0));
    return mirror;
}

static uint64_t link4_key(const Position *position)
{
    Link4 board = link4_of(position);
    Shape shape = shape_of(board.width, board.height);
    Cells first = board.pieces[0];
    Cells second = board.pieces[1];
    return scramble(scramble(first) + second) +
           scramble(scramble(mirrored(shape, first)) + mirrored(shape, second));
}

typedef enum { LEFT, RIGHT, TOP, BOTTOM, ANYWHERE } Edge;

/* The lines that a program misses: those of one direction, or of all, that touch an edge. */
typedef struct {
    Direction direction; /* DIRECTIONS for all */
    Edge edge;
} BlindSpot;

/* A forgotten direction, and then loops that stop one short. */
static const BlindSpot blind_spots[] = {
    {RISING, ANYWHERE},  {FALLING, ANYWHERE}, {ACROSS, ANYWHERE}, {UPRIGHT, ANYWHERE},
    {DIRECTIONS, RIGHT}, {DIRECTIONS, TOP},   {DIRECTIONS, LEFT}, {DIRECTIONS, BOTTOM},
    {ACROSS, RIGHT},     {UPRIGHT, TOP},      {UPRIGHT, BOTTOM},  {ACROSS, LEFT},
    {RISING, RIGHT},     {FALLING, RIGHT},    {RISING, TOP},      {FALLING, TOP},
    {RISING, BOTTOM},    {FALLING, BOTTOM},   {RISING, LEFT},     {FALLING, LEFT},
    {UPRIGHT, RIGHT},    {ACROSS, BOTTOM},    {UPRIGHT, LEFT},    {ACROSS, TOP},
};

static Cells edge_cells(Shape shape, Edge edge)
{
    const Cells cells[] = {
        [LEFT] = column_cells(shape, 0),
        [RIGHT] = column_cells(shape, shape.width - 1),
        [TOP] = shape.bottom << (shape.height - 1),
        [BOTTOM] = shape.bottom,
        [ANYWHERE] = shape.all,
    };
    return cells[edge];
}

static bool sees_line(Shape shape, Cells pieces, BlindSpot spot)
{
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        bool is_blind = spot.direction == direction || spot.direction == DIRECTIONS;
        Cells seen = is_blind ? pieces & ~edge_cells(shape, spot.edge) : pieces;
        if (line_starts(seen, stride(shape, direction)))
            return true;
    }
    return false;
}

static void link4_misread(int misreading, Move move, Position *after)
{
    (void)move;
    Link4 board = link4_of(after);
    if (board.outcome == OUTCOME_OPEN || board.outcome == OUTCOME_DRAW)
        return;
    Shape shape = shape_of(board.width, board.height);
    if (!sees_line(shape, board.pieces[board.outcome - 1], blind_spots[misreading]))
        board.outcome = board.plies == board.width * board.height ? OUTCOME_DRAW : OUTCOME_OPEN;
    memcpy(after, &board, sizeof board);
}

const ExamGuide link4_exam_guide = {
    .wins_within = link4_wins_within,
    .key = link4_key,
    .misreading_count = COUNT_OF(blind_spots),
    .sure_traps = 8, /* each direction and each edge */
    .misread = link4_misread,
};

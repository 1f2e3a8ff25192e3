/* What minimax needs to know about link4: how to guess a position's worth, and what to try first.
 */
#include "link4/engine.h"

#include "link4/solver/board.h"
#include "rules/link4.h"

enum { STARTED_LINE = 1, HALF_LINE = 3, THREAT = 12, TIMELY_THREAT = 20 };

/* A line of four cells is worth something for as long as the opponent has no piece in it. */
static int line_points(Shape shape, Cells own, Cells opposing)
{
    int points = 0;
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        int step = stride(shape, direction);
        Cells open = line_starts(shape.all & ~opposing, step);
        Cells any_of_two = own | own >> step;
        Cells both_of_two = own & own >> step;
        Cells any_of_four = any_of_two | any_of_two >> 2 * step;
        Cells two_of_four =
            both_of_two | both_of_two >> 2 * step | (any_of_two & any_of_two >> 2 * step);
        points += STARTED_LINE * count_of(open & any_of_four);
        points += HALF_LINE * count_of(open & two_of_four);
    }
    return points;
}

/* A threat is an empty cell that would complete a line. As the board fills, each player tends to
 * get every second row, so a threat in one of those `rows` is the kind that wins in the end. */
static int threat_points(Shape shape, Cells own, Cells opposing, Cells rows)
{
    Cells threats = threats_of(shape, own, own | opposing);
    return threats ? THREAT * count_of(threats) + TIMELY_THREAT * count_of(threats & rows) : 0;
}

static int link4_evaluate(const Position *position)
{
    Link4 board = link4_of(position);
    Shape shape = shape_of(board.width, board.height);
    Cells first = board.pieces[0];
    Cells second = board.pieces[1];
    /* The top row goes to whoever would fill the last cell. */
    Cells first_rows = board.width * board.height % 2 ? shape.even_rows : ~shape.even_rows;
    return line_points(shape, first, second) + threat_points(shape, first, second, first_rows) -
           line_points(shape, second, first) - threat_points(shape, second, first, ~first_rows);
}

/* A win, then a block of the opponent's win, then the rest; each from the centre outwards. */
static MoveList link4_ordered_moves(const Position *position)
{
    Link4 board = link4_of(position);
    Shape shape = shape_of(board.width, board.height);
    Cells filled = board.pieces[0] | board.pieces[1];
    Cells open = playable(shape, filled);
    Cells wins = open & threats_of(shape, board.pieces[board.plies % 2], filled);
    Cells blocks = open & ~wins & threats_of(shape, board.pieces[1 - board.plies % 2], filled);
    const Cells groups[] = {wins, blocks, open & ~wins & ~blocks};

    MoveList ordered = {0};
    for (int group = 0; group < 3; group++) {
        for (int i = 0; groups[group] && i < board.width; i++) {
            int column = (board.width - 1) / 2 + (i % 2 ? (i + 1) / 2 : -i / 2);
            if (groups[group] & column_cells(shape, column))
                ordered.moves[ordered.count++] = column + 1;
        }
    }
    return ordered;
}

const Engine link4_engine = {
    .game = &link4_game,
    .examples = "  echo 3341 | link4-engine solve --all\n"
                "  link4-engine explain 3341 --depth 3\n"
                "  link4-engine perft 8 --set width=7",
    .evaluate = link4_evaluate,
    .ordered_moves = link4_ordered_moves,
    .solver = &link4_exact_solver,
};

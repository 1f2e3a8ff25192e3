/* What minimax needs to know about link4: how to guess a position's worth, and what to
 * try first. */
#include "link4/engine.h"

#include "link4/solver/board.h"
#include "rules/link4.h"

/* As the board fills and free moves run out, each player tends to get every second row. So what a
 * player can finish in their own rows is worth more: that is what wins in the end. */
enum { HALF_LINE = 2, HALF_LINE_IN_OWN_ROWS = 1, THREAT = 3, THREAT_IN_OWN_ROWS = 14 };

typedef struct {
    Cells pieces;
    Cells rows;
    Cells threats; /* empty cells that would complete a line */
} Side;

/* Counts the lines of four cells that hold two or more of our pieces, and none of theirs. */
static int line_points(Shape shape, Side us, Side them)
{
    Cells open = shape.all & ~them.pieces;
    int points = 0;
    /* An upright line is left out, since the opponent can always put a piece on top. */
    for (Direction direction = 0; direction < UPRIGHT; direction++) {
        int step = stride(shape, direction);
        Cells either = us.pieces | us.pieces >> step;
        Cells both = us.pieces & us.pieces >> step;
        Cells half_full = both | both >> 2 * step | (either & either >> 2 * step);
        points += HALF_LINE * count_of(half_full & line_starts(open, step));
        points += HALF_LINE_IN_OWN_ROWS *
                  count_of(half_full & line_starts(us.pieces | (open & us.rows), step));
    }
    return points;
}

static int threat_points(Shape shape, Side us, Side them)
{
    if (!us.threats)
        return 0;
    Cells never_reached = above(shape, them.threats & them.rows);
    return THREAT * count_of(us.threats & ~us.rows) +
           THREAT_IN_OWN_ROWS * count_of(us.threats & us.rows & ~never_reached);
}

static Score link4_evaluate(const History *history)
{
    Link4 board = link4_of(&history->position);
    Shape shape = shape_of(board.width, board.height);
    Cells filled = board.pieces[0] | board.pieces[1];
    /* A threat that can be played at once is just blocked, so only the others count. */
    Cells spent = filled | playable(shape, filled);
    /* The top row goes to whoever would fill the last cell. */
    Cells rows = board.width * board.height % 2 ? shape.even_rows : ~shape.even_rows;
    Side first = {board.pieces[0], rows, threats_of(shape, board.pieces[0], spent)};
    Side second = {board.pieces[1], ~rows, threats_of(shape, board.pieces[1], spent)};
    return line_points(shape, first, second) + threat_points(shape, first, second) -
           line_points(shape, second, first) - threat_points(shape, second, first);
}

/* A win is best, then a block, then a move that makes threats. Worst is one that lets the opponent
 * win on top of it. */
static int promise(Shape shape, Cells pieces, Cells filled, Cells their_threats, Cells cell)
{
    if (holds_line(shape, pieces | cell))
        return 200;
    if (cell & their_threats)
        return 100;
    if (cell << 1 & their_threats)
        return -1;
    return count_of(threats_of(shape, pieces | cell, filled | cell));
}

/* By promise, and equal ones from the centre outwards. */
static void link4_ordered_moves(const History *history, MoveList *ordered)
{
    ordered->count = 0;
    if (history_is_over(history))
        return;
    Link4 board = link4_of(&history->position);
    Shape shape = shape_of(board.width, board.height);
    Cells filled = board.pieces[0] | board.pieces[1];
    Cells their_threats = threats_of(shape, board.pieces[1 - board.plies % 2], filled);

    int promises[LINK4_WIDEST];
    for (int i = 0; i < board.width; i++) {
        int column = (board.width - 1) / 2 + (i % 2 ? (i + 1) / 2 : -i / 2);
        Cells cell = playable(shape, filled) & column_cells(shape, column);
        if (!cell)
            continue;
        int own = promise(shape, board.pieces[board.plies % 2], filled, their_threats, cell);
        int place = ordered->count++;
        for (; place > 0 && promises[place - 1] < own; place--) {
            promises[place] = promises[place - 1];
            ordered->moves[place] = ordered->moves[place - 1];
        }
        promises[place] = own;
        ordered->moves[place] = column + 1;
    }
}

const Engine link4_engine = {
    .game = &link4_game,
    .command = "link4-engine",
    .examples = "  echo 343425 | link4-engine solve --all\n"
                "  link4-engine explain 3342 --depth 3\n"
                "  link4-engine perft 8 --set width=7",
    .evaluate = link4_evaluate,
    .ordered_moves = link4_ordered_moves,
    .solver = &link4_exact_solver,
    .exam = &link4_exam_guide,
};

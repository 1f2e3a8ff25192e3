#include "search/exam/puzzle.h"

/* A proof that stops sooner than this beyond the level would be unfair to too many programs. */
enum { LEAST_PLIES_BEYOND = 3 };

bool puzzle_looks_safe(const Puzzle *puzzle, const PuzzleMove *move)
{
    return move->value.kind != VALUE_LOSS || move->value.plies == puzzle->level;
}

bool puzzle_is_right(const Puzzle *puzzle, Move move)
{
    for (int i = 0; i < puzzle->move_count; i++)
        if (puzzle->moves[i].move == move)
            return puzzle->moves[i].is_right;
    return false;
}

/* Without a wrong move that looks safe, a shallower search could not go wrong. */
static bool needs_its_level(const Puzzle *puzzle)
{
    for (int i = 0; i < puzzle->move_count; i++)
        if (!puzzle->moves[i].is_right && puzzle_looks_safe(puzzle, &puzzle->moves[i]))
            return true;
    return false;
}

static bool has_losing_move(Puzzle *puzzle, Prover *prover, const MoveList *legal)
{
    int opponent = other_player(history_to_move(&puzzle->history));
    for (int i = 0; i < legal->count; i++)
        if (wins_after(prover, &puzzle->history, legal->moves[i], opponent, puzzle->level))
            return true;
    return false;
}

/* The quick questions that rule out most positions. */
static bool may_be_of_level(Puzzle *puzzle, Prover *prover, const MoveList *legal)
{
    History *history = &puzzle->history;
    int mover = history_to_move(history);
    if (wins_within(prover, history, mover, puzzle->level - 1))
        return false;
    if (puzzle_is_a_win(puzzle))
        return wins_within(prover, history, mover, puzzle->level);
    return !wins_within(prover, history, other_player(mover), puzzle->level) &&
           has_losing_move(puzzle, prover, legal);
}

bool puzzle_screen(Puzzle *puzzle, Prover *prover)
{
    MoveList legal;
    history_legal(&puzzle->history, &legal);
    if (legal.count < 2 || !may_be_of_level(puzzle, prover, &legal))
        return false;
    puzzle->proven_to = 0;
    puzzle->move_count = legal.count;
    for (int i = 0; i < legal.count; i++) {
        Value value = value_within(prover, &puzzle->history, legal.moves[i], puzzle->level);
        bool is_right =
            puzzle_is_a_win(puzzle) ? value.kind == VALUE_WIN : value.kind != VALUE_LOSS;
        puzzle->moves[i] = (PuzzleMove){legal.moves[i], value, is_right};
    }
    return !budget_is_spent(&prover->budget) && needs_its_level(puzzle);
}

static ValueKind look_beyond(Puzzle *puzzle, Prover *prover, const PuzzleMove *move,
                             int64_t positions)
{
    if (move->value.kind != VALUE_UNKNOWN)
        return move->value.kind;
    Fate fate = fate_of(prover, &puzzle->history, move->move, puzzle->level, positions);
    if (fate.kind == VALUE_UNKNOWN && (!puzzle->proven_to || fate.open_for < puzzle->proven_to))
        puzzle->proven_to = fate.open_for;
    return fate.kind;
}

static bool is_proven_far_enough(const Puzzle *puzzle)
{
    return !puzzle->proven_to || puzzle->proven_to >= puzzle->level + LEAST_PLIES_BEYOND;
}

static bool prove_win(Puzzle *puzzle, Prover *prover, int64_t positions)
{
    for (int i = 0; i < puzzle->move_count && is_proven_far_enough(puzzle); i++) {
        PuzzleMove *move = &puzzle->moves[i];
        move->is_right = look_beyond(puzzle, prover, move, positions) == VALUE_WIN;
    }
    return is_proven_far_enough(puzzle) && needs_its_level(puzzle);
}

/* The right moves must all end alike. Then none is better than another, and the position cannot
 * belong to a deeper level as well. */
static bool prove_escape(Puzzle *puzzle, Prover *prover, int64_t positions)
{
    ValueKind ending = VALUE_LOSS; /* until a right move is met */
    for (int i = 0; i < puzzle->move_count; i++) {
        if (!puzzle->moves[i].is_right)
            continue;
        ValueKind kind = look_beyond(puzzle, prover, &puzzle->moves[i], positions);
        if (kind == VALUE_LOSS || (ending != VALUE_LOSS && kind != ending))
            return false;
        ending = kind;
    }
    return is_proven_far_enough(puzzle);
}

bool puzzle_prove(Puzzle *puzzle, Prover *prover, int64_t positions)
{
    return puzzle_is_a_win(puzzle) ? prove_win(puzzle, prover, positions)
                                   : prove_escape(puzzle, prover, positions);
}

/* `exam`: one line of JSON for each puzzle, as referee/tournament/exam.c reads them. */
#include "base/json_write.h"
#include "search/commands.h"
#include "search/exam/examiner.h"
#include "search/exam/merit.h"
#include "search/streams.h"

/* Far more than any puzzle that was screened can need. */
#define POSITIONS_FOR_A_LINE (INT64_MAX / 2)

static void write_line(Text *out, const char *key, const History *history, int from_ply)
{
    History part = {.game = history->game, .length = history->length - from_ply};
    for (int i = 0; i < part.length; i++)
        part.moves[i] = history->moves[from_ply + i];
    Text line = {0};
    history_write(&part, &line);
    json_string(out, key, text_string(&line));
    text_free(&line);
}

/* The win takes exactly so many plies: the winner keeps to that, and the loser does not shorten it.
 * NOT_A_MOVE if the rules have failed. */
static Move best_move(Prover *prover, History *history, int winner, int plies)
{
    MoveList moves;
    prover->engine->ordered_moves(history, &moves);
    bool is_winner = history_to_move(history) == winner;
    for (int i = 0; i < moves.count; i++) {
        Move move = moves.moves[i];
        if (is_winner ? wins_after(prover, history, move, winner, plies)
                      : plies == 1 || !wins_after(prover, history, move, winner, plies - 1))
            return move;
    }
    return NOT_A_MOVE;
}

static void write_proof(Text *out, const Puzzle *puzzle, const PuzzleMove *move, Prover *prover)
{
    History history = puzzle->history;
    int mover = history_to_move(&history);
    int winner = move->value.kind == VALUE_WIN ? mover : other_player(mover);
    prover_allow(prover, POSITIONS_FOR_A_LINE);
    Move next = move->move;
    for (int plies_left = move->value.plies - 1; next != NOT_A_MOVE; plies_left--) {
        history_play(&history, next);
        next = plies_left > 0 ? best_move(prover, &history, winner, plies_left) : NOT_A_MOVE;
    }
    write_line(out, NULL, &history, puzzle->history.length);
}

/* The first of the right moves that win soonest, or just the first. */
static const PuzzleMove *best_of(const Puzzle *puzzle)
{
    const PuzzleMove *best = NULL;
    for (const PuzzleMove *move = puzzle->moves; move < puzzle->moves + puzzle->move_count; move++)
        if (move->is_right && (!best || value_compare(move->value, best->value) > 0))
            best = move;
    assert(best);
    return best;
}

static void write_puzzle(Text *out, const Puzzle *puzzle, Prover *prover)
{
    const PuzzleMove *best = best_of(puzzle);
    const PuzzleMove *end = puzzle->moves + puzzle->move_count;
    json_open_object(out, NULL);
    json_int(out, "level", puzzle->level);
    json_int(out, "player", history_to_move(&puzzle->history));
    write_line(out, "line", &puzzle->history, 0);

    json_open_array(out, "right");
    json_string(out, NULL, move_label(best->move).text);
    for (const PuzzleMove *move = puzzle->moves; move < end; move++)
        if (move->is_right && move != best)
            json_string(out, NULL, move_label(move->move).text);
    json_close_array(out);

    json_open_array(out, "proofs");
    for (const PuzzleMove *move = puzzle->moves; move < end; move++)
        if (puzzle_is_a_win(puzzle) ? move == best : !move->is_right)
            write_proof(out, puzzle, move, prover);
    json_close_array(out);

    if (puzzle->proven_to)
        json_int(out, "proven_to", puzzle->proven_to);
    if (!fools_shallow_search(puzzle, prover))
        json_bool(out, "easy", true);
    json_close_object(out);
    text_add_char(out, '\n');
}

bool run_exam(const Request *request, Error *error)
{
    const Options *options = &request->history.options;
    Examiner *examiner =
        examiner_open(request->engine, options, request->depth, (uint64_t)request->seed);
    Prover prover = prover_open(request->engine, options);
    Text line = {0};
    bool ok = true;
    for (int64_t i = 0; ok && i < request->count; i++) {
        const Puzzle *puzzle = examiner_next(examiner);
        if (puzzle)
            write_puzzle(&line, puzzle, &prover);
        ok = game_check(request->engine->game, error) && send_output(&line, error);
        if (!puzzle)
            break;
    }
    text_free(&line);
    prover_close(&prover);
    examiner_close(examiner);
    return ok;
}

#include "search/exam/examiner.h"

#include <stdlib.h>

#include "base/memory.h"
#include "search/exam/merit.h"
#include "search/exam/playout.h"

/* In positions, but for the last. */
typedef struct {
    /* For one puzzle of level 1, by what the best so far lacks. A level adds a quarter. */
    int64_t to_look[LACKS_ESSENTIAL + 1];
    int64_t to_screen;  /* one position */
    int64_t to_prove;   /* one move */
    int plies_from_end; /* beyond the level: how much of each game is looked at */
} Effort;

static const Effort quick_game = {{0, 100000, 400000, 3000000}, 200000, 100000, 20};
static const Effort slow_game = {{0, 1500, 10000, 40000}, 3000, 2000, 2};

enum { ENDINGS_A_GAME = 6, SHORTEST_LINE = 2 };

struct Examiner {
    Prover prover;
    const Effort *effort;
    Random random;
    Coverage coverage;
    Index used; /* the keys of the puzzles so far */
    History game;
    Puzzle trial, best;
    int best_merit; /* 0 until there is a best */
    int64_t spent_before;
};

Examiner *examiner_open(const Engine *engine, const Options *options, int level, uint64_t seed)
{
    Examiner *examiner = allocate(1, sizeof *examiner);
    examiner->prover = prover_open(engine, options);
    examiner->effort = engine->is_slow ? &slow_game : &quick_game;
    examiner->random.state = scramble(scramble(seed) + (uint64_t)level);
    examiner->game = history_start(engine->game, options);
    examiner->trial.level = level;
    return examiner;
}

void examiner_close(Examiner *examiner)
{
    prover_close(&examiner->prover);
    coverage_free(&examiner->coverage);
    index_free(&examiner->used);
    free(examiner);
}

static uint64_t key_of(const Engine *engine, const History *history)
{
    if (engine->exam)
        return engine->exam->key(&history->position);
    Text state = {0};
    history->game->write_state(history, &state);
    uint64_t key = hash_string(text_string(&state));
    text_free(&state);
    return key;
}

static bool is_done(const Examiner *examiner)
{
    int64_t spent = examiner->prover.budget.spent - examiner->spent_before;
    int level = examiner->trial.level;
    Lack lack =
        merit_lack(examiner->best_merit, examiner->prover.engine, &examiner->coverage, level);
    return spent >= examiner->effort->to_look[lack] * (level + 3) / 4;
}

/* The cheap tests come first, and the proof last. */
static void consider_trial(Examiner *examiner)
{
    Puzzle *trial = &examiner->trial;
    Prover *prover = &examiner->prover;
    const Coverage *coverage = &examiner->coverage;
    int to_beat = examiner->best_merit;
    prover_allow(prover, examiner->effort->to_screen);
    if (merit_ceiling(coverage, trial->level, history_to_move(&trial->history)) <= to_beat ||
        !puzzle_screen(trial, prover) ||
        index_count_of(&examiner->used, key_of(prover->engine, &trial->history)) > 0 ||
        merit_of(trial, prover, coverage, to_beat) <= to_beat ||
        !puzzle_prove(trial, prover, examiner->effort->to_prove))
        return;
    int merit = merit_of(trial, prover, coverage, to_beat);
    if (merit > to_beat) {
        examiner->best = *trial;
        examiner->best_merit = merit;
    }
}

/* Every move that could have been played here: it often takes a blunder to make a puzzle. */
static void consider_each_move(Examiner *examiner)
{
    History *history = &examiner->trial.history;
    Position before = history->position;
    MoveList moves;
    history_legal(history, &moves);
    int first = random_below(&examiner->random, moves.count);
    for (int i = 0; i < moves.count && !is_done(examiner); i++) {
        prover_play(&examiner->prover, history, moves.moves[(first + i) % moves.count]);
        consider_trial(examiner);
        history_undo(history, &before);
    }
}

/* Plays the game anew from that ply on, and goes back through its ending. */
static void consider_ending(Examiner *examiner, int from_ply)
{
    History *game = &examiner->game;
    history_rewind(game, from_ply);
    play_to_the_end(&examiner->prover, &examiner->random, game);
    examiner->prover.budget.spent++; /* even rules that fail at once must use the budget up */

    int earliest = game->length - examiner->trial.level - examiner->effort->plies_from_end;
    examiner->trial.history = *game;
    for (int ply = game->length - 1; ply >= earliest && ply >= from_ply; ply--) {
        if (ply + 1 < SHORTEST_LINE || is_done(examiner))
            return;
        history_rewind(&examiner->trial.history, ply);
        consider_each_move(examiner);
    }
}

/* Most of a long game is far from its end, so one beginning serves for several endings. */
static int ply_to_branch_at(Examiner *examiner, int ending)
{
    int plies = 2 * (examiner->trial.level + examiner->effort->plies_from_end);
    int ply = examiner->game.length - plies - random_below(&examiner->random, plies);
    return ending % ENDINGS_A_GAME == 0 || ply < 0 ? 0 : ply;
}

const Puzzle *examiner_next(Examiner *examiner)
{
    examiner->best_merit = 0;
    examiner->spent_before = examiner->prover.budget.spent;
    for (int ending = 0; !is_done(examiner); ending++)
        consider_ending(examiner, ply_to_branch_at(examiner, ending));
    if (!examiner->best_merit)
        return NULL;
    const Puzzle *best = &examiner->best;
    index_add_to_count(&examiner->used, key_of(examiner->prover.engine, &best->history), 1);
    coverage_add(&examiner->coverage, best);
    return best;
}

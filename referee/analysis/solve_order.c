#include "analysis/solve_order.h"

#include <stdlib.h>

/* The passes for deciding moves keep HEAD_START ahead of the others. */
enum { FIRST_TIME_MS = 25, TIME_GROWTH = 4, HEAD_START = 4 };

typedef enum { GAME_OPEN, GAME_DECIDED, GAME_SOLVED } GameStage;

/* One engine's way back through one game. */
typedef struct {
    PositionKey *keys; /* NULL between games */
    size_t index;
    GameToSolve game;
    int plies; /* that lead to the position in hand */
    bool is_asking;
} GameWalk;

struct SolveOrder {
    SolveGoal goal;
    const Solutions *solutions;
    uint8_t *stages; /* a GameStage for each game */
    SolveCounts counts;
    GameWalk *walks;
    int walk_count;

    GameStage aim;               /* of this pass */
    int passes[GAME_SOLVED + 1]; /* how many are over, for each aim */
    size_t next_game;
    bool is_finished;
};

static bool copy_game(const void *owner, size_t index, GameToSolve *game)
{
    *game = ((const GameToSolve *)owner)[index];
    return true;
}

GameSource game_source_of(const GameToSolve *games, size_t count)
{
    return (GameSource){count, copy_game, games};
}

SolveOrder *solve_order_make(const SolveGoal *goal, const Solutions *solutions, int engines)
{
    SolveOrder *order = allocate(1, sizeof *order);
    *order = (SolveOrder){
        .goal = *goal,
        .solutions = solutions,
        .stages = allocate(goal->games.count + 1, sizeof *order->stages),
        .walks = allocate((size_t)engines, sizeof *order->walks),
        .walk_count = engines,
        .aim = GAME_DECIDED,
    };
    return order;
}

static void walk_free(GameWalk *walk)
{
    free(walk->keys);
    walk->keys = NULL;
}

void solve_order_free(SolveOrder *order)
{
    for (int i = 0; i < order->walk_count; i++)
        walk_free(&order->walks[i]);
    free(order->walks);
    free(order->stages);
    free(order);
}

SolveCounts solve_order_counts(const SolveOrder *order)
{
    return order->counts;
}

static int budget_ms(const SolveOrder *order)
{
    Nanos budget = order->goal.budget;
    return (int)((budget < HOUR ? budget : HOUR) / MILLISECOND);
}

/* For one position, in this pass. */
static int time_ms(const SolveOrder *order)
{
    int time = FIRST_TIME_MS;
    for (int i = 0; i < order->passes[order->aim] && time < budget_ms(order); i++)
        time *= TIME_GROWTH;
    return time < budget_ms(order) ? time : budget_ms(order);
}

static void begin_next_pass(SolveOrder *order)
{
    GameStage last_aim = order->goal.only_deciding ? GAME_DECIDED : GAME_SOLVED;
    order->is_finished = order->aim == last_aim && time_ms(order) == budget_ms(order);
    order->passes[order->aim]++;
    bool is_ahead = order->passes[GAME_DECIDED] - order->passes[GAME_SOLVED] >= HEAD_START;
    order->aim = is_ahead ? last_aim : GAME_DECIDED;
    order->next_game = 0;
}

static void raise_stage(SolveOrder *order, size_t index, GameStage stage)
{
    GameStage before = order->stages[index];
    if (stage <= before)
        return;
    order->counts.decided += before == GAME_OPEN;
    order->counts.solved += stage == GAME_SOLVED;
    order->stages[index] = (uint8_t)stage;
}

static GameStage stage_of(const SolveOrder *order, const GameToSolve *game)
{
    Analysis analysis = analysis_make(&game->history, order->solutions);
    bool is_solved = analysis_unknown_count(&analysis) == 0;
    Decision decision = analysis_decision(&analysis, game->opening, game->winner);
    analysis_free(&analysis);
    if (is_solved)
        return GAME_SOLVED;
    return decision.kind == DECIDED_UNKNOWN ? GAME_OPEN : GAME_DECIDED;
}

static void walk_begin(SolveOrder *order, GameWalk *walk, size_t index)
{
    const GameSource *games = &order->goal.games;
    if (!games->read(games->owner, index, &walk->game)) {
        raise_stage(order, index, GAME_SOLVED);
        return;
    }
    const History *history = &walk->game.history;
    walk->index = index;
    walk->keys = position_keys(history);
    walk->plies = history->length - history_is_over(history);
}

static bool is_being_asked(const SolveOrder *order, PositionKey key)
{
    for (const GameWalk *walk = order->walks; walk < order->walks + order->walk_count; walk++)
        if (walk->is_asking && walk->keys[walk->plies] == key)
            return true;
    return false;
}

/* Goes back to the next position to ask about, if this pass has one. */
static bool walk_on(const SolveOrder *order, GameWalk *walk)
{
    for (; walk->plies >= 0; walk->plies--) {
        PositionKey key = walk->keys[walk->plies];
        Solution solution = solutions_get(order->solutions, key);
        if (solution.value.kind != VALUE_UNKNOWN)
            continue;
        if (solution.tried_ms < time_ms(order) && !is_being_asked(order, key))
            return true;
        if (order->aim == GAME_DECIDED)
            break; /* no earlier move can be named while this one is in doubt */
    }
    return false;
}

/* A pass is over only when its last answer is in, since that may leave work for the next. */
static SolveStep take_game(SolveOrder *order, GameWalk *walk)
{
    while (order->next_game < order->goal.games.count) {
        size_t index = order->next_game++;
        if (order->stages[index] < order->aim) {
            walk_begin(order, walk, index);
            return SOLVE_GO_ON;
        }
    }
    for (int i = 0; i < order->walk_count; i++)
        if (order->walks[i].keys)
            return SOLVE_WAIT;
    begin_next_pass(order);
    return SOLVE_GO_ON;
}

SolveStep solve_order_step(SolveOrder *order, int engine, SolverQuestion *question)
{
    GameWalk *walk = &order->walks[engine];
    walk->is_asking = false;
    if (order->is_finished)
        return SOLVE_FINISHED;
    if (!walk->keys)
        return take_game(order, walk);
    raise_stage(order, walk->index, stage_of(order, &walk->game));
    if (order->stages[walk->index] >= order->aim || !walk_on(order, walk)) {
        walk_free(walk);
        return SOLVE_GO_ON;
    }
    walk->is_asking = true;
    *question =
        (SolverQuestion){walk->keys[walk->plies], &walk->game.history, walk->plies, time_ms(order)};
    return SOLVE_ASK;
}

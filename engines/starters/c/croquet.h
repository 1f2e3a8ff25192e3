#include "message.h" /* paste: message.h */

/* ---- The rules of Arithmetical Croquet ------------------------------------------------------- */
/* A move adds a step of 1 to 8 to your position; the first to land on the goal wins. 10, 20, ...
 * are hoops. A player with no legal step passes, which is the move 0. */

enum { PASS = 0 };

/* A position. next_state returns a new one, so a search has nothing to undo.
 * In each pair, index 0 is player 1's and index 1 is player 2's. */
typedef struct {
    int position[2];
    int exit[2];      /* the step that leaves the hoop; 0 outside a hoop */
    int last_step[2]; /* 0 for a pass, and before the first move */
    bool barred[9];   /* barred[step]: the player to move may not play that step */
    int to_move;      /* 1 or 2 */
    int goal;
} State;

State start_state(const char *message)
{
    State state = {0};
    state.to_move = 1;
    state.goal = number_after(message, "\"goal\":");
    return state;
}

/* 1 or 2, or NOT_OVER. There are no draws. */
int winner(State state)
{
    if (state.position[0] == state.goal)
        return 1;
    return state.position[1] == state.goal ? 2 : NOT_OVER;
}

bool is_legal_step(const State *state, int step)
{
    int me = state->to_move - 1;
    if (state->barred[step] || state->position[me] + step > state->goal)
        return false;
    if (state->exit[me] != 0)
        return step == state->exit[me];
    /* Stop short of the next hoop, land in it, or land as far past it as you began before it. */
    int to_hoop = 10 - state->position[me] % 10;
    return step <= to_hoop || step == 2 * to_hoop;
}

/* The legal steps, or just PASS when there is none. None once the game is over. */
Moves legal_moves(State state)
{
    Moves legal = {0};
    if (winner(state) != NOT_OVER)
        return legal;
    for (int step = 1; step <= 8; step++)
        if (is_legal_step(&state, step))
            legal.moves[legal.count++] = step;
    if (legal.count == 0)
        legal.moves[legal.count++] = PASS;
    return legal;
}

/* Whether the move forbids the opponent that step. */
bool bars(const State *state, int move, int step)
{
    int me = state->to_move - 1;
    int opponent = 1 - me;
    if (move == PASS) /* a pass in a hoop bars the opponent's last step */
        return state->exit[me] != 0 && step == state->last_step[opponent];
    if ((state->position[me] + move) % 10 == 0) /* it lands in a hoop, or on the goal */
        return false;
    int home_stretch = state->goal - 9;
    if (state->position[me] >= home_stretch && state->position[opponent] < home_stretch)
        return false;
    return step == move || step == 9 - move;
}

/* The position after a legal move. */
State next_state(State state, int move)
{
    int me = state.to_move - 1;
    State next = state;
    if (move != PASS) {
        next.position[me] += move;
        bool in_hoop = next.position[me] % 10 == 0 && next.position[me] < state.goal;
        next.exit[me] = in_hoop ? move : 0;
    }
    next.last_step[me] = move;
    for (int step = 1; step <= 8; step++)
        next.barred[step] = bars(&state, move, step);
    next.to_move = 3 - state.to_move;
    return next;
}

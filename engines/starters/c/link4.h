#include "message.h" /* paste: message.h */

/* ---- The rules of link4 ---------------------------------------------------------------------- */
/* Players take turns to drop a piece into a column. Four in a line win. A move is a column,
 * counted from 1 at the left. */

enum { LONGEST_SIDE = 9, DRAW = 0 };

/* A position. next_state returns a new one, so a search has nothing to undo. */
typedef struct {
    int width, height;
    /* board[row][column] is 0, 1 or 2. Row 0 is the top, and column 0 the left. */
    unsigned char board[LONGEST_SIDE][LONGEST_SIDE];
    int to_move; /* 1 or 2 */
    int outcome; /* see winner */
} State;

State start_state(const char *message)
{
    State state = {0};
    state.width = number_after(message, "\"width\":");
    state.height = number_after(message, "\"height\":");
    state.to_move = 1;
    state.outcome = NOT_OVER;
    return state;
}

/* 1 or 2, DRAW, or NOT_OVER. */
int winner(State state)
{
    return state.outcome;
}

/* The columns that are not full. None once the game is over. */
Moves legal_moves(State state)
{
    Moves legal = {0};
    for (int column = 0; column < state.width; column++)
        if (state.outcome == NOT_OVER && state.board[0][column] == 0)
            legal.moves[legal.count++] = column + 1;
    return legal;
}

/* How many of the same player's pieces follow that cell in one direction. */
int count_alike(const State *state, int row, int column, int down, int right)
{
    int count = 0;
    int r = row + down;
    int c = column + right;
    while (r >= 0 && r < state->height && c >= 0 && c < state->width &&
           state->board[r][c] == state->board[row][column]) {
        count++;
        r += down;
        c += right;
    }
    return count;
}

/* Whether the piece in that cell is one of four in a line. */
bool is_in_four(const State *state, int row, int column)
{
    const int down[] = {0, 1, 1, 1};
    const int right[] = {1, 0, 1, -1};
    for (int i = 0; i < 4; i++) {
        int ahead = count_alike(state, row, column, down[i], right[i]);
        int behind = count_alike(state, row, column, -down[i], -right[i]);
        if (behind + 1 + ahead >= 4)
            return true;
    }
    return false;
}

/* The position after a legal move. */
State next_state(State state, int move)
{
    int column = move - 1;
    int row = state.height - 1;
    while (row > 0 && state.board[row][column] != 0)
        row--;
    state.board[row][column] = (unsigned char)state.to_move;
    if (is_in_four(&state, row, column))
        state.outcome = state.to_move;
    else if (legal_moves(state).count == 0)
        state.outcome = DRAW;
    state.to_move = 3 - state.to_move;
    return state;
}

/* A link4 engine. It plays at random: make it play well by changing choose_move.
 *
 * Build it: cc -O2 -o engine engine.c
 * Test it:  python tester.py ./engine
 * Or:       referee check link4 engine.c
 */
#include "link4.h" /* paste: link4.h */

/* ---- Your part ------------------------------------------------------------------------------- */

/* Returns one of legal.moves, in less than time_ms milliseconds.
 * You are player state.to_move. To look ahead, call legal_moves, next_state and winner.
 * If the game has a bank of time, time_ms is this move's share: see time_for_move.
 * To debug, use fprintf(stderr, ...): stdout is for the referee. */
int choose_move(State state, Moves legal, int time_ms)
{
    (void)state;
    (void)time_ms;
    // NOLINTNEXTLINE(cert-*): rand is random enough here; paste:
    return legal.moves[rand() % legal.count];
}

/* ---- Talking to the referee: nothing below needs to change ----------------------------------- */

/* A bank must last the whole game, so each move gets a share. You may find a better plan. */
int time_for_move(const char *message, int increment_ms)
{
    int most = number_after(message, "\"time_ms\":");
    if (!*text_after(message, "\"bank_ms\":"))
        return most;
    int share = number_after(message, "\"bank_ms\":") / 20 + increment_ms / 2;
    return share < most ? share : most;
}

void answer_turn(const char *message, int increment_ms)
{
    int history[LONGEST_GAME];
    int plies = numbers_after(message, "\"history\":", history, LONGEST_GAME);
    State state = start_state(message);
    for (int i = 0; i < plies; i++)
        state = next_state(state, history[i]);

    Moves legal = {0};
    legal.count = numbers_after(message, "\"legal\":", legal.moves, MOST_MOVES);
    if (legal.count == 0)
        return;
    int choice = choose_move(state, legal, time_for_move(message, increment_ms));
    printf("{\"move\":%d,\"ply\":%d}\n", choice, number_after(message, "\"ply\":"));
}

int main(void)
{
    static char message[65536];
    int increment_ms = 0;
    while (fgets(message, sizeof message, stdin)) {
        if (has_type(message, "\"start\"")) {
            srand((unsigned)number_after(message, "\"seed\":"));
            increment_ms = number_after(message, "\"increment_ms\":");
            printf("{\"ready\":true}\n");
        } else if (has_type(message, "\"turn\"")) {
            answer_turn(message, increment_ms);
        }
        /* Without this, the reply would wait in a buffer and never reach the referee. */
        fflush(stdout);
    }
    return 0;
}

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
 * To debug, use fprintf(stderr, ...): stdout is for the referee. */
int choose_move(State state, Moves legal, int time_ms)
{
    (void)state;
    (void)time_ms;
    // NOLINTNEXTLINE(cert-*): rand is random enough here; paste:
    return legal.moves[rand() % legal.count];
}

/* ---- Talking to the referee: nothing below needs to change ----------------------------------- */

void answer_turn(const char *message)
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
    int choice = choose_move(state, legal, number_after(message, "\"time_ms\":"));
    printf("{\"move\":%d,\"ply\":%d}\n", choice, number_after(message, "\"ply\":"));
}

int main(void)
{
    static char message[65536];
    while (fgets(message, sizeof message, stdin)) {
        if (has_type(message, "\"start\"")) {
            srand((unsigned)number_after(message, "\"seed\":"));
            printf("{\"ready\":true}\n");
        } else if (has_type(message, "\"turn\"")) {
            answer_turn(message);
        }
        /* Without this, the reply would wait in a buffer and never reach the referee. */
        fflush(stdout);
    }
    return 0;
}

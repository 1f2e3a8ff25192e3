/* An engine for link4. It plays at random: make it play well by changing choose_move.
 *
 * Build it: cc -O2 -o engine engine.c
 * Test it:  python tester.py ./engine
 * Or:       referee check link4 engine.c
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MOVES = 1000, LONGEST_MOVE = 16, LONGEST_MESSAGE = 1 << 18 };

typedef struct {
    int count;
    char moves[MOST_MOVES][LONGEST_MOVE + 1]; /* "d3", or a number's digits: "4" */
    bool is_number[MOST_MOVES];
} Moves;

/* ---- Reading JSON ---------------------------------------------------------------------------- */
/* A value is a pointer to where its text begins. */

const char *skip(const char *text, const char *characters)
{
    return text + strspn(text, characters);
}

const char *end_of_string(const char *value)
{
    for (value++; *value && *value != '"'; value++)
        if (value[0] == '\\' && value[1])
            value++;
    return *value ? value + 1 : value;
}

const char *end_of(const char *value)
{
    int depth = 0;
    while (*value && (depth > 0 || !strchr(",:]} ", *value))) {
        depth += (*value == '[' || *value == '{') - (*value == ']' || *value == '}');
        value = *value == '"' ? end_of_string(value) : value + 1;
    }
    return value;
}

/* The item of a list at that index, from 0. It is "" when there is none. */
const char *item(const char *list, int index)
{
    const char *value = skip(*list ? list + 1 : list, " ");
    for (; index > 0; index--)
        value = skip(end_of(value), ",: ");
    return *value == ']' || *value == '}' ? "" : value;
}

/* The value of a key in an object. It is "" when there is none. */
const char *member(const char *object, const char *key)
{
    size_t length = strlen(key);
    for (const char *name = item(object, 0); *name == '"';) {
        const char *value = skip(end_of(name), ": ");
        if (strncmp(name + 1, key, length) == 0 && name[length + 1] == '"')
            return value;
        name = skip(end_of(value), ", ");
    }
    return "";
}

int number(const char *value)
{
    return (int)strtol(value, NULL, 10);
}

/* ---- Your part ------------------------------------------------------------------------------- */

/* Returns one of legal->moves, in less than time_ms milliseconds.
 * `state` is the position as JSON. You are player number(member(state, "to_move")).
 * If the game has a bank of time, time_ms is this move's share: see time_for_move.
 * To debug, use fprintf(stderr, ...): stdout is for the referee. */
const char *choose_move(const char *state, const Moves *legal, int time_ms)
{
    (void)state;
    (void)time_ms;
    // NOLINTNEXTLINE(cert-*): rand is random enough here; paste:
    return legal->moves[rand() % legal->count];
}

/* ---- Talking to the referee: nothing below needs to change ----------------------------------- */

void read_moves(const char *list, Moves *moves)
{
    moves->count = 0;
    for (const char *value = item(list, 0); *value && *value != ']' && moves->count < MOST_MOVES;
         value = skip(end_of(value), ", ")) {
        int quotes = *value == '"';
        int length = (int)(end_of(value) - value) - 2 * quotes;
        snprintf(moves->moves[moves->count], LONGEST_MOVE + 1, "%.*s", length, value + quotes);
        moves->is_number[moves->count++] = !quotes;
    }
}

/* A bank must last the whole game, so each move gets a share. You may find a better plan. */
int time_for_move(const char *message, int increment_ms)
{
    int most = number(member(message, "time_ms"));
    if (!*member(message, "bank_ms"))
        return most;
    int share = number(member(message, "bank_ms")) / 20 + increment_ms / 2;
    return share < most ? share : most;
}

void answer_turn(const char *message, int increment_ms)
{
    static Moves legal;
    static char state[LONGEST_MESSAGE];
    read_moves(member(message, "legal"), &legal);
    if (legal.count == 0)
        return;
    const char *value = member(message, "state");
    snprintf(state, sizeof state, "%.*s", (int)(end_of(value) - value), value);

    const char *choice = choose_move(state, &legal, time_for_move(message, increment_ms));
    const char *quote = "\"";
    for (int i = 0; i < legal.count; i++)
        if (legal.is_number[i] && strcmp(legal.moves[i], choice) == 0)
            quote = "";
    printf("{\"move\":%s%s%s,\"ply\":%d}\n", quote, choice, quote, number(member(message, "ply")));
}

bool has_type(const char *message, const char *type)
{
    return strncmp(member(message, "type"), type, strlen(type)) == 0;
}

int main(void)
{
    static char message[LONGEST_MESSAGE];
    int increment_ms = 0;
    while (fgets(message, sizeof message, stdin)) {
        if (has_type(message, "\"start\"")) {
            srand((unsigned)number(member(message, "seed")));
            increment_ms = number(member(message, "increment_ms"));
            printf("{\"ready\":true}\n");
        } else if (has_type(message, "\"turn\"")) {
            answer_turn(message, increment_ms);
        }
        /* Without this, the reply would wait in a buffer and never reach the referee. */
        fflush(stdout);
    }
    return 0;
}

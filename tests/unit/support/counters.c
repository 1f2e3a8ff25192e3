#include "counters.h"

typedef struct {
    int pile, taken[2], to_move;
} Counters;

static int size_of(Move move)
{
    return move_is_number(move) ? move : move == move_named("one") ? 1 : 2;
}

static Counters counters_of(const History *history)
{
    Counters counters = {.pile = history->options.values[0], .to_move = 1};
    for (int i = 0; i < history->length; i++) {
        counters.pile -= size_of(history->moves[i]);
        counters.taken[counters.to_move - 1] += size_of(history->moves[i]);
        if (counters.pile % 3 != 0)
            counters.to_move = other_player(counters.to_move);
    }
    return counters;
}

static bool check_options(const Game *game, const Options *options, Error *error)
{
    (void)game, (void)options, (void)error;
    return true;
}

static void legal_moves(const History *history, MoveList *legal)
{
    const Move all[] = {move_named("one"), move_named("two"), 10};
    legal->count = 0;
    for (int i = 0; i < 3; i++)
        if (size_of(all[i]) <= counters_of(history).pile)
            legal->moves[legal->count++] = all[i];
}

static int to_move(const History *history)
{
    return counters_of(history).to_move;
}

static int outcome(const History *history)
{
    Counters counters = counters_of(history);
    if (counters.pile > 0)
        return OUTCOME_OPEN;
    int lead = counters.taken[0] - counters.taken[1];
    return lead > 0 ? 1 : lead < 0 ? 2 : OUTCOME_DRAW;
}

static void explain_illegal(const History *history, const char *move, Text *out)
{
    text_format(out, "you cannot take %s of %d", move, counters_of(history).pile);
}

static void write_state(const History *history, Text *out)
{
    text_format(out, "{\"pile\":%d,\"to_move\":%d}", counters_of(history).pile, to_move(history));
}

static void draw(const History *history, Text *out)
{
    text_format(out, "%d left\n", counters_of(history).pile);
}

const Game counters_game = {
    .name = "counters",
    .title = "Counters",
    .move_noun = "move",
    .option_count = 1,
    .options = {{"pile", 11, 1, 20}},
    .check_options = check_options,
    .legal_moves = legal_moves,
    .to_move = to_move,
    .outcome = outcome,
    .explain_illegal = explain_illegal,
    .write_state = write_state,
    .draw = draw,
};

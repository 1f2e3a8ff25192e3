#include "tournament/openings.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/decoder.h"
#include "base/index.h"
#include "base/random.h"

enum {
    SHORTEST_OPENING = 4,
    QUIET_PLIES = 4,
    TRIES_AT_EACH_LENGTH = 8, /* openings grow longer as the short ones are used up */
    TRIES_FOR_A_NEW_ONE = 64, /* a tiny board can run out of them altogether */
    MOST_TRIES = 256,
    MANY_MOVES = 20,
    MOST_NODES = 300,
};

/* False also when `nodes_left` runs out, so that a wide game costs no more than a narrow one. */
static bool can_force_win(History *history, int player, int plies, int *nodes_left)
{
    int outcome = history_outcome(history);
    if (outcome != OUTCOME_OPEN || plies == 0 || --*nodes_left < 0)
        return outcome == player;
    bool is_own_turn = history_to_move(history) == player;
    Position position = history->position;
    MoveList legal;
    history_legal(history, &legal);
    for (int i = 0; i < legal.count; i++) {
        history_play(history, legal.moves[i]);
        bool can_win = can_force_win(history, player, plies - 1, nodes_left);
        history_undo(history, &position);
        if (can_win == is_own_turn)
            return is_own_turn;
    }
    return !is_own_turn;
}

bool has_forced_win(History *history, int plies)
{
    /* A game in C has few moves, and stored openings depend on its whole search. */
    int most_nodes = history->game->play ? INT_MAX : MOST_NODES;
    return can_force_win(history, 1, plies, &(int){most_nodes}) ||
           can_force_win(history, 2, plies, &(int){most_nodes});
}

static bool is_quiet(History *history)
{
    MoveList legal;
    history_legal(history, &legal);
    return !has_forced_win(history, legal.count > MANY_MOVES ? QUIET_PLIES / 2 : QUIET_PLIES);
}

static uint64_t position_key(const History *history)
{
    if (history->game->play)
        return hash_bytes(0, &history->position, sizeof history->position);
    Text state = {0};
    history->game->write_state(history, &state);
    uint64_t key = hash_string(text_string(&state));
    text_free(&state);
    return key;
}

static History seeded_opening(const Settings *settings, size_t round, const Index *used)
{
    Random random = {scramble((uint64_t)settings->seed) + scramble(round)};
    History history = history_start(settings->game, &settings->options);
    for (int tries = 0; round > 1 && tries < MOST_TRIES; tries++) {
        bool must_be_new = tries < TRIES_FOR_A_NEW_ONE;
        int extra = must_be_new ? tries / TRIES_AT_EACH_LENGTH : 0;
        history_play_at_random(&history, &random, SHORTEST_OPENING + extra);
        if (!history_is_over(&history) &&
            !(must_be_new && index_find(used, position_key(&history), NULL)) && is_quiet(&history))
            break;
        history_rewind(&history, 0);
    }
    return history;
}

/* A very short game has no quiet line of the usual length. */
static History secret_opening(const Settings *settings, size_t round, const Index *used)
{
    History history = seeded_opening(settings, round + 1, used);
    Random random = {scramble((uint64_t)settings->seed) + scramble(round)};
    for (int tries = 0; history.length == 0 && tries < MOST_TRIES; tries++) {
        history_play_at_random(&history, &random, 1 + random_below(&random, SHORTEST_OPENING - 1));
        if (history_is_over(&history) || (tries < TRIES_FOR_A_NEW_ONE && !is_quiet(&history)))
            history_rewind(&history, 0);
    }
    return history;
}

static void add_opening(Strings *openings, const History *history)
{
    Text line = {0};
    history_write(history, &line);
    strings_add_owned(openings, text_take(&line));
}

void openings_extend(const Settings *settings, Strings *openings, size_t count, OpeningRule rule)
{
    Index used = {0};
    for (size_t i = 0; i < count && openings->count < count; i++) {
        History history = history_start(settings->game, &settings->options);
        Error ignored;
        if (i < openings->count) {
            history_parse(&history, openings->items[i], &ignored);
        } else {
            history = rule == NEVER_FROM_START ? secret_opening(settings, i + 1, &used)
                                               : seeded_opening(settings, i + 1, &used);
            add_opening(openings, &history);
        }
        index_set(&used, position_key(&history), 0);
    }
    index_free(&used);
}

bool opening_read(const Settings *settings, const char *text, History *history, Error *error)
{
    *history = history_start(settings->game, &settings->options);
    if (!history_parse(history, text, error))
        return false;
    return !history_is_over(history) ||
           fail_usage(error, "the game is over after it. Shorten the line");
}

/* A spreadsheet saves a column of openings with quotes, or with empty cells after them. */
static void blank_all_but_moves(char *row)
{
    row[strcspn(row, "#")] = '\0';
    for (; *row; row++)
        if (*row == '"' || *row == ';')
            *row = ' ';
}

static bool take_row(const Settings *settings, char *row, Strings *openings, Error *error)
{
    blank_all_but_moves(row);
    char *dash = row + strspn(row, " \t");
    bool is_initial_position = *dash == '-' && dash[1 + strspn(dash + 1, " \t,")] == '\0';
    History history;
    if (!opening_read(settings, is_initial_position ? "" : row, &history, error))
        return false;
    if (history.length > 0 || is_initial_position)
        add_opening(openings, &history);
    return true;
}

bool openings_parse(const Settings *settings, const char *bytes, size_t length, Strings *openings,
                    Error *error)
{
    Text text = {0};
    text_add_decoded(&text, bytes, length);
    bool is_fine = strlen(text_string(&text)) == text.length ||
                   fail_usage(error, "it is not a text file. Save it as plain text");
    char *rest = text.data;
    for (size_t number = 1; is_fine && rest; number++)
        is_fine = take_row(settings, strsep(&rest, "\n"), openings, error) ||
                  fail_within(error, "line %zu", number);
    text_free(&text);
    if (is_fine && openings->count == 0)
        return fail_usage(error, "it holds no opening. Write one on each line%s",
                          settings->game->has_digit_moves ? ", such as 3341" : "");
    return is_fine;
}

#include "tournament/openings.h"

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
};

static bool can_force_win(const Game *game, const Position *position, int player, int plies)
{
    int outcome = game->outcome(position);
    if (outcome != OUTCOME_OPEN || plies == 0)
        return outcome == player;
    bool is_own_turn = game->to_move(position) == player;
    MoveList legal = game->legal_moves(position);
    for (int i = 0; i < legal.count; i++) {
        Position next = *position;
        game->play(&next, legal.moves[i]);
        if (can_force_win(game, &next, player, plies - 1) == is_own_turn)
            return is_own_turn;
    }
    return !is_own_turn;
}

bool has_forced_win(const Game *game, const Position *position, int plies)
{
    return can_force_win(game, position, 1, plies) || can_force_win(game, position, 2, plies);
}

static uint64_t position_key(const History *history)
{
    return hash_bytes(0, &history->position, sizeof history->position);
}

static void play_at_random(History *history, Random *random, int plies)
{
    while (history->length < plies && !history_is_over(history)) {
        MoveList legal = history->game->legal_moves(&history->position);
        history_play(history, legal.moves[random_below(random, legal.count)]);
    }
}

static History seeded_opening(const Settings *settings, size_t round, const Index *used)
{
    Random random = {scramble((uint64_t)settings->seed) + scramble(round)};
    History history = history_start(settings->game, &settings->options);
    for (int tries = 0; round > 1 && tries < MOST_TRIES; tries++) {
        bool must_be_new = tries < TRIES_FOR_A_NEW_ONE;
        int extra = must_be_new ? tries / TRIES_AT_EACH_LENGTH : 0;
        play_at_random(&history, &random, SHORTEST_OPENING + extra);
        if (!history_is_over(&history) &&
            !(must_be_new && index_find(used, position_key(&history), NULL)) &&
            !has_forced_win(history.game, &history.position, QUIET_PLIES))
            break;
        history_rewind(&history, 0);
    }
    return history;
}

static void add_opening(Strings *openings, const History *history)
{
    Text digits = {0};
    history_write(history, &digits);
    strings_add_owned(openings, text_take(&digits));
}

void openings_extend(const Settings *settings, Strings *openings, size_t count)
{
    Index used = {0};
    for (size_t i = 0; i < count && openings->count < count; i++) {
        History history = history_start(settings->game, &settings->options);
        Error ignored;
        if (i < openings->count) {
            history_parse(&history, openings->items[i], &ignored);
        } else {
            history = seeded_opening(settings, i + 1, &used);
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
        return fail_usage(error, "it holds no opening. Write one on each line, such as 3341");
    return is_fine;
}

#include "rules/history.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "base/unicode.h"

enum { NO_BREAK_SPACE = 0xA0, BYTE_ORDER_MARK = 0xFEFF };

History history_start(const Game *game, const Options *options)
{
    return (History){.game = game, .options = *options, .position = game->start(options)};
}

void history_play(History *history, Move move)
{
    assert(history->length < MAX_PLIES);
    assert(move >= 0 && move < MAX_MOVES);
    history->game->play(&history->position, move);
    history->moves[history->length++] = (uint8_t)move;
}

bool history_allows(const History *history, Move move)
{
    MoveList legal = history->game->legal_moves(&history->position);
    return move_list_has(&legal, move);
}

bool history_try(History *history, Move move, Error *error)
{
    if (history_is_over(history))
        return fail_usage(error, "the game is already over");
    if (history_allows(history, move)) {
        history_play(history, move);
        return true;
    }
    Text rule = {0};
    history->game->explain_illegal(&history->position, move, &rule);
    error_set(error, STATUS_USAGE, "%s", text_string(&rule));
    text_free(&rule);
    return false;
}

static bool is_separator(uint32_t character)
{
    return character == ',' || character == NO_BREAK_SPACE || character == BYTE_ORDER_MARK ||
           (character < 0x80 && isspace((int)character));
}

static bool fail_not_a_move(const char *start, const char *end, Error *error)
{
    Text shown = {0};
    text_add_clean_line(&shown, start, (size_t)(end - start));
    error_set(error, STATUS_USAGE, "'%s' is not a move. Write the moves as digits, such as 3341",
              text_string(&shown));
    text_free(&shown);
    return false;
}

bool history_parse(History *history, const char *text, Error *error)
{
    for (const char *end = text + strlen(text); text < end;) {
        const char *start = text;
        uint32_t character = utf8_next(&text, end);
        if (is_separator(character))
            continue;
        if (character < '0' || character > '9')
            return fail_not_a_move(start, text, error);
        if (!history_try(history, (Move)character - '0', error))
            return fail_within(error, "ply %d", history->length + 1);
    }
    return true;
}

void history_rewind(History *history, int length)
{
    assert(length >= 0 && length <= history->length);
    history->position = history->game->start(&history->options);
    history->length = length;
    for (int i = 0; i < length; i++)
        history->game->play(&history->position, history->moves[i]);
}

bool history_is_over(const History *history)
{
    return history->game->outcome(&history->position) != OUTCOME_OPEN;
}

void history_write(const History *history, Text *out)
{
    for (int i = 0; i < history->length; i++)
        text_add_char(out, (char)('0' + history->moves[i]));
}

#include "rules/history.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"

enum { NO_BREAK_SPACE = 0xA0, BYTE_ORDER_MARK = 0xFEFF };

Line line_start(const Game *game, const Options *options)
{
    return (Line){.game = game, .options = *options, .position = game->start(options)};
}

void line_play(Line *line, Move move)
{
    line->game->play(&line->position, move);
    line->moves[line->length++] = (uint8_t)move;
}

bool line_try(Line *line, Move move, Error *error)
{
    MoveList legal = line->game->legal_moves(&line->position);
    if (legal.count == 0)
        return fail_usage(error, "the game is already over");
    if (move_list_has(&legal, move)) {
        line_play(line, move);
        return true;
    }
    Text rule = {0};
    line->game->explain_illegal(&line->position, move, &rule);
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

bool line_parse(Line *line, const char *text, Error *error)
{
    for (const char *end = text + strlen(text); text < end;) {
        const char *start = text;
        uint32_t character = utf8_next(&text, end);
        if (is_separator(character))
            continue;
        if (character < '0' || character > '9')
            return fail_not_a_move(start, text, error);
        if (!line_try(line, (Move)character - '0', error))
            return fail_within(error, "ply %d", line->length + 1);
    }
    return true;
}

void line_rewind(Line *line, int length)
{
    line->position = line->game->start(&line->options);
    line->length = length;
    for (int i = 0; i < length; i++)
        line->game->play(&line->position, line->moves[i]);
}

bool line_is_over(const Line *line)
{
    return line->game->outcome(&line->position) != OUTCOME_OPEN;
}

void line_write(const Line *line, Text *out)
{
    for (int i = 0; i < line->length; i++)
        text_add_char(out, (char)('0' + line->moves[i]));
}

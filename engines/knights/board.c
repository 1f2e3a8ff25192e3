#include "knights/board.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"

static bool reject_character(char character, int row, Error *error)
{
    static const char advice[] = "Use W and B for knights, . for a free square and / between rows";
    if (isprint((unsigned char)character))
        return fail_usage(error, "row %d has '%c'. %s", row, character, advice);
    return fail_usage(error, "row %d has a character that is not plain ASCII. %s", row, advice);
}

/* Pushes the rows so far up a rank, and reads a new rank 1 under them. */
static bool add_row(const char *row, size_t length, PuzzleShape *shape, Board *board, Error *error)
{
    int number = shape->height + 1;
    int width = 0;
    *board = (Board){board->white << MAX_SIDE, board->black << MAX_SIDE};
    for (size_t i = 0; i < length; i++) {
        int mark = toupper((unsigned char)row[i]);
        if (isspace(mark))
            continue;
        if (mark != 'W' && mark != 'B' && mark != '.')
            return reject_character(row[i], number, error);
        if (width == MAX_SIDE)
            return fail_usage(error, "row %d is too long. A board is at most 8x8", number);
        if (mark != '.')
            *(mark == 'W' ? &board->white : &board->black) |= only_square(width);
        width++;
    }
    if (width == 0)
        return fail_usage(error, "row %d is empty. A board looks like W.W/.../B.B", number);
    if (number > MAX_SIDE)
        return fail_usage(error, "there are too many rows. A board is at most 8x8");
    if (number > 1 && width != shape->width)
        return fail_usage(error, "row %d has %d square%s, but row 1 has %d. Give rows one length",
                          number, width, plural(width), shape->width);
    *shape = (PuzzleShape){width, number};
    return true;
}

bool board_parse(const char *text, PuzzleShape *shape, Board *board, Error *error)
{
    *shape = (PuzzleShape){0};
    *board = (Board){0};
    for (;;) {
        size_t length = strcspn(text, "/");
        if (!add_row(text, length, shape, board, error))
            return false;
        if (text[length] == '\0')
            return true;
        text += length + 1;
    }
}

char board_mark(Board board, int file, int rank)
{
    Squares square = only_square(MAX_SIDE * rank + file);
    if (board.white & square)
        return 'W';
    return board.black & square ? 'B' : '.';
}

void board_write(PuzzleShape shape, Board board, const char *separator, Text *out)
{
    for (int rank = shape.height - 1; rank >= 0; rank--) {
        for (int file = 0; file < shape.width; file++)
            text_add_char(out, board_mark(board, file, rank));
        if (rank > 0)
            text_add(out, separator);
    }
}

Squares jumps_from(PuzzleShape shape, int square)
{
    static const int steps[][2] = {{1, 2},   {2, 1},   {2, -1}, {1, -2},
                                   {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
    Squares landings = 0;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        int file = square % MAX_SIDE + steps[i][0];
        int rank = square / MAX_SIDE + steps[i][1];
        if (file >= 0 && file < shape.width && rank >= 0 && rank < shape.height)
            landings |= only_square(MAX_SIDE * rank + file);
    }
    return landings;
}

Jump jump_between(Board before, Board after)
{
    return (Jump){
        .from = first_square(board_occupied(before) & ~board_occupied(after)),
        .to = first_square(board_occupied(after) & ~board_occupied(before)),
    };
}

void jump_write(Jump jump, Text *out)
{
    text_format(out, "%c%d-%c%d", 'a' + jump.from % MAX_SIDE, 1 + jump.from / MAX_SIDE,
                'a' + jump.to % MAX_SIDE, 1 + jump.to / MAX_SIDE);
}

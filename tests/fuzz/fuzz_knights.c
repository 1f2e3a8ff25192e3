/* A board of the knights puzzle: what is taken fits its shape, and is written as it was typed. */
#include <ctype.h>

#include "fuzz.h"
#include "knights/board.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = argument_of(data, size);
    PuzzleShape shape;
    Board board;
    Error error = {0};
    if (board_parse(text, &shape, &board, &error)) {
        MUST(shape.width >= 1 && shape.width <= 8 && shape.height >= 1 && shape.height <= 8);
        Text typed = {0};
        Text written = {0};
        int knights = 0;
        for (const char *at = text; *at; at++) {
            if (!isspace((unsigned char)*at))
                text_add_char(&typed, (char)toupper((unsigned char)*at));
            knights += isalpha((unsigned char)*at) != 0;
        }
        board_write(shape, board, "/", &written);
        MUST(string_equal(typed.data, written.data));
        MUST(count_squares(board.white) + count_squares(board.black) == knights);
        text_free(&written);
        text_free(&typed);
    } else {
        MUST(says_why(&error) && is_harmless_line(error.message));
    }
    free(text);
    return 0;
}

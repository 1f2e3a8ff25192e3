/* A board of the knights puzzle. Square 8 * rank + file is that bit of a mask, and a1 is bit 0. */
#pragma once

#include "base/text.h"

enum { MAX_SIDE = 8, SQUARE_COUNT = MAX_SIDE * MAX_SIDE };

typedef uint64_t Squares;

typedef struct {
    int width, height;
} PuzzleShape;

typedef struct {
    Squares white, black;
} Board;

typedef struct {
    int from, to;
} Jump;

/* Reads "W.W/.../B.B". */
bool board_parse(const char *text, PuzzleShape *shape, Board *board, Error *error);

/* Adds "W.W/.../B.B", with `separator` in place of the slash. */
void board_write(PuzzleShape shape, Board board, const char *separator, Text *out);

/* 'W', 'B' or '.'. */
char board_mark(Board board, int file, int rank);

/* Where a knight on `square` could land if the board were empty. */
Squares jumps_from(PuzzleShape shape, int square);

/* The boards must be one jump apart. */
Jump jump_between(Board before, Board after);

/* Adds "a3-b1". */
void jump_write(Jump jump, Text *out);

static inline Squares only_square(int square)
{
    return (Squares)1 << square;
}

static inline int first_square(Squares squares)
{
    return __builtin_ctzll(squares);
}

static inline int count_squares(Squares squares)
{
    return __builtin_popcountll(squares);
}

static inline Squares board_occupied(Board board)
{
    return board.white | board.black;
}

static inline bool board_equal(Board a, Board b)
{
    return a.white == b.white && a.black == b.black;
}

static inline Board board_after(Board board, Jump jump)
{
    Squares *colour = board.white & only_square(jump.from) ? &board.white : &board.black;
    *colour ^= only_square(jump.from) | only_square(jump.to);
    return board;
}

/* Bitboard arithmetic: each operation looks at every cell of the board at once. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Inlined without fail, so that a constant Shape turns into constant shifts and masks. */
#define INLINE static inline __attribute__((always_inline))

/* A set of cells, laid out as in rules/link4.h: column by column, a spare bit on top of each. */
typedef uint64_t Cells;

enum { WIDEST_BOARD = 9 };
typedef enum { ACROSS, RISING, FALLING, UPRIGHT, DIRECTIONS } Direction;

typedef struct {
    int width, height;
    Cells bottom, all;
    Cells even_rows; /* the top row, and every second row below it */
} Shape;

INLINE Shape shape_of(int width, int height)
{
    Cells column = ((Cells)1 << height) - 1;
    Cells bottom = (UINT64_MAX >> (64 - width * (height + 1))) / (2 * column + 1);
    return (Shape){width, height, bottom, bottom * column, bottom * (0x155U >> (9 - height))};
}

/* How many bits apart two neighbours in a line are. */
INLINE int stride(Shape shape, Direction direction)
{
    const int strides[] = {shape.height + 1, shape.height + 2, shape.height, 1};
    return strides[direction];
}

INLINE int smaller(int a, int b)
{
    return a < b ? a : b;
}

INLINE int larger(int a, int b)
{
    return a > b ? a : b;
}

INLINE int count_of(Cells cells)
{
    return __builtin_popcountll(cells);
}

INLINE Cells first_of(Cells cells)
{
    return cells & -cells;
}

INLINE bool several(Cells cells)
{
    return (cells & (cells - 1)) != 0;
}

INLINE Cells column_cells(Shape shape, int column)
{
    return (((Cells)1 << shape.height) - 1) << column * (shape.height + 1);
}

INLINE int column_of(Shape shape, Cells cell)
{
    return __builtin_ctzll(cell) / (shape.height + 1);
}

/* The lowest empty cell of each column. */
INLINE Cells playable(Shape shape, Cells filled)
{
    return (filled + shape.bottom) & shape.all;
}

/* The cells that have one of `cells` somewhere below them. */
INLINE Cells above(Shape shape, Cells cells)
{
    Cells capped = cells | shape.bottom << shape.height;
    return shape.all & ~(capped ^ (capped - shape.bottom));
}

/* The first cell of each line of four that lies wholly in `cells`. */
INLINE Cells line_starts(Cells cells, int step)
{
    Cells pairs = cells & cells >> step;
    return pairs & pairs >> 2 * step;
}

/* All four cells of the lines that begin at `starts`. */
INLINE Cells line_cells(Cells starts, int step)
{
    Cells pairs = starts | starts << step;
    return pairs | pairs << 2 * step;
}

INLINE bool holds_line(Shape shape, Cells cells)
{
    Cells starts = 0;
    for (Direction direction = 0; direction < DIRECTIONS; direction++)
        starts |= line_starts(cells, stride(shape, direction));
    return starts != 0;
}

/* A threat is an empty cell that would complete a line. */
INLINE Cells threats_of(Shape shape, Cells pieces, Cells filled)
{
    Cells threats = pieces << 1 & pieces << 2 & pieces << 3;
    for (Direction direction = 0; direction < UPRIGHT; direction++) {
        int step = stride(shape, direction);
        Cells pairs = pieces & pieces << step;
        threats |= pairs << step & (pieces << 3 * step | pieces >> step);
        threats |= pairs >> 2 * step & (pieces >> 3 * step | pieces << step);
    }
    return threats & shape.all & ~filled;
}

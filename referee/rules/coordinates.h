/* How a game's moves name the squares of its picture: "d3", "3.4", "r2c3", "a1-b2", a column, or a
 * cell's index. No game says so. It is found by trial, from the cells that moves change in a few
 * seeded games, once for each game and options. Those games ask the rules, so `game_check`
 * afterwards. If nothing fits, columns get letters, rows get numbers, and no move names a square.
 * Each player may count from their own side, so moves and labels are the mover's unless it says.
 *
 * Rows and columns here are those of the picture, from 0 at the top left. */
#pragma once

#include "rules/cell_grid.h"

enum { MOST_SQUARES = 8, WHOLE_LINE = -1 };

/* A move that names a column has WHOLE_LINE for its row, and the other way about. */
typedef struct {
    int row, column;
} Square;

typedef struct {
    int count;
    Square squares[MOST_SQUARES];
} SquareList;

/* One for each column and each row. A label is empty where moves have no use for one. */
typedef struct {
    Strings columns, rows;
} GridLabels;

/* Makes the trial now, so that none of the others has to. */
void coordinates_find(const History *history);

/* In both, `grid` is the picture of `history`. The squares are in the order that the move names
 * them; "pass" has none. */
SquareList coordinates_squares(const History *history, const CellGrid *grid, Move move);
GridLabels coordinates_labels(const History *history, const CellGrid *grid, int player);
void grid_labels_free(GridLabels *labels);

/* These two are in the manner of json_write.h.
 * For each player, {"columns":["a","b"],"rows":["2","1"]}, with empty lists if there is no picture.
 */
void coordinates_write_labels(Text *out, const char *key, const History *history);
/* For each legal move, in order, the [row, column] of each square that it names. For "a1-b2",
 * "pass" and a move that is a column: [[[1,0],[0,1]], [], [[null,3]]]. */
void coordinates_write_squares(Text *out, const char *key, const History *history);

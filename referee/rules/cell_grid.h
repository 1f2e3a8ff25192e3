/* A position's picture, read into a rectangle of cells. */
#pragma once

#include "base/memory.h"
#include "rules/game.h"

typedef enum { CELL_GAP, CELL_EMPTY, CELL_PLAYER_1, CELL_PLAYER_2, CELL_TEXT } CellKind;

typedef struct {
    CellKind kind;
    char *text; /* of a CELL_TEXT, safe for a terminal; else NULL */
} PictureCell;

typedef struct {
    int rows, columns;  /* 0 with no picture */
    PictureCell *cells; /* in reading order; gaps fill up a short row */
} CellGrid;

CellGrid cell_grid_of(const History *history);
void cell_grid_free(CellGrid *grid);

/* Outside the grid there are gaps. */
const PictureCell *cell_grid_at(const CellGrid *grid, int row, int column);
bool cell_grids_differ_at(const CellGrid *a, const CellGrid *b, int row, int column);

/* Finds which of many boxes are near a place. */
#pragma once

#include "terrain/geometry.h"

struct Grid {
    Area bounds;
    int shift_x, shift_y; /* A cell's sides are these powers of two. */
    int columns, rows;
    guint *starts; /* Of each cell's items, row by row; one more ends the last. */
    guint *items;  /* Indices of boxes, rising within a cell. */
};

/* What lies outside `bounds`, which is not empty, counts as being in the nearest cell. */
Grid *grid_new(Area bounds, int shift_x, int shift_y, const Area *boxes, guint count);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* The columns and rows that `area` touches; at least one of each. */
Area grid_cells(const Grid *grid, Area area);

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

static inline int grid_cell(int offset, int shift, int count)
{
    return CLAMP(offset >> shift, 0, count - 1);
}

/* The columns and rows that `area` touches; at least one of each. */
static inline Area grid_cells(const Grid *grid, Area area)
{
    int x = grid->bounds.left, y = grid->bounds.top;
    return (Area){ grid_cell(area.left - x, grid->shift_x, grid->columns),
                   grid_cell(area.top - y, grid->shift_y, grid->rows),
                   grid_cell(area.right - 1 - x, grid->shift_x, grid->columns) + 1,
                   grid_cell(area.bottom - 1 - y, grid->shift_y, grid->rows) + 1 };
}

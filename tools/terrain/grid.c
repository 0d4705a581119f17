#include "terrain/grid.h"

static int cell_of(int offset, int shift, int count)
{
    return CLAMP(offset >> shift, 0, count - 1);
}

Area grid_cells(const Grid *grid, Area area)
{
    int x = grid->bounds.left, y = grid->bounds.top;
    return (Area){ cell_of(area.left - x, grid->shift_x, grid->columns),
                   cell_of(area.top - y, grid->shift_y, grid->rows),
                   cell_of(area.right - 1 - x, grid->shift_x, grid->columns) + 1,
                   cell_of(area.bottom - 1 - y, grid->shift_y, grid->rows) + 1 };
}

Grid *grid_new(Area bounds, int shift_x, int shift_y, const Area *boxes, guint count)
{
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){ bounds, shift_x, shift_y,
                    .columns = ((bounds.right - bounds.left - 1) >> shift_x) + 1,
                    .rows = ((bounds.bottom - bounds.top - 1) >> shift_y) + 1 };
    int cell_count = grid->columns * grid->rows;
    guint *starts = grid->starts = g_new0(guint, cell_count + 1);
    g_autofree Area *cells = g_new(Area, count);
    for (guint i = 0; i < count; i++) {
        cells[i] = grid_cells(grid, boxes[i]);
        for (int row = cells[i].top; row < cells[i].bottom; row++) {
            for (int column = cells[i].left; column < cells[i].right; column++)
                starts[row * grid->columns + column]++;
        }
    }
    for (int i = 0; i < cell_count; i++)
        starts[i + 1] += starts[i];
    /* Filling each cell from its end leaves `starts` at its start. */
    grid->items = g_new(guint, starts[cell_count]);
    for (guint i = count; i-- > 0;) {
        for (int row = cells[i].top; row < cells[i].bottom; row++) {
            for (int column = cells[i].left; column < cells[i].right; column++)
                grid->items[--starts[row * grid->columns + column]] = i;
        }
    }
    return grid;
}

void grid_free(Grid *grid)
{
    if (!grid)
        return;
    g_free(grid->starts);
    g_free(grid->items);
    g_free(grid);
}

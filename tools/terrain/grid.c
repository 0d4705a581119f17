#include "terrain/grid.h"

Grid *grid_new(Area bounds, int shift_x, int shift_y, const Area *boxes, guint count)
{
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){ bounds, shift_x, shift_y,
                    .columns = ((bounds.right - bounds.left - 1) >> shift_x) + 1,
                    .rows = ((bounds.bottom - bounds.top - 1) >> shift_y) + 1 };
    int cell_count = grid->columns * grid->rows;
    guint *starts = grid->starts = g_new0(guint, cell_count + 1);
    const Grid layout = *grid; /* Which the counts cannot alias. */
    for (guint i = 0; i < count; i++) {
        Area cells = grid_cells(&layout, boxes[i]);
        for (int row = cells.top; row < cells.bottom; row++) {
            for (int column = cells.left; column < cells.right; column++)
                starts[row * layout.columns + column]++;
        }
    }
    for (int i = 0; i < cell_count; i++)
        starts[i + 1] += starts[i];
    /* Filling each cell from its end leaves `starts` at its start. */
    grid->items = g_new(guint, starts[cell_count]);
    for (guint i = count; i-- > 0;) {
        Area cells = grid_cells(&layout, boxes[i]);
        for (int row = cells.top; row < cells.bottom; row++) {
            for (int column = cells.left; column < cells.right; column++)
                grid->items[--starts[row * layout.columns + column]] = i;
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

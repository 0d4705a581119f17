/* Where each of Tiled's four orientations puts things. */
#include "base/error.h"
#include "import/tiled/reader.h"

#include <math.h>

gboolean grid_read(const json_t *document, const char *path, TileGrid *grid, GError **error)
{
    static const char *const names[] = { "orthogonal", "isometric", "staggered", "hexagonal" };
    const char *name = get_text(document, "orientation", names[ORTHOGONAL]);
    const char *order = get_text(document, "renderorder", "");
    *grid = (TileGrid){
        .size = { MAX(get_int(document, "width", 0), 0), MAX(get_int(document, "height", 0), 0) },
        .tile = { get_int(document, "tilewidth", 0), get_int(document, "tileheight", 0) },
        .staggered_axis = !g_str_equal(get_text(document, "staggeraxis", "y"), "x"),
        .staggers_even = g_str_equal(get_text(document, "staggerindex", ""), "even"),
        .draws_towards = { 1, 1 },
    };
    while (!g_str_equal(name, names[grid->orientation])) {
        if (++grid->orientation == G_N_ELEMENTS(names))
            return fail(error, path,
                        "its orientation '%.40s' is unknown; make it orthogonal, isometric, "
                        "staggered or hexagonal",
                        name);
    }
    if (grid->orientation == ORTHOGONAL) {
        grid->draws_towards[0] = g_str_has_prefix(order, "left") ? -1 : 1;
        grid->draws_towards[1] = g_str_has_suffix(order, "up") ? -1 : 1;
    }
    if (grid->orientation == HEXAGONAL)
        grid->hexagon_side = CLAMP(get_int(document, "hexsidelength", 0), 0, IMAGE_MAX_SIDE);
    if (MIN(grid->tile[0], grid->tile[1]) < 1 || MAX(grid->tile[0], grid->tile[1]) > IMAGE_MAX_SIDE)
        return fail(error, path, "its tiles are %d x %d pixels; make them from 1 to %d a side",
                    grid->tile[0], grid->tile[1], IMAGE_MAX_SIDE);
    return TRUE;
}

/* Of staggered grids: a tile's size, made even; and how far apart the lines are that are staggered.
 */
static int even_side(const TileGrid *grid, int axis)
{
    return grid->tile[axis] & ~1;
}

static int line_step(const TileGrid *grid)
{
    return (even_side(grid, grid->staggered_axis) - grid->hexagon_side) / 2 + grid->hexagon_side;
}

static int within_reach(double pixels)
{
    return (int)CLAMP(floor(pixels), -4.0 * TILE_MAP_REACH, 4.0 * TILE_MAP_REACH);
}

PixelBox grid_bounds(const TileGrid *grid)
{
    double size[2];
    for (int axis = 0; axis < 2; axis++) {
        double cells = grid->size[axis];
        if (grid->orientation == ORTHOGONAL)
            size[axis] = cells * grid->tile[axis];
        else if (grid->orientation == ISOMETRIC)
            size[axis] = (cells + grid->size[!axis]) * grid->tile[axis] / 2;
        else if (axis == grid->staggered_axis)
            size[axis] = (cells + 1) * line_step(grid) - grid->hexagon_side;
        else
            size[axis] = (cells + (grid->size[!axis] > 1) / 2.0) * even_side(grid, axis);
    }
    return (PixelBox){ { 0, 0 }, { within_reach(size[0]), within_reach(size[1]) } };
}

void grid_cell_corner(const TileGrid *grid, int x, int y, double bottom_left[2])
{
    const double cell[2] = { x, y };
    int height = grid->tile[1];
    if (grid->orientation == ORTHOGONAL) {
        bottom_left[0] = cell[0] * grid->tile[0];
        bottom_left[1] = cell[1] * height;
    } else if (grid->orientation == ISOMETRIC) {
        bottom_left[0] = floor((cell[0] - y + grid->size[1] - 1) * grid->tile[0] / 2);
        bottom_left[1] = floor((cell[0] + y) * height / 2);
    } else {
        int axis = grid->staggered_axis;
        gboolean is_shifted = ((axis ? y : x) & 1) ^ grid->staggers_even;
        bottom_left[axis] = cell[axis] * line_step(grid);
        bottom_left[!axis] = (cell[!axis] + is_shifted / 2.0) * even_side(grid, !axis);
        height = even_side(grid, 1);
    }
    bottom_left[1] += height;
}

void grid_project(const TileGrid *grid, double point[2])
{
    if (grid->orientation != ISOMETRIC)
        return;
    double x = point[0] / grid->tile[1], y = point[1] / grid->tile[1];
    point[0] = (x - y + grid->size[1]) * grid->tile[0] / 2;
    point[1] = (x + y) * grid->tile[1] / 2;
}

Stamp grid_stamp(const TileGrid *grid, const TileUse *use, const double corner[2],
                 const double size[2])
{
    double scale[2] = { size[0] / use->tile->width, size[1] / use->tile->height };
    if (use->tileset->keeps_aspect)
        scale[0] = scale[1] = MIN(scale[0], scale[1]);
    Stamp stamp = {
        use->tile,
        { corner[0] + use->tileset->offset[0] * scale[0] + size[0] / 2,
          corner[1] + use->tileset->offset[1] * scale[1] - size[1] / 2 },
        { (float)(use->tile->width * scale[0]), (float)(use->tile->height * scale[1]) },
        .flips = { use->flags & GID_FLIP_X, use->flags & GID_FLIP_Y },
    };
    if (grid->orientation == HEXAGONAL) {
        stamp.rotation =
            (use->flags & GID_DIAGONAL ? 60.0F : 0) + (use->flags & GID_THIRD_TURN ? 120.0F : 0);
    } else if (use->flags & GID_DIAGONAL) {
        stamp.rotation = 90;
        stamp.flips[0] = use->flags & GID_FLIP_Y;
        stamp.flips[1] = !(use->flags & GID_FLIP_X);
        /* Its bottom left corner stays where it was. */
        stamp.centre[0] += (size[1] - size[0]) / 2;
        stamp.centre[1] += (size[1] - size[0]) / 2;
    }
    return stamp;
}

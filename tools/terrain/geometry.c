/* What is near, and what is inside. A point is inside if an odd number of segments is above it. */
#include "terrain/grid.h"

#define SIDE_PROBE (1.0 / 64) /* Pixels from a segment to where its side is tested. */

static int floor_of(float value)
{
    int whole = (int)value;
    return whole - (value < (float)whole);
}

Area segment_area(const Segment *s)
{
    return (Area){ floor_of(MIN(s->from.x, s->to.x)), floor_of(MIN(s->from.y, s->to.y)),
                   floor_of(MAX(s->from.x, s->to.x)) + 1, floor_of(MAX(s->from.y, s->to.y)) + 1 };
}

static int compare_indices(const void *a, const void *b)
{
    return (int)*(const guint *)a - (int)*(const guint *)b;
}

void geometry_near(const Geometry *geometry, Area area, GArray *indices)
{
    g_array_set_size(indices, 0);
    if (!area_overlaps(area, geometry->bounds))
        return;
    const Grid *grid = geometry->cells;
    Area cells = grid_cells(grid, area);
    for (int row = cells.top; row < cells.bottom; row++) {
        for (int column = cells.left; column < cells.right; column++) {
            const guint *start = &grid->starts[row * grid->columns + column];
            for (guint i = start[0]; i < start[1]; i++) {
                Area shared = area_intersect(area, geometry->areas[grid->items[i]]);
                Area first = grid_cells(grid, shared); /* Only one cell reports a segment. */
                if (!area_is_empty(shared) && first.left == column && first.top == row)
                    g_array_append_val(indices, grid->items[i]);
            }
        }
    }
    g_array_sort(indices, compare_indices);
}

static double height_at(const Segment *s, double x)
{
    return s->from.y + (x - s->from.x) * (s->to.y - s->from.y) / (s->to.x - s->from.x);
}

static bool contains(const Geometry *geometry, double x, double y)
{
    Area bounds = geometry->bounds;
    if (geometry->open || x < bounds.left || x >= bounds.right || y < bounds.top ||
        y >= bounds.bottom)
        return false;
    const Grid *grid = geometry->columns;
    int whole = (int)floor(x), column = grid_cells(grid, (Area){ whole, 0, whole + 1, 1 }).left;
    bool inside = false;
    for (guint i = grid->starts[column]; i < grid->starts[column + 1]; i++) {
        const Segment *s = &geometry->segments[grid->items[i]];
        inside ^= (s->from.x <= x) != (s->to.x <= x) && height_at(s, x) <= y;
    }
    return inside;
}

bool geometry_contains(const Geometry *geometry, Vec2 point)
{
    return contains(geometry, point.x, point.y);
}

/* Flips the first pixel under the segment in each column from `left` to `right`. */
static void mark_crossings(const Segment *s, int left, int right, Area area, guint8 *mask)
{
    left = MAX(left, -floor_of(0.5F - MIN(s->from.x, s->to.x)));
    right = MIN(right, -floor_of(0.5F - MAX(s->from.x, s->to.x)));
    bool above = MAX(s->from.y, s->to.y) < (float)area.top;
    for (int x = left; x < right; x++) {
        int y = above ? area.top : MAX((int)ceil(height_at(s, x + 0.5) - 0.5), area.top);
        if (y < area.bottom)
            mask[(gsize)(y - area.top) * (area.right - area.left) + x - area.left] ^= 1;
    }
}

static void flip_under(const guint8 *above, guint8 *row, gsize width)
{
    gsize x = 0;
    for (guint64 a, b; x + sizeof a <= width; x += sizeof a) {
        memcpy(&a, above + x, sizeof a);
        memcpy(&b, row + x, sizeof b);
        b ^= a;
        memcpy(row + x, &b, sizeof b);
    }
    for (; x < width; x++)
        row[x] ^= above[x];
}

void geometry_mask(const Geometry *geometry, Area area, guint8 *mask)
{
    gsize width = area.right - area.left, height = area.bottom - area.top;
    memset(mask, 0, width * height);
    if (geometry->open || !area_overlaps(area, geometry->bounds))
        return;
    const Grid *grid = geometry->columns;
    Area cells = grid_cells(grid, area);
    for (int column = cells.left; column < cells.right; column++) {
        int left = grid->bounds.left + (column << grid->shift_x);
        int right = MIN(left + (1 << grid->shift_x), area.right);
        for (guint i = grid->starts[column]; i < grid->starts[column + 1]; i++) {
            if (geometry->areas[grid->items[i]].top < area.bottom)
                mark_crossings(&geometry->segments[grid->items[i]], MAX(left, area.left), right,
                               area, mask);
        }
    }
    for (gsize y = 1; y < height; y++)
        flip_under(mask + (y - 1) * width, mask + y * width, width);
}

bool geometry_outside_is_left(const Geometry *geometry, const Segment *s)
{
    if (geometry->open)
        return !geometry->leftward;
    double dx = s->to.x - s->from.x, dy = s->to.y - s->from.y;
    double scale = SIDE_PROBE / sqrt(dx * dx + dy * dy);
    return !contains(geometry, s->from.x + dx / 2 + dy * scale, s->from.y + dy / 2 - dx * scale);
}

/* Cuts polygons into quads. */
#include "compile/surface/split.h"

/* A strip narrower than this share of a cell stays with its neighbour. */
#define SLIVER 0.25F
/* Rounding must not cost a row of quads. */
#define SLACK 1.002F
/* With fewer cells a side than this, a grid askew to the edges has more border than inside. */
#define LEAST_ASKEW_CELLS 4
#define MAX_CUTS 4096

static float side_length(const Quad *quad, int from, int to)
{
    return vec3_distance(quad->corners[from].position, quad->corners[to].position);
}

static int count_parts(float length, float size)
{
    return (int)CLAMP(ceilf(length / (size * SLACK)), 1, MAX_CUTS);
}

static Quad quad_part(const Quad *quad, Vec2 from, Vec2 to)
{
    Quad part = *quad;
    part.corners[0] = quad_at(quad, from.x, from.y);
    part.corners[1] = quad_at(quad, to.x, from.y);
    part.corners[2] = quad_at(quad, to.x, to.y);
    part.corners[3] = quad_at(quad, from.x, to.y);
    return part;
}

/* Each row gets the columns that its own width needs, so a triangle's tip is not all slivers. */
static void cut_quad(const Quad *quad, float size, GArray *quads)
{
    int rows = count_parts(MAX(side_length(quad, 0, 3), side_length(quad, 1, 2)), size);
    for (int y = 0; y < rows; y++) {
        Quad row = quad_part(quad, (Vec2){ 0, (float)y / (float)rows },
                             (Vec2){ 1, (float)(y + 1) / (float)rows });
        int columns = count_parts(MAX(side_length(&row, 0, 1), side_length(&row, 3, 2)), size);
        for (int x = 0; x < columns; x++) {
            Quad cell = quad_part(&row, (Vec2){ (float)x / (float)columns, 0 },
                                  (Vec2){ (float)(x + 1) / (float)columns, 1 });
            g_array_append_val(quads, cell);
        }
    }
}

static Quad quad_from_corners(const Polygon *polygon, guint first)
{
    Quad quad = { .material = polygon->material,
                  .node = polygon->node,
                  .tag = polygon->tag,
                  .normal = polygon->normal };
    for (guint i = 0; i < 4; i++)
        quad.corners[i] = polygon->corners[(first + MIN(i, polygon->count - 1)) % polygon->count];
    return quad;
}

/* Drops the two middle corners of the quad that starts at `first`. */
static Polygon without_quad(const Polygon *polygon, guint first)
{
    Polygon rest = *polygon;
    rest.count -= 2;
    for (guint i = 0; i < rest.count; i++)
        rest.corners[i] = polygon->corners[(first + 3 + i) % polygon->count];
    return rest;
}

/* Where to start the next quad: a triangle on its shortest side, else so as to leave no sliver. */
static guint best_first_corner(const Polygon *polygon)
{
    guint best = 0;
    float best_score = -INFINITY;
    for (guint first = 0; polygon->count != 4 && first < polygon->count; first++) {
        Quad quad = quad_from_corners(polygon, first);
        float score = -side_length(&quad, 0, 1);
        if (polygon->count > 4) {
            Polygon rest = without_quad(polygon, first);
            score = corners_fatness(quad.corners, 4) * corners_fatness(rest.corners, rest.count);
        }
        if (first == 0 || score > best_score + fabsf(best_score) * (SLACK - 1)) {
            best = first;
            best_score = score;
        }
    }
    return best;
}

static void drop_straight_corners(Polygon *polygon)
{
    for (guint i = 0; polygon->count > 4 && i < polygon->count;) {
        Corner *corners = polygon->corners;
        guint count = polygon->count;
        if (corner_turn(&corners[(i + count - 1) % count], &corners[i], &corners[(i + 1) % count],
                        polygon->normal) < STRAIGHT_TURN / 4)
            memmove(corners + i, corners + i + 1, (--polygon->count - i) * sizeof *corners);
        else
            i++;
    }
}

static void cut_evenly(Polygon polygon, float size, GArray *quads)
{
    drop_straight_corners(&polygon);
    for (;;) {
        guint first = best_first_corner(&polygon);
        Quad quad = quad_from_corners(&polygon, first);
        if (quad_area(&quad) > 0)
            cut_quad(&quad, size, quads);
        if (polygon.count <= 4)
            return;
        polygon = without_quad(&polygon, first);
    }
}

/* The texture's repeat grid on one polygon. Axis 0 is u, and axis 1 is v. */
typedef struct Grid {
    float cell[2];   /* In repeats. */
    float repeat[2]; /* One repeat's length in the world. */
    float size;
} Grid;

typedef struct Range {
    float min, max;
} Range;

#define RANGE_EMPTY ((Range){ INFINITY, -INFINITY })

static Range range_include(Range range, float value)
{
    return (Range){ MIN(range.min, value), MAX(range.max, value) };
}

static float uv_along(const Corner *corner, int axis)
{
    return axis ? corner->uv.y : corner->uv.x;
}

static Range uv_range(const Polygon *polygon, int axis)
{
    Range range = RANGE_EMPTY;
    for (guint i = 0; i < polygon->count; i++)
        range = range_include(range, uv_along(&polygon->corners[i], axis));
    return range;
}

/* The stretch of a row, along `axis`, in which it has its full height. */
static Range full_stretch(const Polygon *row, int axis)
{
    Range height = uv_range(row, !axis);
    float near = (height.max - height.min) / 64;
    Range top = RANGE_EMPTY;
    Range bottom = RANGE_EMPTY;
    for (guint i = 0; i < row->count; i++) {
        const Corner *corner = &row->corners[i];
        if (uv_along(corner, !axis) <= height.min + near)
            top = range_include(top, uv_along(corner, axis));
        if (uv_along(corner, !axis) >= height.max - near)
            bottom = range_include(bottom, uv_along(corner, axis));
    }
    return (Range){ MAX(top.min, bottom.min), MIN(top.max, bottom.max) };
}

/* Appends the strips between those grid lines that lie within `allowed`. */
static void slice(const Polygon *polygon, const Grid *grid, int axis, Range allowed, GArray *strips)
{
    Range whole = uv_range(polygon, axis);
    float cell = grid->cell[axis];
    float near = cell * (SLACK - 1);
    float first = ceilf((MAX(allowed.min, whole.min + SLIVER * cell) - near) / cell);
    float last = floorf((MIN(allowed.max, whole.max - SLIVER * cell) + near) / cell);
    bool fits = (whole.max - whole.min) * grid->repeat[axis] <= grid->size * SLACK;
    int cuts = fits ? 0 : (int)CLAMP(last - first + 1, 0, MAX_CUTS);

    g_autoptr(GArray) rest = g_array_append_vals(polygons_new(), polygon, 1);
    for (int cut = 0; cut < cuts && rest->len == 1; cut++) {
        Polygon part = g_array_index(rest, Polygon, 0);
        float heights[POLYGON_MAX_CORNERS];
        for (guint i = 0; i < part.count; i++)
            heights[i] = uv_along(&part.corners[i], axis) - (first + (float)cut) * cell;
        if (polygon_split_by_heights(&part, heights, near, rest, strips) == SIDE_BOTH)
            g_array_remove_index(rest, 0);
    }
    g_array_append_vals(strips, rest->data, rest->len);
}

/* Slanted ends of rows stay whole: on the grid each would be a triangle and a pentagon. */
static void cut_on_grid(const Polygon *polygon, const Grid *grid, int row_axis, GArray *quads)
{
    g_autoptr(GArray) rows = polygons_new();
    g_autoptr(GArray) cells = polygons_new();
    slice(polygon, grid, !row_axis, uv_range(polygon, !row_axis), rows);
    for (guint i = 0; i < rows->len; i++) {
        const Polygon *row = &g_array_index(rows, Polygon, i);
        g_array_set_size(cells, 0);
        slice(row, grid, row_axis, full_stretch(row, row_axis), cells);
        for (guint j = 0; j < cells->len; j++)
            cut_evenly(g_array_index(cells, Polygon, j), grid->size * (1 + SLIVER), quads);
    }
}

static bool has_edge_along_grid(const Polygon *polygon)
{
    for (guint i = 0; i < polygon->count; i++) {
        Vec2 a = polygon->corners[i].uv;
        Vec2 b = polygon->corners[(i + 1) % polygon->count].uv;
        float du = fabsf(a.x - b.x);
        float dv = fabsf(a.y - b.y);
        if (MIN(du, dv) < MAX(du, dv) / 64)
            return true;
    }
    return false;
}

/* False if the polygon has no grid worth following. */
static bool find_grid(const Polygon *polygon, const Material *material, float size, Grid *grid)
{
    if (!material->image || !isfinite(size))
        return false;
    Vec3 gradient[2];
    polygon_uv_gradients(polygon, gradient);
    float density = vec3_length(vec3_cross(gradient[0], gradient[1]));
    bool tiles = false;
    float fewest_cells = INFINITY;
    grid->size = size;
    for (int axis = 0; axis < 2; axis++) {
        grid->repeat[axis] = vec3_length(gradient[!axis]) / density;
        grid->cell[axis] = exp2f(floorf(log2f(size * SLACK / grid->repeat[axis])));
        if (!isnormal(grid->cell[axis]))
            return false;
        Range range = uv_range(polygon, axis);
        tiles |= material->wrap[axis] != WRAP_CLAMP && (range.max - range.min) * SLACK >= 1;
        fewest_cells = MIN(fewest_cells, (range.max - range.min) / grid->cell[axis]);
    }
    return tiles && (fewest_cells >= LEAST_ASKEW_CELLS || has_edge_along_grid(polygon));
}

static bool is_rectangle_on_grid(const Polygon *polygon)
{
    Range whole = uv_range(polygon, 0);
    Range full = full_stretch(polygon, 0);
    return (full.max - full.min) * SLACK >= whole.max - whole.min;
}

void polygon_cut(const Polygon *polygon, const Material *material, float size, GArray *quads)
{
    Grid grid;
    if (!find_grid(polygon, material, size, &grid)) {
        cut_evenly(*polygon, size, quads);
        return;
    }
    guint start = quads->len;
    cut_on_grid(polygon, &grid, 0, quads);
    if (is_rectangle_on_grid(polygon))
        return;
    g_autoptr(GArray) by_columns = quads_new();
    cut_on_grid(polygon, &grid, 1, by_columns);
    if (by_columns->len < quads->len - start)
        g_array_append_vals(g_array_set_size(quads, start), by_columns->data, by_columns->len);
}

GArray *surface_cut(const GArray *polygons, const GArray *materials, float size)
{
    GArray *quads = quads_new();
    for (guint i = 0; i < polygons->len; i++) {
        const Polygon *polygon = &g_array_index(polygons, Polygon, i);
        polygon_cut(polygon, &g_array_index(materials, Material, polygon->material), size, quads);
    }
    return quads;
}

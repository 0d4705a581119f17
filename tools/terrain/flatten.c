/* From points and handles to segments. An edge's segments depend on that edge alone. */
#include "terrain/grid.h"

#define CURVE_TOLERANCE 0.15 /* Pixels between a curve and its segments. */

enum { CELL_SHIFT = 6, COLUMN_SHIFT = 5, WHOLE_SHIFT = 20, CELLS_A_SEGMENT = 8 };

typedef struct Cubic {
    double x[4], y[4];
    bool straight;
} Cubic;

static Cubic cubic_of(const TerrainPoint *from, const TerrainPoint *to)
{
    return (Cubic){ { from->x, from->x + from->out_x, to->x + to->in_x, to->x },
                    { from->y, from->y + from->out_y, to->y + to->in_y, to->y },
                    !from->out_x && !from->out_y && !to->in_x && !to->in_y };
}

Area edge_area(const TerrainPoint *from, const TerrainPoint *to)
{
    Cubic cubic = cubic_of(from, to);
    Area area = { 0 };
    for (int i = 0; i < 4; i++) {
        int x = (int)cubic.x[i], y = (int)cubic.y[i];
        area = area_union(area, (Area){ x, y, x + 1, y + 1 });
    }
    return area;
}

static double square(double x, double y)
{
    return x * x + y * y;
}

static int count_pieces(const Cubic *c)
{
    if (c->straight)
        return (int)ceil(sqrt(square(c->x[3] - c->x[0], c->y[3] - c->y[0])) / SEGMENT_MAX_LENGTH);
    double leg = 0, bend = 0;
    for (int i = 0; i < 3; i++)
        leg = MAX(leg, square(c->x[i + 1] - c->x[i], c->y[i + 1] - c->y[i]));
    for (int i = 0; i < 2; i++)
        bend = MAX(bend, square(c->x[i] - 2 * c->x[i + 1] + c->x[i + 2],
                                c->y[i] - 2 * c->y[i + 1] + c->y[i + 2]));
    /* These bound a cubic's speed and its distance from a chord. */
    double for_length = 3 * sqrt(leg) / SEGMENT_MAX_LENGTH;
    double for_bend = sqrt(0.75 * sqrt(bend) / CURVE_TOLERANCE);
    return (int)ceil(MAX(for_length, for_bend));
}

static inline float along(const double p[4], bool straight, double t)
{
    double s = 1 - t;
    double value = straight ? s * p[0] + t * p[3]
                            : s * s * (s * p[0] + 3 * t * p[1]) + t * t * (3 * s * p[2] + t * p[3]);
    return (float)lrint(value * SEGMENT_STEPS) / SEGMENT_STEPS;
}

/* `segment` says which edge this is. Returns the end of those written. */
static Segment *flatten_edge(Segment *out, Segment segment, const Cubic *cubic, int pieces)
{
    segment.to = (Vec2){ (float)cubic->x[0], (float)cubic->y[0] };
    for (int i = 1; i <= pieces; i++) {
        double t = (double)i / pieces;
        segment.from = segment.to;
        segment.to =
            (Vec2){ along(cubic->x, cubic->straight, t), along(cubic->y, cubic->straight, t) };
        if (segment.from.x != segment.to.x || segment.from.y != segment.to.y)
            *out++ = segment;
    }
    return out;
}

static void link_segments(Geometry *geometry, int first)
{
    int last = (int)geometry->count - 1;
    for (int i = first; i <= last; i++) {
        geometry->segments[i].previous = i > first ? i - 1 : geometry->open ? SEGMENT_NONE : last;
        geometry->segments[i].next = i < last ? i + 1 : geometry->open ? SEGMENT_NONE : first;
    }
}

static void flatten_contour(Geometry *geometry, const GArray *points, guint contour, guint *room)
{
    guint first = geometry->count;
    for (guint i = 0; i + geometry->open < points->len; i++) {
        const TerrainPoint *from = terrain_point(points, i);
        Cubic cubic = cubic_of(from, terrain_point(points, i + 1 < points->len ? i + 1 : 0));
        int pieces = count_pieces(&cubic);
        if (geometry->count + pieces > *room) {
            *room = 2 * (geometry->count + pieces) + points->len;
            geometry->segments = g_renew(Segment, geometry->segments, *room);
        }
        if (pieces == 0)
            continue;
        Segment edge = { .contour = contour, .point = i, .flags = from->flags | geometry->flags };
        Segment *end = flatten_edge(geometry->segments + geometry->count, edge, &cubic, pieces);
        geometry->count = (guint)(end - geometry->segments);
    }
    link_segments(geometry, (int)first);
}

static void index_segments(Geometry *geometry)
{
    Area *areas = geometry->areas = g_new(Area, geometry->count);
    Area bounds = { 0 };
    for (guint i = 0; i < geometry->count; i++) {
        areas[i] = segment_area(&geometry->segments[i]);
        bounds = area_union(bounds, areas[i]);
    }
    geometry->bounds = bounds;
    /* A large empty shape gets large cells, so that memory follows the length of its edges. */
    int shift = CELL_SHIFT, width = bounds.right - bounds.left, height = bounds.bottom - bounds.top;
    while ((guint)((width >> shift) * (height >> shift)) > CELLS_A_SEGMENT * geometry->count)
        shift++;
    geometry->cells = grid_new(bounds, shift, shift, areas, geometry->count);
    geometry->columns = grid_new(bounds, COLUMN_SHIFT, WHOLE_SHIFT, areas, geometry->count);
}

Geometry *geometry_new(const TerrainShape *shape)
{
    Geometry *geometry = g_new(Geometry, 1);
    *geometry = (Geometry){ .open = shape->open, .flags = shape->flags };
    guint room = 0;
    for (guint i = 0; i < shape->contours->len; i++)
        flatten_contour(geometry, terrain_shape_points(shape, i), i, &room);
    if (geometry->count > 0) {
        const Segment *last = &geometry->segments[geometry->count - 1];
        geometry->leftward = shape->open && last->to.x < geometry->segments->from.x;
        index_segments(geometry);
    }
    return geometry;
}

void geometry_free(Geometry *geometry)
{
    if (!geometry)
        return;
    grid_free(geometry->cells);
    grid_free(geometry->columns);
    g_free(geometry->areas);
    g_free(geometry->segments);
    g_free(geometry);
}

/* The regions come back flattened. Each run of their sides is traced to the edge that it came from,
 * and becomes that stretch of the edge again. */
#include "studio/combine.h"

#include "studio/curve.h"
#include "studio/pick.h"
#include "studio/regions.h"

/* Of two edges that lie on each other, the backmost shape's is taken. */
static const float tie_margin = 0.02F;

typedef struct Operands {
    const TerrainLevel *level;
    const guint *shapes; /* The first gives the result its flags and depth. */
    GPtrArray *geometries;
    Combination how;
} Operands;

/* A stretch of a ring that follows one edge. */
typedef struct Run {
    Item edge;
    Vec2 from, to;
    const Segment *first, *last;
    float forwards; /* Its length, negative if it goes against the edge. */
} Run;

static Run trace_side(const Operands *operands, Vec2 from, Vec2 to)
{
    Run run = { .edge = item_for_object(0), from, to };
    float distance = 1;
    for (guint i = 0; i < operands->geometries->len; i++) {
        const Segment *segment =
            pick_segment(operands->geometries->pdata[i], vec2_lerp(from, to, 0.5F), &distance);
        if (!segment)
            continue;
        run.first = run.last = segment;
        run.edge = (Item){ operands->shapes[i], segment->contour, segment->point };
        run.forwards =
            copysignf(vec2_distance(from, to),
                      vec2_dot(vec2_sub(to, from), vec2_sub(segment->to, segment->from)));
        distance = MAX(distance - tie_margin, 0);
    }
    return run;
}

/* A curve may cross itself. A run neither jumps there, nor closes on itself. */
static bool extend(Run *run, const Run *next)
{
    if (item_compare(&run->edge, &next->edge) != 0 || (run->forwards > 0) != (next->forwards > 0) ||
        labs(next->first - run->last) > 1 ||
        (vec2_distance(run->from, next->to) < 2 && fabsf(run->forwards + next->forwards) > 4))
        return false;
    run->to = next->to;
    run->last = next->last;
    run->forwards += next->forwards;
    return true;
}

static GArray *trace_ring(const Operands *operands, const GArray *corners, bool backwards)
{
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));
    const Vec2 *corner = (const Vec2 *)corners->data;
    for (guint i = 0, count = corners->len; i < count; i++) {
        guint from = backwards ? count - i : i, to = backwards ? from - 1 : from + 1;
        Run side = trace_side(operands, corner[from % count], corner[to % count]);
        Run *last = runs->len ? &g_array_index(runs, Run, runs->len - 1) : NULL;
        if (!item_is_object(side.edge) && !(last && extend(last, &side)))
            g_array_append_val(runs, side);
    }
    Run *run = (Run *)runs->data;
    if (runs->len > 1 && extend(&run[runs->len - 1], run))
        g_array_remove_index_fast(runs, 0);
    return runs;
}

/* The earliest edge of the backmost shape: starting there, and its way, the file changes least. */
static guint find_first(const GArray *runs)
{
    const Run *run = (const Run *)runs->data;
    guint first = 0;
    for (guint i = 1; i < runs->len; i++) {
        int order = item_compare(&run[i].edge, &run[first].edge);
        if (order < 0 || (order == 0 && run[i].first < run[first].first))
            first = i;
    }
    return first;
}

/* The t of a place on one of the curve's segments. */
static float locate(Cubic cubic, const Segment *segment, Vec2 at)
{
    float middle = cubic_nearest(cubic, vec2_lerp(segment->from, segment->to, 0.5F)), t = middle;
    for (int parts = 32; parts >= 1; parts /= 2) {
        float low = MAX(middle - 1.0F / (float)parts, 0),
              high = MIN(middle + 1.0F / (float)parts, 1);
        float within = cubic_nearest(cubic_part(cubic, low, high), at);
        t = low + within * (high - low);
        if ((within > 0 || low == 0) && (within < 1 || high == 1))
            break;
    }
    return t;
}

/* Sets where `point` is and the edge from it to `next`. */
static void rebuild_edge(const Operands *operands, const Run *run, TerrainPoint *point,
                         TerrainPoint *next)
{
    const TerrainLevel *level = operands->level;
    Item end;
    item_step(level, run->edge, 1, &end);
    const TerrainPoint *from = item_point(level, run->edge), *to = item_point(level, end);
    const TerrainShape *shape = level->shapes->pdata[run->edge.shape];
    const TerrainShape *base = level->shapes->pdata[operands->shapes[0]];
    point->x = (int)lroundf(run->from.x);
    point->y = (int)lroundf(run->from.y);
    point->flags = from->flags;
    if (operands->how == COMBINE_UNITE)
        point->flags |= shape->flags & ~base->flags & ~(guint)EDGE_ONE_WAY;
    if (point->x == from->x && point->y == from->y)
        point->spelling = from->spelling;
    Cubic cubic = edge_cubic(from, to);
    if (!edge_is_straight(from, to))
        edge_set_handles(point, next,
                         cubic_part(cubic, locate(cubic, run->first, run->from),
                                    locate(cubic, run->last, run->to)));
}

static bool is_in_line(const TerrainPoint *a, const TerrainPoint *b, const TerrainPoint *c)
{
    return edge_is_straight(a, b) && edge_is_straight(b, c) && a->flags == b->flags &&
           (gint64)(b->x - a->x) * (c->y - b->y) == (gint64)(b->y - a->y) * (c->x - b->x);
}

/* Rounding can bring points together, and seams leave points in the middle of straight edges. */
static void drop_needless_points(GArray *points, const GArray *runs, guint first)
{
    g_assert(runs->len > 0);
    for (guint i = points->len; i-- > 0 && points->len > 1;) {
        TerrainPoint *point = (TerrainPoint *)points->data;
        TerrainPoint *last = &point[(i + points->len - 1) % points->len];
        TerrainPoint *next = &point[(i + 1) % points->len];
        const Run *run = &g_array_index(runs, Run, (first + i) % runs->len);
        const Run *before = &g_array_index(runs, Run, (first + i + runs->len - 1) % runs->len);
        if (point[i].x == next->x && point[i].y == next->y) {
            next->in_x = point[i].in_x;
            next->in_y = point[i].in_y;
            g_array_remove_index(points, i);
        } else if (run->edge.shape != before->edge.shape && is_in_line(last, &point[i], next)) {
            g_array_remove_index(points, i);
        }
    }
}

static bool rebuild_ring(const Operands *operands, const Ring *ring, GArray *points)
{
    g_autoptr(GArray) runs = trace_ring(operands, ring->corners, false);
    if (runs->len > 0 && g_array_index(runs, Run, find_first(runs)).forwards < 0) {
        g_array_unref(runs);
        runs = trace_ring(operands, ring->corners, true);
    }
    guint first = find_first(runs);
    for (guint i = 0; i < runs->len; i++)
        g_array_append_vals(points, &(TerrainPoint){ 0 }, 1);
    TerrainPoint *point = (TerrainPoint *)points->data;
    for (guint i = 0; i < runs->len; i++)
        rebuild_edge(operands, &g_array_index(runs, Run, (first + i) % runs->len), &point[i],
                     &point[(i + 1) % runs->len]);
    drop_needless_points(points, runs, first);
    return contour_has_substance(points, false);
}

static void rebuild_shapes(const Operands *operands, const GArray *rings, GPtrArray *results)
{
    const TerrainShape *base = operands->level->shapes->pdata[operands->shapes[0]];
    TerrainShape *shape = NULL;
    for (guint i = 0; i < rings->len; i++) {
        const Ring *ring = &g_array_index(rings, Ring, i);
        if (ring->is_hole) {
            if (shape && !rebuild_ring(operands, ring, terrain_shape_add_contour(shape)))
                g_ptr_array_remove_index(shape->contours, shape->contours->len - 1);
            continue;
        }
        shape = terrain_shape_new(false);
        shape->flags = base->flags;
        shape->line = base->line;
        shape->spelling = results->len == 0 ? base->spelling : NULL;
        if (rebuild_ring(operands, ring, terrain_shape_points(shape, 0)))
            g_ptr_array_add(results, shape);
        else
            g_clear_pointer(&shape, terrain_shape_free);
    }
}

/* Adds the new shapes to `results`. When subtracting, the last of `shapes` cuts. */
static gboolean combine(const TerrainLevel *level, const guint *shapes, guint count,
                        Combination how, GPtrArray *results, const char *path, GError **error)
{
    g_autoptr(GPtrArray) geometries = g_ptr_array_new_with_free_func((GDestroyNotify)geometry_free);
    g_autoptr(GPtrArray) filled = g_ptr_array_new();
    const Geometry *cutter = NULL;
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(geometries, geometry_new(level->shapes->pdata[shapes[i]]));
        if (how == COMBINE_SUBTRACT && i == count - 1)
            cutter = geometries->pdata[i];
        else
            g_ptr_array_add(filled, geometries->pdata[i]);
    }
    g_autoptr(GArray) rings = regions_find(filled, cutter, path, error);
    if (rings)
        rebuild_shapes(&(Operands){ level, shapes, geometries, how }, rings, results);
    return rings != NULL;
}

static GArray *list_closed_shapes(const TerrainLevel *level, const Selection *selection)
{
    GArray *shapes = selection_shapes(selection);
    for (guint i = shapes->len; i-- > 0;)
        if (((TerrainShape *)level->shapes->pdata[g_array_index(shapes, guint, i)])->open)
            g_array_remove_index(shapes, i);
    return shapes;
}

guint combine_count(const TerrainLevel *level, const Selection *selection)
{
    g_autoptr(GArray) shapes = list_closed_shapes(level, selection);
    return shapes->len;
}

/* `results` has the shapes that take the place of each of `shapes`. */
static void replace(TerrainLevel *level, Selection *selection, const GArray *shapes,
                    GPtrArray *results)
{
    int shift = 0;
    selection_clear(selection);
    for (guint i = 0; i < shapes->len; i++) {
        GPtrArray *pieces = results->pdata[i];
        int at = (int)g_array_index(shapes, guint, i) + shift;
        shift += (int)pieces->len - 1;
        g_ptr_array_remove_index(level->shapes, at);
        for (; pieces->len > 0; at++) {
            g_ptr_array_insert(level->shapes, at, g_ptr_array_steal_index(pieces, 0));
            selection_set_shape(selection, level, at, true);
        }
    }
}

gboolean combine_shapes(TerrainLevel *level, Selection *selection, Combination how,
                        const char *path, GError **error)
{
    g_autoptr(GArray) list = list_closed_shapes(level, selection);
    g_autoptr(GPtrArray) results =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const guint *shapes = (const guint *)list->data;
    for (guint i = 0; i < list->len; i++) {
        GPtrArray *pieces = g_ptr_array_new_with_free_func((GDestroyNotify)terrain_shape_free);
        g_ptr_array_add(results, pieces);
        guint pair[] = { shapes[i], shapes[list->len - 1] };
        if (how == COMBINE_UNITE && i == 0 &&
            !combine(level, shapes, list->len, how, pieces, path, error))
            return FALSE;
        if (how == COMBINE_SUBTRACT && i + 1 < list->len &&
            !combine(level, pair, 2, how, pieces, path, error))
            return FALSE;
    }
    replace(level, selection, list, results);
    return TRUE;
}

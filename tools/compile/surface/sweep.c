/*
 * Sweeps a line up a flat region. Between the heights of two corners the region is a row of
 * trapezoids; one that continues the sides of the trapezoid below it is part of that.
 */
#include "compile/surface/merge.h"

#include "base/order.h"

/* A polygon in the sweep's axes, with heights snapped to the sweep's stops. */
typedef struct Outline {
    guint count;
    float x[POLYGON_MAX_CORNERS];
    guint stop[POLYGON_MAX_CORNERS];
    guint first_stop, last_stop;
} Outline;

typedef struct Trapezoid {
    float left[2], right[2]; /* At the bottom and the top. */
    guint first_stop;
} Trapezoid;

typedef struct Sweep {
    const Merge *merge;
    Sheet sheet;
    Vec3 along, up;
    GArray *stops; /* Rising heights. */
    GArray *result;
} Sweep;

static float stop_height(const Sweep *sweep, guint stop)
{
    return g_array_index(sweep->stops, float, stop);
}

static float project(const Sweep *sweep, const Corner *corner, Vec3 axis)
{
    return vec3_dot(vec3_sub(corner->position, sweep->sheet.polygon->corners[0].position), axis);
}

typedef struct Height {
    float value;
    guint *stop;
} Height;

static int compare_heights(gconstpointer a, gconstpointer b)
{
    float difference = ((const Height *)a)->value - ((const Height *)b)->value;
    return ORDER(difference, 0);
}

static int compare_first_stops(gconstpointer a, gconstpointer b)
{
    return (int)((const Outline *)a)->first_stop - (int)((const Outline *)b)->first_stop;
}

/* Fills sweep->stops. The outlines come lowest first. */
static GArray *make_outlines(Sweep *sweep, const GArray *region)
{
    GArray *outlines = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Outline)), region->len);
    g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(Height));
    for (guint i = 0; i < region->len; i++) {
        const Polygon *polygon = &g_array_index(region, Polygon, i);
        Outline *outline = &g_array_index(outlines, Outline, i);
        outline->count = polygon->count;
        for (guint j = 0; j < polygon->count; j++) {
            outline->x[j] = project(sweep, &polygon->corners[j], sweep->along);
            Height height = { project(sweep, &polygon->corners[j], sweep->up), &outline->stop[j] };
            g_array_append_val(heights, height);
        }
    }
    g_array_sort(heights, compare_heights);
    for (guint i = 0; i < heights->len; i++) {
        const Height *height = &g_array_index(heights, Height, i);
        if (i == 0 ||
            height->value - stop_height(sweep, sweep->stops->len - 1) > sweep->merge->tolerance)
            g_array_append_val(sweep->stops, height->value);
        *height->stop = sweep->stops->len - 1;
    }
    for (guint i = 0; i < outlines->len; i++) {
        Outline *outline = &g_array_index(outlines, Outline, i);
        outline->first_stop = G_MAXUINT;
        for (guint j = 0; j < outline->count; j++) {
            outline->first_stop = MIN(outline->first_stop, outline->stop[j]);
            outline->last_stop = MAX(outline->last_stop, outline->stop[j]);
        }
    }
    g_array_sort(outlines, compare_first_stops);
    return outlines;
}

/* The part of an outline between `stop` and the next. */
static Trapezoid slice_outline(const Sweep *sweep, const Outline *outline, guint stop)
{
    Trapezoid slice = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY }, stop };
    for (guint i = 0; i < outline->count; i++) {
        guint next = (i + 1) % outline->count;
        if ((outline->stop[i] <= stop) == (outline->stop[next] <= stop))
            continue;
        float from = stop_height(sweep, outline->stop[i]);
        float rise = stop_height(sweep, outline->stop[next]) - from;
        for (guint end = 0; end < 2; end++) {
            float t = (stop_height(sweep, stop + end) - from) / rise;
            float x = outline->x[i] + (outline->x[next] - outline->x[i]) * t;
            slice.left[end] = MIN(slice.left[end], x);
            slice.right[end] = MAX(slice.right[end], x);
        }
    }
    return slice;
}

static int compare_middles(gconstpointer a, gconstpointer b)
{
    const Trapezoid *first = a;
    const Trapezoid *second = b;
    float difference = (first->left[0] + first->left[1] + first->right[0] + first->right[1]) -
                       (second->left[0] + second->left[1] + second->right[0] + second->right[1]);
    return ORDER(difference, 0);
}

/* Sorts a row from left to right, and joins the slices that touch all along a side. */
static void fuse_row(GArray *row, float tolerance)
{
    g_array_sort(row, compare_middles);
    Trapezoid *slices = (Trapezoid *)row->data;
    guint kept = 0;
    for (guint i = 0; i < row->len; i++) {
        Trapezoid *last = kept ? &slices[kept - 1] : NULL;
        if (!last || slices[i].left[0] > last->right[0] + tolerance ||
            slices[i].left[1] > last->right[1] + tolerance) {
            slices[kept++] = slices[i];
            continue;
        }
        for (int end = 0; end < 2; end++) {
            last->left[end] = MIN(last->left[end], slices[i].left[end]);
            last->right[end] = MAX(last->right[end], slices[i].right[end]);
        }
    }
    g_array_set_size(row, kept);
}

static void emit(const Sweep *sweep, const Trapezoid *trapezoid, guint last_stop)
{
    float bottom = stop_height(sweep, trapezoid->first_stop);
    float top = stop_height(sweep, last_stop);
    const Vec2 points[4] = { { trapezoid->left[0], bottom },
                             { trapezoid->right[0], bottom },
                             { trapezoid->right[1], top },
                             { trapezoid->left[1], top } };
    const Corner *origin = sweep->sheet.polygon->corners;
    Polygon polygon = *sweep->sheet.polygon;
    polygon.count = 0;
    for (int i = 0; i < 4; i++) {
        Corner corner = *origin;
        Vec3 offset =
            vec3_add(vec3_scale(sweep->along, points[i].x), vec3_scale(sweep->up, points[i].y));
        corner.vertex = welder_add(sweep->merge->welder, vec3_add(origin->position, offset));
        corner.position = welder_point(sweep->merge->welder, corner.vertex);
        corner.uv = sheet_uv(&sweep->sheet, corner.position);
        if (i == 0 || corner.vertex != polygon.corners[polygon.count - 1].vertex)
            polygon.corners[polygon.count++] = corner;
    }
    polygon.count -= polygon.corners[0].vertex == polygon.corners[polygon.count - 1].vertex;
    if (polygon.count >= 3 && polygon_area(&polygon) > 0)
        g_array_append_val(sweep->result, polygon);
}

static bool side_continues(const Sweep *sweep, const float *below, const float *above, float share)
{
    return fabsf(below[1] - above[0]) <= sweep->merge->tolerance &&
           fabsf(below[0] + (above[1] - below[0]) * share - below[1]) <=
               sweep->merge->tolerance / 4;
}

/* Makes `above`, which starts at `stop`, reach down to the base of `below` if they are in line. */
static bool extend(const Sweep *sweep, const Trapezoid *below, Trapezoid *above, guint stop)
{
    float base = stop_height(sweep, below->first_stop);
    float share = (stop_height(sweep, stop) - base) / (stop_height(sweep, stop + 1) - base);
    if (above->first_stop != stop || !side_continues(sweep, below->left, above->left, share) ||
        !side_continues(sweep, below->right, above->right, share))
        return false;
    above->left[0] = below->left[0];
    above->right[0] = below->right[0];
    above->first_stop = below->first_stop;
    return true;
}

/* Each open trapezoid either carries on into the row, or ends at `stop`. */
static void close_or_extend(const Sweep *sweep, const GArray *open, GArray *row, guint stop)
{
    Trapezoid *slices = (Trapezoid *)row->data;
    guint next = 0;
    for (guint i = 0; i < open->len; i++) {
        const Trapezoid *below = &g_array_index(open, Trapezoid, i);
        while (next < row->len && slices[next].left[0] < below->left[1] - sweep->merge->tolerance)
            next++;
        if (next < row->len && extend(sweep, below, &slices[next], stop))
            next++;
        else
            emit(sweep, below, stop);
    }
}

GArray *merge_sweep(const Merge *merge, const GArray *region, Vec3 direction)
{
    const Polygon *seed = &g_array_index(region, Polygon, 0);
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(float));
    Sweep sweep = { .merge = merge,
                    .sheet = sheet_of(merge, seed),
                    .stops = stops,
                    .up = vec3_normalize(vec3_cross(seed->normal, direction)),
                    .result = polygons_new() };
    sweep.along = vec3_cross(sweep.up, seed->normal);
    g_autoptr(GArray) outlines = make_outlines(&sweep, region);
    g_autoptr(GPtrArray) active = g_ptr_array_new();
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Trapezoid));
    g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(Trapezoid));
    guint next = 0;
    for (guint stop = 0; stop < stops->len; stop++) {
        while (next < outlines->len && g_array_index(outlines, Outline, next).first_stop == stop)
            g_ptr_array_add(active, &g_array_index(outlines, Outline, next++));
        g_array_set_size(row, 0);
        for (guint i = active->len; i-- > 0;) {
            const Outline *outline = active->pdata[i];
            if (outline->last_stop == stop) {
                g_ptr_array_remove_index_fast(active, i);
                continue;
            }
            Trapezoid slice = slice_outline(&sweep, outline, stop);
            g_array_append_val(row, slice);
        }
        fuse_row(row, merge->tolerance);
        close_or_extend(&sweep, open, row, stop);
        g_array_append_vals(g_array_set_size(open, 0), row->data, row->len);
    }
    return sweep.result;
}

#include "compile/surface/weld.h"

#include "base/order.h"

/* Wide cells mean that few points are near enough to a wall to need the next cell too. */
#define CELL_TOLERANCES 16
/* Keeps round coordinates away from the walls. */
#define CELL_SHIFT 0.37
#define NOISE_SHARE_OF_EDGE 1e-3F

typedef struct Point {
    Vec3 position;
    guint next; /* In its cell, plus one. */
} Point;

struct Welder {
    float tolerance;
    GArray *points;
    GHashTable *cells; /* A cell's hash to its last point, plus one. */
};

Welder *welder_new(float tolerance)
{
    Welder *welder = g_new(Welder, 1);
    *welder = (Welder){ tolerance, g_array_new(FALSE, FALSE, sizeof(Point)),
                        g_hash_table_new(NULL, NULL) };
    return welder;
}

void welder_free(Welder *welder)
{
    g_array_unref(welder->points);
    g_hash_table_unref(welder->cells);
    g_free(welder);
}

static gint64 cell_of(const Welder *welder, double coordinate)
{
    double cell = floor(coordinate / (welder->tolerance * CELL_TOLERANCES) + CELL_SHIFT);
    return (gint64)CLAMP(cell, -1e18, 1e18);
}

static gpointer cell_key(gint64 x, gint64 y, gint64 z)
{
    return GUINT_TO_POINTER((guint)x * 73856093U + (guint)y * 19349663U + (guint)z * 83492791U);
}

static guint find_in_cell(const Welder *welder, gpointer key, Vec3 point)
{
    guint link = GPOINTER_TO_UINT(g_hash_table_lookup(welder->cells, key));
    while (link) {
        const Point *other = &g_array_index(welder->points, Point, link - 1);
        Vec3 gap = vec3_sub(other->position, point);
        if (MAX(MAX(fabsf(gap.x), fabsf(gap.y)), fabsf(gap.z)) <= welder->tolerance)
            break;
        link = other->next;
    }
    return link;
}

guint welder_add(Welder *welder, Vec3 point)
{
    gint64 low[3];
    gint64 high[3];
    for (int i = 0; i < 3; i++) {
        low[i] = cell_of(welder, (double)point.axis[i] - welder->tolerance);
        high[i] = cell_of(welder, (double)point.axis[i] + welder->tolerance);
    }
    for (gint64 x = low[0]; x <= high[0]; x++)
        for (gint64 y = low[1]; y <= high[1]; y++)
            for (gint64 z = low[2]; z <= high[2]; z++) {
                guint link = find_in_cell(welder, cell_key(x, y, z), point);
                if (link)
                    return link - 1;
            }
    gpointer key =
        cell_key(cell_of(welder, point.x), cell_of(welder, point.y), cell_of(welder, point.z));
    Point added = { point, GPOINTER_TO_UINT(g_hash_table_lookup(welder->cells, key)) };
    g_array_append_val(welder->points, added);
    g_hash_table_insert(welder->cells, key, GUINT_TO_POINTER(welder->points->len));
    return welder->points->len - 1;
}

Vec3 welder_point(const Welder *welder, guint number)
{
    return g_array_index(welder->points, Point, number).position;
}

guint welder_count(const Welder *welder)
{
    return welder->points->len;
}

float weld_tolerance(GArray *edge_lengths)
{
    g_array_sort(edge_lengths, compare_floats);
    float short_edge =
        edge_lengths->len ? g_array_index(edge_lengths, float, edge_lengths->len / 4) : 0;
    return MAX(short_edge * NOISE_SHARE_OF_EDGE, 1e-12F);
}

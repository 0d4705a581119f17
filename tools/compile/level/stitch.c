#include "compile/level/stitch.h"

#include "compile/level/tree.h"

typedef struct Stitching {
    Welder *welder;
    GHashTable *edges;
    GArray *loose; /* guint: the points at which an edge with no opposite begins. */
} Stitching;

static void *edge_key(guint from, guint to)
{
    return GSIZE_TO_POINTER((gsize)from << (4 * sizeof(gsize)) | to);
}

static guint hash_edge(const void *key)
{
    return (guint)((GPOINTER_TO_SIZE(key) * 0x9E3779B97F4A7C15ULL) >> 32);
}

static guint corner_number(Welder *welder, const Polygon *polygon, guint corner)
{
    return welder_add(welder, polygon->corners[corner % polygon->count].position);
}

/* Appends the loose points that lie inside the edge from `a` to `b`, in order from `a`. */
static void append_junctions(const Stitching *job, guint a, guint b, GArray *loop)
{
    Vec3 from = welder_point(job->welder, a), edge = vec3_sub(welder_point(job->welder, b), from);
    float square = vec3_dot(edge, edge);
    guint start = loop->len;
    for (guint i = 0; i < job->loose->len; i++) {
        guint point = g_array_index(job->loose, guint, i);
        Vec3 offset = vec3_sub(welder_point(job->welder, point), from);
        float along = vec3_dot(offset, edge);
        if (along <= 0 || along >= square || point == b)
            continue;
        Vec3 aside = vec3_sub(offset, vec3_scale(edge, along / square));
        if (vec3_dot(aside, aside) > WELD_TOLERANCE * WELD_TOLERANCE)
            continue;
        guint place = start;
        for (; place < loop->len; place++) {
            Vec3 other = welder_point(job->welder, g_array_index(loop, guint, place));
            if (vec3_dot(vec3_sub(other, from), edge) >= along)
                break;
        }
        if (place == loop->len || g_array_index(loop, guint, place) != point)
            g_array_insert_val(loop, place, point);
    }
}

static void triangulate(const Stitching *job, const Polygon *polygon, GArray *indices)
{
    g_autoptr(GArray) loop = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < polygon->count; i++) {
        guint a = corner_number(job->welder, polygon, i);
        guint b = corner_number(job->welder, polygon, i + 1);
        if (a == b)
            continue;
        g_array_append_val(loop, a);
        if (!g_hash_table_contains(job->edges, edge_key(b, a)))
            append_junctions(job, a, b, loop);
    }
    const guint *points = (const guint *)loop->data;
    /* A fan from a corner would make flat triangles along an edge with junctions. */
    guint skipped = loop->len > polygon->count ? 0 : 1;
    for (guint i = skipped; i + skipped < loop->len; i++) {
        guint hub = skipped ? points[0] : welder_add(job->welder, polygon_centre(polygon));
        const guint triangle[3] = { hub, points[i], points[(i + 1) % loop->len] };
        g_array_append_vals(indices, triangle, 3);
    }
}

GArray *polygons_stitch(const GArray *polygons, Welder *welder)
{
    g_autoptr(GHashTable) edges = g_hash_table_new(hash_edge, NULL);
    g_autoptr(GArray) loose = g_array_new(FALSE, FALSE, sizeof(guint));
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < polygons->len; i++) {
            const Polygon *polygon = polygons_at(polygons, i);
            for (guint j = 0; j < polygon->count; j++) {
                guint a = corner_number(welder, polygon, j),
                      b = corner_number(welder, polygon, j + 1);
                if (pass == 0)
                    g_hash_table_add(edges, edge_key(a, b));
                else if (!g_hash_table_contains(edges, edge_key(b, a)))
                    g_array_append_val(loose, a);
            }
        }
    }
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < polygons->len; i++)
        triangulate(&(Stitching){ welder, edges, loose }, polygons_at(polygons, i), indices);
    return indices;
}

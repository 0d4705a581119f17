/*
 * Simplifies by position alone. UV and material seams need not hold it back, since every quad gets
 * a texture of its own, copied from the source's surface.
 */
#include "compile/mesh/shape.h"
#include "compile/surface/split.h"
#include "import/pose.h"

#include <meshoptimizer.h>

#define CREASE 1.0F /* Radians. */
#define MOVING_CREASE 2.5F
#define SEARCH_ROUNDS 7
/* How far to lean the rest pose towards the clips, so that straight limbs keep their joints. */
#define LEAN 0.35F
#define SIMPLIFIED_BOLDNESS 1.5F

typedef struct Indexed {
    GArray *indices, *positions;
    GArray *corners; /* By index: where it first appears, as 3 * triangle + corner. */
    float crease;
    bool faceted;
} Indexed;

static Vec3 leaning_position(const Figure *figure, const Corner *corner)
{
    Vec3 position = corner->position;
    for (guint i = 0; i < figure->probes->len; i++) {
        const Pose *pose = figure->probes->pdata[i];
        Vec3 move = vec3_sub(pose->positions[corner->vertex], corner->position);
        position = vec3_add(position, vec3_scale(move, LEAN / (float)figure->probes->len));
    }
    return position;
}

static void index_figure(const Figure *figure, const Indexed *indexed)
{
    const GArray *triangles = figure->scene->polygons;
    g_autoptr(GHashTable) index_of = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < triangles->len * 3; i++) {
        const Corner *corner = &g_array_index(triangles, Polygon, i / 3).corners[i % 3];
        if (g_array_index(triangles, Polygon, i / 3).tag & TAG_DECAL)
            continue;
        gpointer index;
        if (!g_hash_table_lookup_extended(index_of, GUINT_TO_POINTER(corner->vertex), NULL,
                                          &index)) {
            index = GUINT_TO_POINTER(indexed->corners->len);
            g_hash_table_insert(index_of, GUINT_TO_POINTER(corner->vertex), index);
            Vec3 position = leaning_position(figure, corner);
            g_array_append_val(indexed->positions, position);
            g_array_append_val(indexed->corners, i);
        }
        g_array_append_val(indexed->indices, (guint){ GPOINTER_TO_UINT(index) });
    }
}

/* Blank but for position and sides, so that any two triangles can pair. */
static Quad blank_triangle(const Figure *figure, const Indexed *indexed, const guint *indices)
{
    Quad quad = { 0 };
    for (int i = 0; i < 4; i++) {
        guint first = g_array_index(indexed->corners, guint, indices[MIN(i, 2)]);
        const Polygon *source = &g_array_index(figure->scene->polygons, Polygon, first / 3);
        quad.corners[i] = (Corner){ .position = source->corners[first % 3].position,
                                    .colour = RGBA_WHITE,
                                    .vertex = source->corners[first % 3].vertex };
        quad.tag |= source->tag;
    }
    quad.normal = vec3_normalize(corners_area_vector(quad.corners, 4));
    return quad;
}

static Shape shape_from_triangles(const Figure *figure, const Indexed *indexed, gsize triangles)
{
    const guint *indices = (const guint *)indexed->indices->data;
    const float *positions = (const float *)indexed->positions->data;
    gsize points = indexed->positions->len;
    g_autofree guint *kept = g_new(guint, indexed->indices->len);
    float error = 0;
    gsize count = meshopt_simplify(kept, indices, indexed->indices->len, positions, points,
                                   sizeof(Vec3), triangles * 3, 1, 0, &error);
    /* That keeps the topology, so it stalls on many small pieces or tangled ones. */
    if (count > triangles * 3 + triangles / 2)
        count = meshopt_simplifySloppy(kept, indices, indexed->indices->len, positions, points,
                                       sizeof(Vec3), triangles * 3, 1, &error);
    Shape shape = { quads_new(), true,
                    error * meshopt_simplifyScale(positions, points, sizeof(Vec3)) };
    for (gsize i = 0; i < count; i += 3) {
        Quad quad = blank_triangle(figure, indexed, kept + i);
        if (quad_area(&quad) > 0)
            g_array_append_val(shape.quads, quad);
    }
    quads_smooth(shape.quads, indexed->crease);
    shape_pair(figure, shape.quads, SIMPLIFIED_BOLDNESS);
    if (indexed->faceted)
        quads_smooth(shape.quads, 0);
    return shape;
}

static bool is_faceted(const Figure *figure)
{
    double balance = 0;
    for (guint i = 0; i < figure->scene->polygons->len; i++) {
        const Polygon *face = &g_array_index(figure->scene->polygons, Polygon, i);
        bool flat = normals_match(face->corners[0].normal, face->normal) &&
                    normals_match(face->corners[1].normal, face->normal) &&
                    normals_match(face->corners[2].normal, face->normal);
        balance += flat ? polygon_area(face) : -polygon_area(face);
    }
    return balance > 0 && figure->lighting != LIGHTING_SMOOTH;
}

Shape shape_simplify(const Figure *figure, guint budget)
{
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(Vec3));
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(guint));
    /* Each crease doubles its vertices, which a moving model pays for in every key. */
    Indexed indexed = { indices, positions, corners, figure->probes->len ? MOVING_CREASE : CREASE,
                        is_faceted(figure) };
    index_figure(figure, &indexed);

    /* A quad is one or two triangles; which, only pairing shows. */
    Shape best = { quads_new(), true, figure->size };
    gsize triangles = MIN((gsize)budget * 2, indices->len / 3);
    for (int round = 0; round < SEARCH_ROUNDS && triangles > 0; round++) {
        Shape shape = shape_from_triangles(figure, &indexed, triangles);
        if (shape.quads->len <= budget) {
            g_array_unref(best.quads);
            return shape;
        }
        triangles =
            MIN(triangles * budget / shape.quads->len, triangles - 1 - round * triangles / 50);
        g_array_unref(shape.quads);
    }
    return best;
}

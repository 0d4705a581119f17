#include "compile/level/collision.h"

#include "base/bytes.h"
#include "base/order.h"
#include "compile/level/detail.h"
#include "compile/level/fit.h"
#include "compile/level/surface_types.h"
#include "format/collision.h"

#define LEAF_FACES 3
/* A face, its share of the nodes, and two vertices of its own. */
#define BYTES_PER_FACE 33
/* More are worth simplifying by a few centimetres, for quicker loads and queries. */
#define FEW_FACES 3000
#define MOST_FACES 16000 /* Four vertices each can still be numbered. */

typedef struct Face {
    Box box; /* In units. */
    guint16 corners[4];
    guint16 surface;
} Face;

Box level_bounds(const LevelSource *source)
{
    Box bounds = source->scene->bounds;
    for (guint i = 0; i < source->invisible->len; i++)
        bounds = box_union(bounds, polygon_bounds(polygons_at(source->invisible, i)));
    return bounds;
}

/* With nothing left of their looks, far more of them merge. */
static void append_solid(GArray *out, const GArray *polygons, const SurfaceMap *map, guint surface)
{
    for (guint i = 0; i < polygons->len; i++) {
        const Polygon *polygon = polygons_at(polygons, i);
        if (!(polygon->tag & ROLE_SOLID) || surface_of(map, polygon) != surface)
            continue;
        Polygon bare = { .tag = TAG_BAKED, .count = polygon->count, .normal = polygon->normal };
        for (guint j = 0; j < polygon->count; j++)
            bare.corners[j] = (Corner){ .position = polygon->corners[j].position,
                                        .normal = polygon->normal,
                                        .colour = RGBA_WHITE };
        g_array_append_val(out, bare);
    }
}

static Face *snap_faces(const GArray *quads, Lattice lattice, Welder *vertices)
{
    Face *faces = g_new(Face, quads->len);
    for (guint i = 0; i < quads->len; i++) {
        faces[i].box = box_empty();
        faces[i].surface = (guint16)quads_at(quads, i)->tag;
        for (int j = 0; j < 4; j++) {
            Vec3 point = quads_at(quads, i)->corners[j].position;
            for (int axis = 0; axis < 3; axis++)
                point.axis[axis] = (float)lattice_step(lattice, point.axis[axis], axis);
            faces[i].corners[j] = (guint16)welder_add(vertices, point);
            faces[i].box = box_include(faces[i].box, point);
        }
    }
    return faces;
}

static int compare_centres(const void *a, const void *b, void *axis)
{
    float x = box_centre(((const Face *)a)->box).axis[*(int *)axis];
    float y = box_centre(((const Face *)b)->box).axis[*(int *)axis];
    return compare_floats(&x, &y);
}

static void put_point(GByteArray *out, Vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        put_u16(out, (guint32)(int)point.axis[axis]);
}

/* Halves by count, so that the tree is shallow. Sorts the faces into the leaves' order. */
static void put_node(GByteArray *nodes, Face *faces, guint first, guint count)
{
    Box box = box_empty(), centres = box_empty();
    for (guint i = first; i < first + count; i++) {
        box = box_union(box, faces[i].box);
        centres = box_include(centres, box_centre(faces[i].box));
    }
    gsize start = nodes->len;
    put_point(nodes, box.min);
    put_point(nodes, box.max);
    put_u16(nodes, first);
    put_u16(nodes, count <= LEAF_FACES ? count : 0);
    if (count <= LEAF_FACES)
        return;
    int axis = box_longest_axis(centres);
    g_qsort_with_data(faces + first, (int)count, sizeof *faces, compare_centres, &axis);
    guint half = (guint)round_up(count / 2, LEAF_FACES);
    half = MIN(half, count - 1);
    put_node(nodes, faces, first, half);
    patch_u16(nodes, start + offsetof(DnCollisionNode, first),
              nodes->len / sizeof(DnCollisionNode));
    put_node(nodes, faces, first + half, count - half);
}

static GByteArray *pack(const GArray *quads, Lattice lattice, const GroundPlane *ground)
{
    g_autoptr(Welder) vertices = welder_new(0.25F);
    g_autofree Face *faces = snap_faces(quads, lattice, vertices);
    g_autoptr(GByteArray) nodes = g_byte_array_new();
    if (quads->len > 0)
        put_node(nodes, faces, 0, quads->len);

    GByteArray *out = g_byte_array_new();
    for (int axis = 0; axis < 3; axis++)
        put_fixed(out, lattice.origin.axis[axis]);
    put_fixed(out, lattice.unit);
    if (ground->polygons->len > 0)
        put_fixed(out, ground->height);
    else
        put_u32(out, (guint32)DN_COLLISION_NO_GROUND);
    put_u16(out, nodes->len / sizeof(DnCollisionNode));
    put_u16(out, quads->len);
    put_align(out, sizeof(DnCollisionNode));
    put_bytes(out, nodes->data, nodes->len);
    for (guint i = 0; i < quads->len; i++) {
        for (int j = 0; j < 4; j++)
            put_u16(out, faces[i].corners[j]);
        put_u16(out, faces[i].surface);
    }
    for (guint i = 0; i < welder_count(vertices); i++)
        put_point(out, welder_point(vertices, i));
    return out;
}

static GArray *solid_quads(const LevelSource *source, const SurfaceMap *map, guint surface,
                           SimplifyOptions options)
{
    g_autoptr(GArray) solid = polygons_new();
    append_solid(solid, source->scene->polygons, map, surface);
    append_solid(solid, source->invisible, map, surface);
    g_autoptr(GArray) merged = surface_merge(solid, options.materials, NULL);
    return polygons_to_quads(merged, options.materials, options.cell);
}

GByteArray *collision_compile(const LevelSource *source, const char *const *surfaces,
                              Lattice lattice, gsize budget, float *moved)
{
    g_autoptr(GArray) materials = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Material)), 1);
    /* A cell's diagonal is an edge too, and a cell may run over. */
    SimplifyOptions options = { materials, 0, .cell = DN_COLLISION_LONGEST_EDGE / 2.0F };
    g_auto(SurfaceMap) map = surface_map_make(source->scene, surfaces);

    /* Each type is simplified alone, which keeps the borders between them. */
    GArray *groups[MOST_SURFACES + 1];
    gsize total = 0;
    for (guint surface = 0; surface <= map.count; surface++) {
        groups[surface] = solid_quads(source, &map, surface, options);
        total += groups[surface]->len;
    }
    gsize most = MIN(budget / BYTES_PER_FACE, MOST_FACES);
    g_autoptr(GArray) quads = quads_new();
    guint detail = 0;
    for (guint surface = 0; surface <= map.count; surface++) {
        g_autoptr(GArray) group = groups[surface];
        guint share = group->len * (total > most ? most : FEW_FACES) / MAX(total, 1);
        guint reached = quads_fit(&group, share, total > most ? COARSEST_FINEST : 1, options);
        detail = MAX(detail, reached);
        for (guint i = 0; i < group->len; i++)
            quads_at(group, i)->tag = surface;
        array_append_all(quads, group);
    }
    *moved = detail > 0 ? detail_error(detail) : 0;
    return quads->len <= MOST_FACES ? pack(quads, lattice, &source->ground) : NULL;
}

#include "compile/level/quads.h"

#define FLAT_TOLERANCE 0.0005F /* Metres. */
/* How far two triangles may fold and still be drawn as one quad, in radians. */
#define MAX_BEND 0.3F
#define BAKED_MAX_BEND 0.6F
#define MOST_LOST_SAG 0.05F /* Metres. */
#define UV_TOLERANCE 0.002F

Box quad_bounds(const Quad *quad)
{
    Box box = box_empty();
    for (int i = 0; i < 4; i++)
        box = box_include(box, quad->corners[i].position);
    return box;
}

Box quads_bounds(const GArray *quads)
{
    Box box = box_empty();
    for (guint i = 0; i < quads->len; i++)
        box = box_union(box, quad_bounds(quads_at(quads, i)));
    return box;
}

float quads_area(const GArray *quads)
{
    float area = 0;
    for (guint i = 0; i < quads->len; i++)
        area += quad_area(quads_at(quads, i));
    return area;
}

Vec2 quad_extent(const Quad *quad)
{
    float sides[4];
    for (int i = 0; i < 4; i++)
        sides[i] = vec3_distance(quad->corners[i].position, quad->corners[(i + 1) % 4].position);
    return (Vec2){ (sides[0] + sides[2]) / 2, (sides[1] + sides[3]) / 2 };
}

int quad_facing(const Quad *quad)
{
    int axis = 0;
    for (int i = 1; i < 3; i++)
        if (fabsf(quad->normal.axis[i]) > fabsf(quad->normal.axis[axis]))
            axis = i;
    return 2 * axis + (quad->normal.axis[axis] > 0);
}

Quad quad_reversed(const Quad *quad)
{
    static const int quad_order[4] = { 1, 0, 3, 2 }, triangle_order[4] = { 1, 0, 2, 2 };
    const int *order = quad_is_triangle(quad) ? triangle_order : quad_order;
    Quad back = *quad;
    back.tag ^= TAG_BACK;
    back.normal = vec3_scale(quad->normal, -1);
    for (int i = 0; i < 4; i++) {
        back.corners[i] = quad->corners[order[i]];
        back.corners[i].normal = vec3_scale(back.corners[i].normal, -1);
    }
    return back;
}

static Polygon polygon_of_corners(const Quad *quad, const int *corners, guint count)
{
    Polygon polygon = {
        .material = quad->material, .node = quad->node, .tag = quad->tag, .count = count
    };
    for (guint i = 0; i < count; i++)
        polygon.corners[i] = quad->corners[corners[i]];
    polygon.normal = vec3_normalize(corners_area_vector(polygon.corners, count));
    return polygon;
}

static bool triangle_predicts(const Polygon *triangle, const Corner *corner)
{
    Vec3 gradient[2];
    polygon_uv_gradients(triangle, gradient);
    const Corner *from = &triangle->corners[0];
    Vec3 offset = vec3_sub(corner->position, from->position);
    return fabsf(vec3_dot(offset, triangle->normal)) < FLAT_TOLERANCE &&
           fabsf(from->uv.x + vec3_dot(offset, gradient[0]) - corner->uv.x) < UV_TOLERANCE &&
           fabsf(from->uv.y + vec3_dot(offset, gradient[1]) - corner->uv.y) < UV_TOLERANCE;
}

static void append_unless_empty(GArray *polygons, Polygon polygon)
{
    if (polygon_area(&polygon) > FLAT_TOLERANCE * FLAT_TOLERANCE)
        g_array_append_val(polygons, polygon);
}

void quad_to_polygons(const Quad *quad, GArray *polygons)
{
    static const int whole[4] = { 0, 1, 2, 3 }, second[3] = { 0, 2, 3 };
    Polygon first = polygon_of_corners(quad, whole, 3);
    if (quad_is_triangle(quad)) {
        append_unless_empty(polygons, first);
    } else if (triangle_predicts(&first, &quad->corners[3])) {
        append_unless_empty(polygons, polygon_of_corners(quad, whole, 4));
    } else {
        append_unless_empty(polygons, first);
        append_unless_empty(polygons, polygon_of_corners(quad, second, 3));
    }
}

/* How far its diagonals pass from each other. */
static float quad_sag(const Quad *quad)
{
    return fabsf(
        vec3_dot(vec3_sub(quad->corners[1].position, quad->corners[0].position), quad->normal));
}

void quad_split(const Quad *quad, const GArray *materials, Plane plane, GArray *front, GArray *back)
{
    /* As one outline a bent quad falls into half as many pieces, but they lose its fold. */
    static const int corners[4] = { 0, 1, 2, 3 };
    g_autoptr(GArray) outlines = polygons_new();
    if (quad_sag(quad) > MOST_LOST_SAG && !(quad->tag & TAG_BAKED))
        quad_to_polygons(quad, outlines);
    else
        append_unless_empty(outlines,
                            polygon_of_corners(quad, corners, quad_is_triangle(quad) ? 3 : 4));
    g_autoptr(GArray) in_front = polygons_new();
    g_autoptr(GArray) behind = polygons_new();
    for (guint i = 0; i < outlines->len; i++)
        polygon_split(polygons_at(outlines, i), plane, FLAT_TOLERANCE, in_front, behind);
    const Material *material = &g_array_index(materials, Material, quad->material);
    for (guint i = 0; i < in_front->len; i++)
        polygon_cut(polygons_at(in_front, i), material, INFINITY, front);
    for (guint i = 0; i < behind->len; i++)
        polygon_cut(polygons_at(behind, i), material, INFINITY, back);
}

GArray *polygons_to_quads(const GArray *polygons, const GArray *materials, float size)
{
    GArray *quads = quads_new();
    bool baked = true;
    for (guint i = 0; i < polygons->len; i++) {
        const Polygon *polygon = polygons_at(polygons, i);
        /* One that is about a cell stays whole. Half a cell has the cell's diagonal for a side. */
        bool triangle = polygon->count == 3;
        bool one_cell = polygon_area(polygon) <= size * size * (triangle ? 0.7F : 1.4F);
        polygon_cut(polygon, &g_array_index(materials, Material, polygon->material),
                    size * (!one_cell  ? 1
                            : triangle ? 1.75F
                                       : 1.3F),
                    quads);
        baked &= !!(polygon->tag & TAG_BAKED);
    }
    quads_pair(quads, baked ? BAKED_MAX_BEND : MAX_BEND);
    return quads;
}

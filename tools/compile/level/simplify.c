#include "compile/level/simplify.h"

#include "compile/level/tree.h"

#include <meshoptimizer.h>

/* A baked quad needs a texture of its own, so baking must save this share of a piece's quads. */
#define WORTH_BAKING 0.3F

/* Appends the points that lie inside the edge from `a` to `b`, in order from `a`. */
static void append_junctions(const Welder *welder, guint a, guint b, GArray *loop)
{
    Vec3 from = welder_point(welder, a), edge = vec3_sub(welder_point(welder, b), from);
    float square = vec3_dot(edge, edge);
    guint start = loop->len;
    for (guint i = 0, count = welder_count(welder); i < count; i++) {
        Vec3 offset = vec3_sub(welder_point(welder, i), from);
        float along = vec3_dot(offset, edge);
        if (along <= 0 || along >= square || i == b)
            continue;
        Vec3 aside = vec3_sub(offset, vec3_scale(edge, along / square));
        if (vec3_dot(aside, aside) > WELD_TOLERANCE * WELD_TOLERANCE)
            continue;
        guint place = start;
        for (; place < loop->len; place++) {
            Vec3 other = welder_point(welder, g_array_index(loop, guint, place));
            if (vec3_dot(vec3_sub(other, from), edge) > along)
                break;
        }
        g_array_insert_val(loop, place, i);
    }
}

/* Triangles that meet their neighbours corner to corner: the simplifier cannot cross a T-junction.
 */
static void triangulate(const Polygon *polygon, Welder *welder, GArray *indices)
{
    g_autoptr(GArray) loop = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < polygon->count; i++) {
        guint a = welder_add(welder, polygon->corners[i].position);
        guint b = welder_add(welder, polygon->corners[(i + 1) % polygon->count].position);
        if (a != b) {
            g_array_append_val(loop, a);
            append_junctions(welder, a, b, loop);
        }
    }
    const guint *points = (const guint *)loop->data;
    /* A fan from a corner would make flat triangles along an edge with junctions. */
    bool from_centre = loop->len > polygon->count;
    for (guint i = from_centre ? 0 : 1; i + (from_centre ? 0 : 1) < loop->len; i++) {
        guint hub = from_centre ? welder_add(welder, polygon_centre(polygon)) : points[0];
        const guint triangle[3] = { hub, points[i], points[(i + 1) % loop->len] };
        g_array_append_vals(indices, triangle, 3);
    }
}

static void append_baked_triangle(const Welder *welder, const guint *indices, const Polygon *like,
                                  guint material, GArray *out)
{
    Polygon triangle = { .material = material, .tag = (like->tag & TAG_BACK) | TAG_BAKED, .count = 3 };
    for (int i = 0; i < 3; i++)
        triangle.corners[i] =
            (Corner){ .position = welder_point(welder, indices[i]), .colour = RGBA_WHITE };
    Vec3 area = corners_area_vector(triangle.corners, 3);
    if (vec3_length(area) < WELD_TOLERANCE * WELD_TOLERANCE)
        return;
    triangle.normal = vec3_normalize(area);
    for (int i = 0; i < 3; i++)
        triangle.corners[i].normal = triangle.normal;
    g_array_append_val(out, triangle);
}

static GArray *piece_bake(const GArray *piece, const SimplifyOptions *options)
{
    g_autoptr(Welder) welder = welder_new(WELD_TOLERANCE);
    for (guint i = 0; i < piece->len; i++)
        for (guint j = 0; j < polygons_at(piece, i)->count; j++)
            welder_add(welder, polygons_at(piece, i)->corners[j].position);
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < piece->len; i++)
        triangulate(polygons_at(piece, i), welder, indices);

    g_autofree Vec3 *points = g_new(Vec3, welder_count(welder));
    for (guint i = 0; i < welder_count(welder); i++)
        points[i] = welder_point(welder, i);
    const float *positions = points->axis;
    float scale = meshopt_simplifyScale(positions, welder_count(welder), sizeof(Vec3));
    guint *kept = (guint *)indices->data;
    gsize count = indices->len == 0
                      ? 0
                      : meshopt_simplify(kept, kept, indices->len, positions, welder_count(welder),
                                         sizeof(Vec3), 0, options->error / scale,
                                         meshopt_SimplifyLockBorder, NULL);

    g_autoptr(GArray) triangles = polygons_new();
    for (gsize i = 0; i < count; i += 3)
        append_baked_triangle(welder, kept + i, polygons_at(piece, 0), options->baked_material,
                              triangles);
    return polygons_to_cells(triangles, options->materials, options->cell);
}

static void piece_simplify(const GArray *piece, const SimplifyOptions *options, GArray *out)
{
    g_autoptr(GArray) kept = surface_cut(piece, options->materials, options->cell);
    quads_pair(kept, LEVEL_MAX_BEND);
    g_autoptr(GArray) baked = piece->len > 1 ? piece_bake(piece, options) : NULL;
    bool bake = baked && (float)baked->len <= (float)kept->len * (1 - WORTH_BAKING);
    array_append_all(out, bake ? baked : kept);
}

static guint find_root(guint *parents, guint index)
{
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

/* Gives the polygons that are joined by corners one number: the index of one of them. */
static guint *number_pieces(const GArray *polygons)
{
    guint *parents = g_new(guint, polygons->len);
    g_autoptr(Welder) welder = welder_new(WELD_TOLERANCE);
    g_autoptr(GArray) first_users = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < polygons->len; i++) {
        parents[i] = i;
        for (guint j = 0; j < polygons_at(polygons, i)->count; j++) {
            guint point = welder_add(welder, polygons_at(polygons, i)->corners[j].position);
            if (point == first_users->len)
                g_array_append_val(first_users, i);
            parents[find_root(parents, i)] =
                find_root(parents, g_array_index(first_users, guint, point));
        }
    }
    for (guint i = 0; i < polygons->len; i++)
        parents[i] = find_root(parents, i);
    return parents;
}

static void pieces_simplify(const GArray *polygons, const SimplifyOptions *options, GArray *out)
{
    g_autofree guint *numbers = number_pieces(polygons);
    g_autoptr(GArray) piece = polygons_new();
    for (guint root = 0; root < polygons->len; root++) {
        if (numbers[root] != root)
            continue;
        g_array_set_size(piece, 0);
        for (guint i = 0; i < polygons->len; i++)
            if (numbers[i] == root)
                g_array_append_val(piece, *polygons_at(polygons, i));
        piece_simplify(piece, options, out);
    }
}

/* Large faces go on sharing their tiling textures, and faces with holes keep their holes. */
static bool keeps_its_texture(const Polygon *polygon, const SimplifyOptions *options)
{
    const Material *material = &g_array_index(options->materials, Material, polygon->material);
    return material->cut_out || material->translucent ||
           (material->image && polygon_area(polygon) >= options->cell * options->cell / 2);
}

GArray *quads_simplify(const GArray *quads, const SimplifyOptions *options)
{
    g_autoptr(GArray) polygons = polygons_new();
    for (guint i = 0; i < quads->len; i++)
        quad_to_polygons(quads_at(quads, i), polygons);
    g_autoptr(GArray) merged =
        surface_merge(polygons, options->materials, &(MergeOptions){ .across_nodes = true });

    /* The two sides of a sheet share their corners, and must not be taken for one surface. */
    g_autoptr(GArray) textured = polygons_new();
    g_autoptr(GArray) fronts = polygons_new();
    g_autoptr(GArray) backs = polygons_new();
    for (guint i = 0; i < merged->len; i++) {
        const Polygon *polygon = polygons_at(merged, i);
        GArray *group = polygon->tag & TAG_BACK ? backs : fronts;
        g_array_append_val(keeps_its_texture(polygon, options) ? textured : group, *polygon);
    }
    GArray *out = surface_cut(textured, options->materials, options->cell);
    quads_pair(out, LEVEL_MAX_BEND);
    pieces_simplify(fronts, options, out);
    pieces_simplify(backs, options, out);
    return out;
}

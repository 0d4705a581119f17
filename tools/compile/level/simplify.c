#include "compile/level/simplify.h"

#include "compile/level/stitch.h"
#include "compile/level/tree.h"

#include <meshoptimizer.h>

/* A baked quad needs a texture of its own, so baking must save this share of a piece's quads. */
#define WORTH_BAKING 0.3F
#define LEAST_AREA_KEPT 0.7F
#define SPECK_ERRORS 6

static void append_baked_triangle(const Welder *welder, const guint *indices, const Polygon *like,
                                  guint material, GArray *out)
{
    Polygon triangle = { .material = material,
                         .tag = (like->tag & TAG_BACK) | TAG_BAKED,
                         .count = 3 };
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
    g_autoptr(GArray) indices = polygons_stitch(piece, welder);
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
    g_autoptr(GArray) merged = surface_merge(triangles, options->materials, NULL);
    return polygons_to_quads(merged, options->materials, options->cell);
}

/*
 * A sheet that the artist gave a back of its own has no open edge to hold it, and would shrivel
 * along itself without any error being counted. Only a speck may lose much of its area.
 */
static bool has_shrivelled(const GArray *before, const GArray *after, float error)
{
    float area = quads_area(before), speck = SPECK_ERRORS * error;
    return area > speck * speck && quads_area(after) < area * LEAST_AREA_KEPT;
}

static void piece_simplify(const GArray *piece, const SimplifyOptions *options, GArray *out)
{
    g_autoptr(GArray) kept = polygons_to_quads(piece, options->materials, options->cell);
    g_autoptr(GArray) baked = piece->len > 1 ? piece_bake(piece, options) : NULL;
    bool bake = baked && (float)baked->len <= (float)kept->len * (1 - WORTH_BAKING) &&
                !has_shrivelled(kept, baked, options->error);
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
    g_autofree GArray **pieces = g_new0(GArray *, polygons->len);
    for (guint i = 0; i < polygons->len; i++) {
        if (!pieces[numbers[i]])
            pieces[numbers[i]] = polygons_new();
        g_array_append_val(pieces[numbers[i]], *polygons_at(polygons, i));
    }
    for (guint i = 0; i < polygons->len; i++) {
        g_autoptr(GArray) piece = pieces[i];
        if (piece)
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

GArray *quads_simplify(const GArray *quads, SimplifyOptions options)
{
    g_autoptr(GArray) polygons = polygons_new();
    for (guint i = 0; i < quads->len; i++) {
        quad_to_polygons(quads_at(quads, i), polygons);
        /* Backdrops start with large cells, which must not be cut smaller. */
        Vec2 extent = quad_extent(quads_at(quads, i));
        while (MIN(extent.x, extent.y) > options.cell * 1.5F)
            options.cell *= 2;
    }
    g_autoptr(GArray) merged =
        surface_merge(polygons, options.materials, &(MergeOptions){ .across_nodes = true });

    /* The two sides of a sheet share their corners, and must not be taken for one surface. */
    g_autoptr(GArray) textured = polygons_new();
    g_autoptr(GArray) fronts = polygons_new();
    g_autoptr(GArray) backs = polygons_new();
    for (guint i = 0; i < merged->len; i++) {
        const Polygon *polygon = polygons_at(merged, i);
        GArray *group = polygon->tag & TAG_BACK ? backs : fronts;
        g_array_append_val(keeps_its_texture(polygon, &options) ? textured : group, *polygon);
    }
    GArray *out = polygons_to_quads(textured, options.materials, options.cell);
    pieces_simplify(fronts, &options, out);
    pieces_simplify(backs, &options, out);
    return out;
}

#include "compile/mesh/shape.h"

#include "compile/surface/split.h"
#include "compile/surface/weld.h"
#include "compile/texture/pool.h"
#include "import/pose.h"

#define DEGREE ((float)G_PI / 180)
/* Smooth shading hides a fold; one light level across two facets does not. */
#define SMOOTH_BEND (35 * DEGREE)
#define FACETED_BEND (10 * DEGREE)
/* A fold that only comes and goes with the animation is less noticed. */
#define MOVING_BEND (60 * DEGREE)
#define FORCED_SMOOTH_CREASE (135 * DEGREE)
#define MAX_FACES_AT_VERTEX 64

bool quad_is_smooth(const Quad *quad)
{
    for (int i = 0; i < 4; i++)
        if (vec3_dot(quad->corners[i].normal, quad->normal) < cosf(FACETED_BEND * 1.01F))
            return true;
    /* On a gently curved surface every corner differs; two facets in one quad agree at three. */
    return !normals_match(quad->corners[0].normal, quad->corners[1].normal) ||
           !normals_match(quad->corners[0].normal, quad->corners[2].normal);
}

void quads_smooth(GArray *quads, float crease)
{
    Quad *all = (Quad *)quads->data;
    g_autoptr(GHashTable) last_use = g_hash_table_new(NULL, NULL);
    g_autofree guint *earlier_use =
        g_new0(guint, quads->len * 4); /* Uses are 4 * quad + corner + 1. */
    for (guint i = 0; i < quads->len * 4; i++) {
        gpointer vertex = GUINT_TO_POINTER(all[i / 4].corners[i % 4].vertex);
        if (i % 4 == 3 && quad_is_triangle(&all[i / 4]))
            continue;
        earlier_use[i] = GPOINTER_TO_UINT(g_hash_table_lookup(last_use, vertex));
        g_hash_table_insert(last_use, vertex, GUINT_TO_POINTER(i + 1));
    }
    for (guint i = 0; i < quads->len * 4; i++) {
        Corner *corner = &all[i / 4].corners[i % 4];
        guint use =
            GPOINTER_TO_UINT(g_hash_table_lookup(last_use, GUINT_TO_POINTER(corner->vertex)));
        Vec3 sum = vec3_scale(all[i / 4].normal, 1e-3F * quad_area(&all[i / 4]));
        for (int seen = 0; use && seen < MAX_FACES_AT_VERTEX; seen++, use = earlier_use[use - 1]) {
            const Quad *other = &all[(use - 1) / 4];
            if (vec3_dot(other->normal, all[i / 4].normal) >= cosf(crease))
                sum = vec3_add(sum, corners_area_vector(other->corners, 4));
        }
        corner->normal = vec3_normalize(sum);
    }
}

/* As a share of what is allowed. The first three corners come from one triangle. */
static float worst_fold(const Quad *quad, void *data)
{
    const Figure *figure = data;
    const Corner *corners = quad->corners;
    bool faceted = figure->lighting != LIGHTING_NONE &&
                   normals_match(corners[0].normal, corners[1].normal) &&
                   normals_match(corners[0].normal, corners[2].normal);
    Vec3 points[4] = { corners[0].position, corners[1].position, corners[2].position,
                       corners[3].position };
    float worst = quad_fold(points) / (faceted ? FACETED_BEND : SMOOTH_BEND);
    for (guint i = 0; i < figure->probes->len; i++) {
        const Pose *pose = figure->probes->pdata[i];
        for (int j = 0; j < 4; j++)
            points[j] = pose->positions[corners[j].vertex];
        worst = MAX(worst, quad_fold(points) / MOVING_BEND);
    }
    return worst * SMOOTH_BEND;
}

void shape_pair(const Figure *figure, GArray *quads, float boldness)
{
    quads_pair_by_rule(quads, &(PairRule){ .max_bend = SMOOTH_BEND * boldness,
                                           .by_vertex = true,
                                           .fold = worst_fold,
                                           .user = (void *)figure });
}

/* The longest that a quad can be and still show all the texels that are wanted of it. */
static float longest_sharp_side(const Figure *figure, const Polygon *polygon)
{
    const Image *image = scene_material(figure->scene, polygon->material)->image;
    if (!image)
        return INFINITY;
    Vec3 gradient[2];
    polygon_uv_gradients(polygon, gradient);
    float density = MIN(vec3_length(gradient[0]) * (float)image->width,
                        vec3_length(gradient[1]) * (float)image->height);
    return TEXTURE_MAX_SIDE /
           MIN(density, (float)option_int(figure->options, "texels") / figure->size);
}

/* Such faces read colour RAM through Gouraud values, which cannot wrap. */
static void split_at_repeats(const Polygon *polygon, guint room, GArray *out)
{
    g_autoptr(GArray) pending = g_array_append_vals(polygons_new(), polygon, 1);
    while (pending->len > 0) {
        Polygon part = g_array_index(pending, Polygon, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        Side side = SIDE_ON;
        for (int axis = 0; axis < 2 && side != SIDE_BOTH && out->len + pending->len < room;
             axis++) {
            float heights[POLYGON_MAX_CORNERS] = { 0 };
            float least = INFINITY;
            for (guint i = 0; i < part.count; i++) {
                heights[i] = axis ? part.corners[i].uv.y : part.corners[i].uv.x;
                least = MIN(least, heights[i]);
            }
            for (guint i = 0; i < part.count; i++)
                heights[i] -= floorf(least + 2 * STRAIGHT_TURN) + 1;
            side = polygon_split_by_heights(&part, heights, STRAIGHT_TURN, pending, pending);
        }
        if (side != SIDE_BOTH)
            g_array_append_val(out, part);
    }
}

static bool is_too_long(const Polygon *triangle, float limit)
{
    /* Its longest side may be the diagonal of a quad that fits. */
    for (int i = 0; i < 3; i++)
        if (vec3_distance(triangle->corners[i].position, triangle->corners[(i + 1) % 3].position) >
            limit * 1.5F)
            return true;
    return false;
}

static void number_by_position(const Figure *figure, GArray *quads)
{
    g_autoptr(Welder) welder = welder_new(figure->size / (2 * DN_MESH_MAX_COORD));
    for (guint i = 0; i < quads->len * 4; i++) {
        Corner *corner = &g_array_index(quads, Quad, i / 4).corners[i % 4];
        corner->vertex = welder_add(welder, corner->position);
    }
}

/* Only still figures are cut, as new vertices would have no motion. */
static GArray *make_quads(const Figure *figure, float coarseness, guint budget)
{
    const Scene *scene = figure->scene;
    bool still = figure->probes->len == 0;
    g_autoptr(GArray) whole = polygons_new();
    g_autoptr(GArray) large = polygons_new();
    for (guint i = 0; i < scene->polygons->len; i++) {
        const Polygon *triangle = &g_array_index(scene->polygons, Polygon, i);
        const PaletteLook *look = palette_materials_find(figure->palette, triangle->material);
        if (triangle->tag & TAG_DECAL)
            continue;
        if (still && look && look->own_uvs)
            split_at_repeats(triangle, 2 * budget, whole);
        else if (still && (!look || look->textured) &&
                 is_too_long(triangle, longest_sharp_side(figure, triangle) * coarseness))
            g_array_append_val(large, *triangle);
        else
            g_array_append_val(whole, *triangle);
    }
    GArray *quads = surface_cut(whole, scene->materials, INFINITY);
    g_autoptr(GArray) merged = surface_merge(large, scene->materials, NULL);
    for (guint i = 0; i < merged->len; i++) {
        const Polygon *polygon = &g_array_index(merged, Polygon, i);
        polygon_cut(polygon, scene_material(scene, polygon->material),
                    longest_sharp_side(figure, polygon) * coarseness, quads);
    }
    if (still)
        number_by_position(figure, quads);
    if (figure->lighting == LIGHTING_SMOOTH)
        quads_smooth(quads, FORCED_SMOOTH_CREASE);
    return quads;
}

Shape shape_make(const Figure *figure, guint budget)
{
    /* What to give up, in turn: sharpness on large faces, then flatness of quads. */
    static const struct {
        float coarseness, boldness;
    } attempts[] = { { 1, 1 }, { 2, 1 }, { 4, 1 }, { 16, 1 }, { INFINITY, 1 }, { INFINITY, 2 } };
    bool could_fit = figure->scene->polygons->len - figure->decals->len <= 2 * budget;
    for (guint i = 0; could_fit && i < G_N_ELEMENTS(attempts); i++) {
        g_autoptr(GArray) quads = make_quads(figure, attempts[i].coarseness, budget);
        shape_pair(figure, quads, attempts[i].boldness);
        if (quads->len > budget)
            continue;
        guint spare = quads->len * (guint)option_int(figure->options, "sorting-cuts") / 100;
        shape_untangle(figure, quads, MIN(budget, quads->len + spare));
        if (figure->probes->len == 0)
            number_by_position(figure, quads);
        return (Shape){ .quads = g_steal_pointer(&quads) };
    }
    return shape_simplify(figure, budget);
}

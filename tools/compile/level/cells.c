#include "compile/level/cells.h"

#include "base/parallel.h"

#define LARGEST_CELL 64.0F
/* Scenery this far outside the region is only seen from afar, and gets few, large cells. */
#define BACKDROP_MARGIN 16.0F
#define BACKDROP_CELLS 600.0F

#define PROBES 48
#define PROBE_START 0.002F
#define GRAZING_COSINE 0.2F
#define SQUARE_ON_SIGHT 5 /* Counts for this many that graze. */
#define BURIED_WITHIN 2.0F

static float total_area(const GArray *polygons)
{
    double area = 0;
    for (guint i = 0; i < polygons->len; i++)
        area += polygon_area(polygons_at(polygons, i));
    return (float)area;
}

/* Moves whatever lies well beyond the sides of `region` from `polygons` to `backdrop`. */
static void set_backdrop_aside(GArray **polygons, Box region, GArray *backdrop)
{
    for (int side = 0; side < 4; side++) {
        int axis = side / 2 * 2;
        float sign = side % 2 ? 1 : -1;
        Plane outwards = { .distance = sign * (side % 2 ? region.max : region.min).axis[axis] +
                                       BACKDROP_MARGIN };
        outwards.normal.axis[axis] = sign;
        GArray *inside = polygons_new();
        for (guint i = 0; i < (*polygons)->len; i++) {
            const Polygon *polygon = polygons_at(*polygons, i);
            if (polygon_side(polygon, outwards, BACKDROP_MARGIN / 2) & SIDE_FRONT)
                polygon_split(polygon, outwards, 0.01F, backdrop, inside);
            else
                g_array_append_val(inside, *polygon);
        }
        g_array_unref(*polygons);
        *polygons = inside;
    }
}

static bool has_gradient(const Polygon *polygon)
{
    for (guint i = 1; i < polygon->count; i++)
        if (memcmp(&polygon->corners[i].colour, &polygon->corners[0].colour, sizeof(Rgba)) != 0)
            return true;
    return false;
}

/* Shading that is painted over a texture would keep its faces from merging. */
static void lift_shading(GArray *polygons, const GArray *materials)
{
    g_autofree bool *shaded = g_new0(bool, materials->len);
    for (guint i = 0; i < polygons->len; i++)
        shaded[polygons_at(polygons, i)->material] |= has_gradient(polygons_at(polygons, i));
    for (guint i = 0; i < polygons->len; i++) {
        Polygon *polygon = polygons_at(polygons, i);
        if (!shaded[polygon->material] ||
            !g_array_index(materials, Material, polygon->material).image)
            continue;
        polygon->tag |= TAG_TINTED;
        for (guint j = 0; j < polygon->count; j++)
            polygon->corners[j].colour = RGBA_WHITE;
    }
}

/* Evenly spread directions on the side that `normal` points to. */
static Vec3 probe_direction(Vec3 normal, guint index)
{
    const float golden_angle = 2.39996323F;
    Vec3 across =
        vec3_normalize(vec3_cross(normal, fabsf(normal.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    float up = 1 - ((float)index + 0.5F) / PROBES, out = sqrtf(1 - up * up);
    float angle = golden_angle * (float)index;
    Vec3 aside = vec3_add(vec3_scale(across, cosf(angle)),
                          vec3_scale(vec3_cross(normal, across), sinf(angle)));
    return vec3_add(vec3_scale(normal, up), vec3_scale(aside, out));
}

/* Whether a sight line from a side finds anywhere that an eye could be. */
static bool finds_open_space(const Quad *quad, Ray ray, const LevelSource *source)
{
    bool is_back = quad->tag & TAG_BACK;
    RayHit hit;
    if (!rays_first_hit(source->rays, ray, &hit))
        return !is_back || ray.direction.y > -0.1F;
    const Polygon *polygon = rays_polygon(source->rays, hit.polygon);
    const Material *material = scene_material(source->scene, polygon->material);
    /* A room may be modelled from outside only, so just a tight fit buries a front. */
    bool roomy = !is_back && hit.distance * vec3_dot(ray.direction, quad->normal) > BURIED_WITHIN;
    return vec3_dot(polygon->normal, ray.direction) < 0 || material->cut_out ||
           material->translucent || roomy;
}

/* A side is hidden when it sees only the backs of faces or, if it is a back itself, the void below.
 */
static bool is_exposed(const Quad *quad, const LevelSource *source)
{
    /* A sliver of the world, seen edge on or from behind, is not worth drawing it for. */
    int wanted = quad->tag & TAG_BACK ? SQUARE_ON_SIGHT * PROBES / 8 : SQUARE_ON_SIGHT;
    for (guint i = 0; i < PROBES && wanted > 0; i++) {
        static const float at[4] = { 0.6F, 0.02F, 0.98F, 0.35F };
        Vec3 point = quad_at(quad, at[i % 4], at[i / 4 % 4]).position;
        Ray ray = ray_along(vec3_add(point, vec3_scale(quad->normal, PROBE_START)),
                            probe_direction(quad->normal, i), INFINITY);
        if (finds_open_space(quad, ray, source))
            wanted -= vec3_dot(ray.direction, quad->normal) > GRAZING_COSINE ? SQUARE_ON_SIGHT : 1;
    }
    return wanted <= 0;
}

typedef struct Exposure {
    const LevelSource *source;
    const GArray *quads;
    bool *exposed;
} Exposure;

static void find_exposure(gsize index, void *data)
{
    Exposure *job = data;
    job->exposed[index] = is_exposed(quads_at(job->quads, (guint)index), job->source);
}

static GArray *exposed_sides(GArray *quads, const LevelSource *source)
{
    for (guint i = 0, fronts = quads->len; i < fronts; i++) {
        if (scene_material(source->scene, quads_at(quads, i)->material)->two_sided) {
            Quad back = quad_reversed(quads_at(quads, i));
            g_array_append_val(quads, back);
        }
    }
    g_autofree bool *exposed = g_new(bool, quads->len);
    parallel_for("finding buried faces", quads->len, find_exposure,
                 &(Exposure){ source, quads, exposed });
    GArray *kept = quads_new();
    for (guint i = 0; i < quads->len; i++)
        if (exposed[i])
            g_array_append_val(kept, *quads_at(quads, i));
    if (kept->len == 0)
        array_append_all(kept, quads);
    return kept;
}

GArray *level_cells(const LevelSource *source, guint most, float *size)
{
    const GArray *materials = source->scene->materials;
    g_autoptr(GArray) drawn = g_array_copy(source->scene->polygons);
    for (guint i = 0; i < drawn->len; i++)
        polygons_at(drawn, i)->tag = 0;
    lift_shading(drawn, materials);
    g_autoptr(GArray) polygons =
        surface_merge(drawn, materials, &(MergeOptions){ .across_nodes = true });
    g_autoptr(GArray) backdrop = polygons_new();
    set_backdrop_aside(&polygons, source->region, backdrop);

    float area = total_area(polygons);
    while (area / (*size * *size) > 2.0F * (float)most)
        *size *= 2;
    g_autoptr(GArray) uncut = polygons_to_quads(polygons, materials, INFINITY);
    for (;; *size *= 2) {
        g_autoptr(GArray) quads = polygons_to_quads(polygons, materials, *size);
        bool cutting_adds_few = quads->len <= uncut->len + most / 4;
        float backdrop_size = *size * 4;
        while (total_area(backdrop) / (backdrop_size * backdrop_size) > BACKDROP_CELLS)
            backdrop_size *= 2;
        g_autoptr(GArray) outer = polygons_to_quads(backdrop, materials, backdrop_size);
        array_append_all(quads, outer);

        bool last_try = cutting_adds_few || *size >= LARGEST_CELL;
        if (!last_try && quads->len > 2 * most)
            continue;
        GArray *sides = exposed_sides(quads, source);
        if (sides->len <= most || last_try)
            return sides;
        g_array_unref(sides);
    }
}

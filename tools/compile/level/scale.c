/*
 * Each of several lengths in a level has a usual size in metres, and so votes for a scale. The
 * middle vote wins, and is rounded to a scale that people use.
 */
#include "compile/level/framing.h"
#include "compile/level/sample.h"
#include "compile/level/winding.h"

#define USUAL_WIDTH 70.0F
#define USUAL_REPEAT 3.0F /* Of a tiling texture. */
#define USUAL_GAP 8.0F    /* Between facing walls. */
#define USUAL_HEADROOM 4.5F
#define USUAL_WALL 2.5F /* The height of a tall face. */
#define LEAST_HEADROOM 2.0F
#define METRE_TOLERANCE 4.0F /* Most files are in metres: believe it unless this far out. */

enum { SAMPLES = 4000, FEWEST_VOTERS = 30, FEWEST_TERRACES = 5 };

/* Arrays of float. */
typedef struct Lengths {
    GArray *repeats, *gaps, *headrooms, *walls, *floor_heights;
    guint samples, squared; /* The second counts those on axis-aligned faces. */
} Lengths;

static void measure_point(Lengths *lengths, const Scene *scene, const Rays *rays,
                          const SurfacePoint *point, float skin)
{
    const Polygon *polygon = scene_polygon(scene, point->polygon);
    Vec3 gradient[2], n = point->normal;
    polygon_uv_gradients(polygon, gradient);
    float repeats_a_unit = MAX(vec3_length(gradient[0]), vec3_length(gradient[1]));
    /* A face that shows a small part of its image is on an atlas, and says nothing. */
    if (scene_material(scene, polygon->material)->image &&
        repeats_a_unit * vec3_length(box_size(polygon_bounds(polygon))) > 0.9F)
        floats_add(lengths->repeats, 1 / repeats_a_unit);
    lengths->squared += MAX(fabsf(n.x), MAX(fabsf(n.y), fabsf(n.z))) > 0.9999F;
    if (n.y > 0.8F)
        floats_add(lengths->floor_heights, point->position.y);

    Ray ray = { .origin = point->position, .direction = n, .near = skin, .far = INFINITY };
    RayHit hit;
    if (n.y > -0.8F && rays_first_hit(rays, ray, &hit) && !hit.back)
        floats_add(n.y > 0.8F ? lengths->headrooms : lengths->gaps, hit.distance);
}

static void measure(Lengths *lengths, const Scene *scene, Box region)
{
    g_autoptr(Rays) rays = rays_new(scene->polygons, scene->materials);
    g_autoptr(GArray) points = sample_surface(scene->polygons, region, SAMPLES, NULL);
    lengths->samples = points->len;
    for (guint i = 0; i < points->len; i++)
        measure_point(lengths, scene, rays, &g_array_index(points, SurfacePoint, i),
                      box_width(region) * 1e-4F);
    for (guint i = 0; i < scene->polygons->len; i++)
        if (fabsf(scene_polygon(scene, i)->normal.y) < 0.1F)
            floats_add(lengths->walls, box_size(polygon_bounds(scene_polygon(scene, i))).y);
}

static bool is_multiple(float length, float step)
{
    return fabsf(remainderf(length, step)) < 0.02F * step;
}

/* The size of a block if the level is terraced out of textured cubes, else 0. */
static float find_block(const Scene *scene, const Lengths *lengths)
{
    float block = sample_quantile(lengths->walls, 0.25F, 0);
    if (block <= 0 || (float)lengths->squared < 0.85F * (float)lengths->samples)
        return 0;
    guint fitting = 0;
    for (guint i = 0; i < scene->polygons->len; i++) {
        const Polygon *polygon = scene_polygon(scene, i);
        Vec3 size = box_size(polygon_bounds(polygon));
        fitting += scene_material(scene, polygon->material)->image && is_multiple(size.x, block) &&
                   is_multiple(size.y, block) && is_multiple(size.z, block);
    }
    guint terraces = 0;
    float last = -INFINITY;
    for (int part = 0; part < 50; part++) {
        float height = sample_quantile(lengths->floor_heights, (float)part / 49, 0);
        terraces += fabsf(height - last - block) < 0.02F * block;
        last = height;
    }
    bool one_repeat_each = sample_quantile(lengths->repeats, 0.5F, block) < 1.1F * block;
    return (float)fitting > 0.85F * (float)scene->polygons->len && one_repeat_each &&
                   terraces + 1 >= FEWEST_TERRACES
               ? block
               : 0;
}

static void vote(GArray *votes, GArray *lengths, float share, float usual, int weight)
{
    for (int i = 0; i < weight && lengths->len >= FEWEST_VOTERS; i++)
        floats_add(votes, sample_quantile(lengths, share, 0) / usual);
}

/* Errs towards a larger world, in which a player still fits through the doors. */
static float round_units(float units)
{
    if (units > 1 / METRE_TOLERANCE && units < METRE_TOLERANCE)
        return 1;
    float decimal = powf(10, roundf(log10f(units)));
    if ((units > 70 || units < 1) && units > decimal / 2 && units < decimal * 2.5F)
        return decimal;
    return exp2f(floorf(log2f(units) + 0.35F));
}

static float guess_units(const Lengths *lengths, Box region)
{
    g_autoptr(GArray) votes = floats_new();
    floats_add(votes, box_width(region) / USUAL_WIDTH);
    floats_add(votes, box_width(region) / USUAL_WIDTH);
    vote(votes, lengths->repeats, 0.5F, USUAL_REPEAT, 2);
    vote(votes, lengths->gaps, 0.5F, USUAL_GAP, 2);
    vote(votes, lengths->headrooms, 0.7F, USUAL_HEADROOM, 3);
    vote(votes, lengths->walls, 0.75F, USUAL_WALL, 1);
    float units = sample_quantile(votes, 0.5F, 1);
    units = units > 0 ? round_units(units) : 1;
    bool is_indoors = lengths->headrooms->len > lengths->floor_heights->len / 2;
    while (is_indoors &&
           sample_quantile(lengths->headrooms, 0.7F, INFINITY) < LEAST_HEADROOM * units)
        units /= 2;
    return units;
}

float framing_guess_scale(const Scene *scene, Box region, const char **reason)
{
    g_autoptr(GArray) repeats = floats_new();
    g_autoptr(GArray) gaps = floats_new();
    g_autoptr(GArray) headrooms = floats_new();
    g_autoptr(GArray) walls = floats_new();
    g_autoptr(GArray) floor_heights = floats_new();
    Lengths lengths = { repeats, gaps, headrooms, walls, .floor_heights = floor_heights };
    measure(&lengths, scene, region);

    float block = find_block(scene, &lengths);
    /* Blocks are measured on rounded coordinates; four digits undo that. */
    float digit = block > 0 ? powf(10, floorf(log10f(block)) - 3) : 0;
    float units = block > 0 ? roundf(block / digit) * digit : guess_units(&lengths, region);
    if (fabsf(units - 1) < 1e-3F) {
        *reason = NULL;
        return 1;
    }
    *reason = block > 0 ? "one block is a metre" : "judged by its rooms, walls and textures";
    return 1 / units;
}

/* Blender marks everything two-sided, which doubles the drawing; most backs can never be seen. */
#include "base/parallel.h"
#include "compile/level/sample.h"
#include "compile/mesh/figure.h"
#include "compile/rays.h"
#include "import/pose.h"

enum { MOST_RAYS = 48, FEWEST_RAYS = 6, RAY_BUDGET = 1500000, MOST_POSES = 8 };

/* A back that is in view along fewer of its rays shows only through a chink. */
#define CHINK 0.05F
/* Rays start this share of the size from their face. */
#define CLEARANCE 1e-4F

typedef enum Sides { SIDES_AUTO, SIDES_ONE, SIDES_TWO } Sides;

typedef struct Search {
    const Figure *figure;
    const GArray *posed;
    const Rays *rays;
    guint ray_count;
} Search;

static void look_behind(gsize index, void *data)
{
    const Search *search = data;
    Polygon *face = &g_array_index(search->figure->scene->polygons, Polygon, index);
    if (face->tag & TAG_TWO_SIDED ||
        !scene_material(search->figure->scene, face->material)->two_sided)
        return;
    const Polygon *posed = &g_array_index(search->posed, Polygon, index);
    const Corner *corners = posed->corners;
    guint escapes = 0;
    for (guint i = 0; i < search->ray_count && vec3_length(posed->normal) > 0; i++) {
        Vec2 place = sample_square(i);
        Vec3 edge = vec3_lerp(corners[1].position, corners[2].position, 0.05F + 0.9F * place.x);
        Vec3 direction =
            vec3_sub(vec3_scale(sample_sphere(i, search->ray_count), 0.95F), posed->normal);
        Ray ray = ray_along(vec3_lerp(corners[0].position, edge, 0.05F + 0.9F * sqrtf(place.y)),
                            vec3_normalize(direction), INFINITY);
        ray.near = search->figure->size * CLEARANCE;
        ray.skip_glass = true;
        escapes += !rays_blocked(search->rays, ray);
    }
    if ((float)escapes > CHINK * (float)search->ray_count)
        face->tag |= TAG_TWO_SIDED;
}

/* `pose` is NULL for the figure at rest. */
static void look_in_pose(const Figure *figure, const Pose *pose, guint ray_count)
{
    g_autoptr(GArray) posed = g_array_copy(figure->scene->polygons);
    for (guint i = 0; pose && i < posed->len; i++) {
        Polygon *face = &g_array_index(posed, Polygon, i);
        for (guint j = 0; j < face->count; j++)
            face->corners[j].position = pose->positions[face->corners[j].vertex];
        face->normal = vec3_normalize(corners_area_vector(face->corners, face->count));
    }
    g_autoptr(Rays) rays = rays_new(posed, figure->scene->materials);
    parallel_for(NULL, posed->len, look_behind, &(Search){ figure, posed, rays, ray_count });
}

void figure_choose_sides(const Figure *figure)
{
    const Scene *scene = figure->scene;
    Sides sides = (Sides)option_int(figure->options, "sides");
    bool any_two_sided = false;
    for (guint i = 0; i < scene->polygons->len; i++) {
        Polygon *face = &g_array_index(scene->polygons, Polygon, i);
        face->tag = sides == SIDES_TWO ? TAG_TWO_SIDED : 0;
        any_two_sided |= scene_material(scene, face->material)->two_sided;
    }
    if (sides != SIDES_AUTO || !any_two_sided)
        return;
    guint ray_count = CLAMP(RAY_BUDGET / scene->polygons->len, FEWEST_RAYS, MOST_RAYS);
    guint affordable = RAY_BUDGET / (scene->polygons->len * ray_count);
    guint poses = MIN(MIN(figure->probes->len, MOST_POSES), affordable);
    look_in_pose(figure, NULL, ray_count);
    for (guint i = 0; i < poses; i++)
        look_in_pose(figure, figure->probes->pdata[i * figure->probes->len / poses], ray_count);
}

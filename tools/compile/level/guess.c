#include "compile/level/guess.h"

#include "compile/level/quads.h"
#include "compile/rays.h"

#define PROBES 2000
#define FEWEST_FACES 5

typedef struct Shape {
    float enclosure; /* The share of its surface's sight lines that meet it again, at a distance. */
    float ground;    /* How much more of it faces up than down, as a share of its footprint. */
} Shape;

static Shape measure(const Scene *scene)
{
    Vec3 size = box_size(scene->bounds);
    float span = vec3_length(size);
    double area = 0, upward = 0;
    for (guint i = 0; i < scene->polygons->len; i++) {
        const Polygon *polygon = polygons_at(scene->polygons, i);
        area += polygon_area(polygon);
        upward += polygon_area(polygon) * polygon->normal.y;
    }

    g_autoptr(Rays) rays = rays_new(scene->polygons, scene->materials);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint probes = 0, hits = 0;
    double passed = 0;
    for (guint i = 0; i < scene->polygons->len; i++) {
        const Polygon *polygon = polygons_at(scene->polygons, i);
        for (passed += polygon_area(polygon); probes < passed / area * PROBES; probes++) {
            Vec3 direction = vec3_scale(polygon->normal, 0.6F);
            for (int axis = 0; axis < 3; axis++)
                direction.axis[axis] += (float)g_rand_double_range(random, -0.55, 0.55);
            Ray ray = ray_along(polygon_centre(polygon), vec3_normalize(direction), INFINITY);
            ray.near = span / 1000;
            RayHit hit;
            hits += rays_first_hit(rays, ray, &hit) && !hit.back;
        }
    }
    return (Shape){ (float)hits / PROBES, (float)fabs(upward) / MAX(size.x * size.z, 1e-12F) };
}

bool scene_is_a_place(const Scene *scene)
{
    if (scene->polygons->len < FEWEST_FACES)
        return false;
    Vec3 size = box_size(scene->bounds);
    Shape shape = measure(scene);
    bool low = size.y < 0.6F * MAX(size.x, size.z);
    /* An animated thing is a character, unless it is plainly a whole room or landscape. */
    if (scene->clip_count > 0)
        return shape.enclosure > 0.8F || (low && shape.ground > 0.5F);
    return shape.enclosure > (low ? 0.3F : 0.8F) || (low && shape.ground > 0.25F);
}

int level_guess(const char *path)
{
    /* A file that does not load gives the same error as either kind. */
    g_autoptr(Scene) scene = scene_load(path, NULL);
    return scene && scene_is_a_place(scene) ? 90 : 10;
}

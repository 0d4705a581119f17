/* Rays must give answers that do not depend on the tree that Embree happens to build. */
#include "host/level/sketch.h"

enum { RAY_COUNT = 4000 };

static void test_copies_change_nothing(void)
{
    g_autoptr(LevelSource) source = sketch_maze(7, 1);
    g_autoptr(GArray) doubled = g_array_copy(source->scene->polygons);
    g_array_append_vals(doubled, source->scene->polygons->data, source->scene->polygons->len);
    g_autoptr(Rays) once = rays_new(source->scene->polygons, source->scene->materials);
    g_autoptr(Rays) twice = rays_new(doubled, source->scene->materials);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < RAY_COUNT; i++) {
        /* At an edge, where polygons tie and a ray might slip through. */
        const Polygon *aim =
            rays_polygon(once, g_rand_int_range(random, 0, (gint32)source->scene->polygons->len));
        Ray ray = ray_between(sketch_point_in(random, source->region),
                              vec3_lerp(aim->corners[0].position, aim->corners[1].position,
                                        (float)g_rand_double(random)));
        ray.far = INFINITY;
        RayHit first = { 0 }, second = { 0 };
        g_assert_cmpint(rays_first_hit(once, ray, &first), ==, rays_first_hit(twice, ray, &second));
        g_assert_cmpuint(first.polygon, ==, second.polygon);
        g_assert_cmpfloat(first.distance, ==, second.distance);
    }
}

static void test_no_ray_leaves_a_room(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "room", "stone");
    sketch_room(sketch, (Box){ vec3(-20, 0, -20), vec3(20, 5, 20) });
    g_autoptr(LevelSource) source = sketch_load(sketch, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    Box bounds = box_empty();
    for (guint i = 0; i < source->scene->polygons->len; i++)
        bounds = box_include(bounds, rays_polygon(source->rays, i)->corners[0].position);
    for (int i = 0; i < RAY_COUNT; i++) {
        const Polygon *aim = rays_polygon(
            source->rays, g_rand_int_range(random, 0, (gint32)source->scene->polygons->len));
        Vec3 eye = vec3_lerp(sketch_point_in(random, bounds), box_centre(bounds), 0.1F);
        Ray ray = ray_between(eye, vec3_lerp(aim->corners[0].position, aim->corners[1].position,
                                             (float)g_rand_double(random)));
        g_assert_cmpfloat_with_epsilon(
            rays_reach(source->rays, ray_along(eye, ray.direction, INFINITY)), ray.far, 0.01);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rays/copies-change-nothing", test_copies_change_nothing);
    g_test_add_func("/rays/no-ray-leaves-a-room", test_no_ray_leaves_a_room);
    return g_test_run();
}

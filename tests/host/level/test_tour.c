#include "compile/level/gaze.h"
#include "compile/level/tour.h"
#include "compile/level/walk.h"
#include "host/level/sketch.h"

static void check_walk(const LevelSource *source, float least_span)
{
    g_autoptr(GArray) keys = tour_plan(source);
    g_assert_cmpuint(keys->len, >=, TOUR_MIN_SECONDS * TOUR_KEYS_PER_SECOND);
    g_assert_cmpuint(keys->len, <=, TOUR_MAX_SECONDS * TOUR_KEYS_PER_SECOND);
    Box span = box_empty();
    guint at_eye_height = 0, staring = 0;
    for (guint i = 0; i < keys->len; i++) {
        Pose key = g_array_index(keys, Pose, i),
             next = g_array_index(keys, Pose, (i + 1) % keys->len);
        g_assert_true(walk_is_clear(source->rays, key.position, next.position));
        g_assert_cmpfloat(walk_space(source->rays, key.position, 1), >, 0.2);
        g_assert_cmpfloat(vec3_distance(key.position, next.position) * TOUR_KEYS_PER_SECOND, <, 10);
        g_assert_cmpfloat(fabsf(angle_between(key.yaw, next.yaw)) * TOUR_KEYS_PER_SECOND, <,
                          G_PI_2 + 0.01);
        float height = rays_reach(source->rays, ray_along(key.position, vec3(0, -1, 0), 9));
        at_eye_height += height > 1.1F && height < 2.5F;
        staring += rays_blocked(source->rays, ray_along(key.position, pose_forward(key), 1.5F));
        span = box_include(span, key.position);
    }
    g_assert_cmpuint(at_eye_height, >, keys->len * 9 / 10);
    g_assert_cmpuint(staring, <, keys->len / 30);
    g_assert_cmpfloat(box_width(span), >, least_span * box_width(source->region));
}

static void test_mazes(void)
{
    for (guint32 seed = 1; seed <= 2; seed++) {
        g_autoptr(LevelSource) source = sketch_maze(11, seed);
        check_walk(source, 0.5F);
    }
}

static void test_hills(void)
{
    g_autoptr(LevelSource) source = sketch_hills(40);
    check_walk(source, 0.5F);
}

static void test_inside_not_on_the_roof(void)
{
    GString *sketch = sketch_new();
    sketch_village(sketch, NULL);
    sketch_box(sketch, (Box){ vec3(-21, -1, -21), vec3(21, 6, 21) });
    sketch_room(sketch, (Box){ vec3(-20, -0.5F, -20), vec3(20, 5, 20) });
    g_autoptr(LevelSource) source = sketch_load(sketch, NULL);
    g_autoptr(GArray) keys = tour_plan(source);
    for (guint i = 0; i < keys->len; i++)
        g_assert_cmpfloat_with_epsilon(g_array_index(keys, Pose, i).position.y, LEVEL_EYE_HEIGHT,
                                       0.1);
}

static void test_no_floor(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "post", "stone");
    sketch_quad(sketch, vec3(-30, 0, 0), vec3(60, 0, 0), vec3(0, 5, 0));
    g_autoptr(LevelSource) source = sketch_load(sketch, NULL);
    g_autoptr(GArray) keys = tour_plan(source);
    Pose start = tour_pose(keys, 0);
    g_assert_true(
        rays_blocked(source->rays, ray_along(start.position, pose_forward(start), INFINITY)));
}

static void test_corpus(gconstpointer name)
{
    g_autoptr(LevelSource) source = sketch_corpus(name);
    if (source)
        check_walk(source, 0.3F);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tour/mazes", test_mazes);
    g_test_add_func("/tour/hills", test_hills);
    g_test_add_func("/tour/inside-not-on-the-roof", test_inside_not_on_the_roof);
    g_test_add_func("/tour/no-floor", test_no_floor);
    g_test_add_data_func("/tour/voxels", "voxel_world/scene_textured.glb", test_corpus);
    g_test_add_data_func("/tour/arena", "cube2_dutility/dutility.obj", test_corpus);
    return g_test_run();
}

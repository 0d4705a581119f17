#include "compile/level/sample.h"
#include "host/level/sketch.h"

static const Vec3 up = { .y = 1 };

static float on_floor(const Lighting *lighting, float x, float z, float radius)
{
    return lighting_at(lighting, vec3(x, 0, z), up, radius).y;
}

/* A house from x = 0 to 6, with the sun halfway up the sky along +x: its shadow ends at x = -4. */
static LevelSource *load_house(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "house", "stone");
    sketch_floor(sketch, 20, 0);
    sketch_box(sketch, (Box){ vec3(0, 0, -8), vec3(6, 4, 8) });
    return sketch_load(sketch, NULL);
}

static void test_shadows_and_corners(void)
{
    g_autoptr(LevelSource) source = load_house();
    g_autoptr(Options) options = sketch_options("sun", "-90, 45", NULL);
    g_autoptr(Lighting) lighting = lighting_new(source, options);
    float open = on_floor(lighting, -12, 0, 0.5F), shade = on_floor(lighting, -3, 0, 0.5F);
    g_assert_cmpfloat_with_epsilon(open, 1.05, 0.12);
    g_assert_cmpfloat(shade, <, open - 0.3);
    g_assert_cmpfloat_with_epsilon(on_floor(lighting, -4, 0, 0.5F), (open + shade) / 2, 0.08);
    g_assert_cmpfloat(on_floor(lighting, 0, 0, 0.5F), <, shade - 0.05);
    /* A corner on the sunny wall's foot takes no darkness from under the house. */
    g_assert_cmpfloat(on_floor(lighting, 6, 0, 0.5F), >, shade + 0.15);
}

static void test_coarse_agrees_with_fine(void)
{
    g_autoptr(LevelSource) source = load_house();
    g_autoptr(Options) options = sketch_options("sun", "-90, 45", NULL);
    g_autoptr(Lighting) lighting = lighting_new(source, options);
    for (int x = -8; x <= -3; x++) {
        float mean = 0;
        for (guint i = 0; i < 50; i++)
            mean += on_floor(lighting, (float)x + 2 * sample_disc(i, 50).x,
                             2 * sample_disc(i, 50).y, 0.2F) /
                    50;
        g_assert_cmpfloat_with_epsilon(on_floor(lighting, (float)x, 0, 2), mean, 0.05);
    }
}

static void test_no_leak_into_a_room(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "hut", "stone");
    sketch_floor(sketch, 20, 0);
    sketch_box(sketch, (Box){ vec3(-8.1F, -1, -8.1F), vec3(8.1F, 3.1F, 8.1F) });
    sketch_room(sketch, (Box){ vec3(-8, -0.5F, -8), vec3(8, 3, 8) });
    g_autoptr(LevelSource) source = sketch_load(sketch, NULL);
    g_autoptr(Options) options = sketch_options("light", "file", "sun", "-90, 45", NULL);
    g_autoptr(Lighting) lighting = lighting_new(source, options);
    g_assert_cmpfloat(on_floor(lighting, 8, 0, 2), <=, on_floor(lighting, 0, 0, 2));
}

static void test_indoors_is_lit_and_shapely(void)
{
    g_autoptr(LevelSource) source = sketch_maze(9, 1);
    g_autoptr(Lighting) lighting = lighting_new(source, NULL);
    g_autoptr(GArray) points = sample_surface(source->scene->polygons, source->region, 400, NULL);
    g_autoptr(GArray) levels = floats_new();
    for (guint i = 0; i < points->len; i++) {
        const SurfacePoint *point = &g_array_index(points, SurfacePoint, i);
        floats_add(levels, lighting_at(lighting, point->position, point->normal, 0.5F).y);
    }
    g_assert_cmpfloat(sample_quantile(levels, 0.05F, 0), >, 0.35);
    g_assert_cmpfloat_with_epsilon(sample_quantile(levels, 0.5F, 0), 0.85, 0.2);
    g_assert_cmpfloat(sample_quantile(levels, 0.9F, 0) - sample_quantile(levels, 0.1F, 0), >, 0.25);
}

/* Exporters give watts, candelas or neither. */
static void test_lamps_in_any_unit(void)
{
    Vec3 lights[2];
    for (int i = 0; i < 2; i++) {
        g_autoptr(LevelSource) source = load_house();
        float power = i ? 5000 : 2;
        Light lamps[] = { { LIGHT_POINT, .position = vec3(-5, 2, 0), .colour = vec3(power, 0, 0) },
                          { LIGHT_POINT, .position = vec3(11, 2, 0),
                            .colour = vec3(0, 0, power) } };
        g_array_append_vals(source->scene->lights, lamps, 2);
        g_autoptr(Lighting) lighting = lighting_new(source, NULL);
        lights[i] = lighting_at(lighting, vec3(-3, 0, 0), up, 0.5F);
    }
    g_assert_cmpfloat(vec3_distance(lights[0], lights[1]), <, 1e-3);
    g_assert_cmpfloat(lights[0].x, >, lights[0].y + 0.5);
    g_assert_cmpfloat(lights[0].z, <, lights[0].y + 0.1); /* The house hides the blue one. */
}

static void test_none(void)
{
    g_autoptr(LevelSource) source = load_house();
    g_autoptr(Options) options = sketch_options("light", "none", NULL);
    g_autoptr(Lighting) lighting = lighting_new(source, options);
    g_assert_cmpfloat(on_floor(lighting, -1, 0, 0.5F), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/light/shadows-and-corners", test_shadows_and_corners);
    g_test_add_func("/light/coarse-agrees-with-fine", test_coarse_agrees_with_fine);
    g_test_add_func("/light/no-leak-into-a-room", test_no_leak_into_a_room);
    g_test_add_func("/light/indoors-is-lit-and-shapely", test_indoors_is_lit_and_shapely);
    g_test_add_func("/light/lamps-in-any-unit", test_lamps_in_any_unit);
    g_test_add_func("/light/none", test_none);
    return g_test_run();
}

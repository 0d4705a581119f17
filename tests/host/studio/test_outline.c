/* Levels from drawings and silhouettes. */
#include "import/image.h"
#include "support/scratch.h"
#include "terrain/geometry.h"
#include "terrain/trace.h"

static TerrainLevel *trace_svg(const char *size, const char *body, GError **error)
{
    g_autofree char *text =
        g_strdup_printf("<svg xmlns='http://www.w3.org/2000/svg' %s>%s</svg>", size, body);
    return level_from_outline(scratch_text(scratch_folder(), "a.svg", text), error);
}

static bool is_solid(const TerrainLevel *level, float x, float y)
{
    bool solid = false;
    for (guint i = 0; i < level->shapes->len; i++) {
        g_autoptr(Geometry) geometry = geometry_new(level->shapes->pdata[i]);
        solid |= geometry_contains(geometry, (Vec2){ x, y });
    }
    return solid;
}

static void straight_edges_come_out_exact(void)
{
    g_autoptr(TerrainLevel) level =
        trace_svg("width='2000' height='500'", "<path d='M0 400H600L1000 300H2000V500H0z'/>", NULL);
    g_autofree char *text = terrain_level_format(level);
    g_assert_cmpuint(terrain_shape_points(level->shapes->pdata[0], 0)->len, ==, 6);
    g_assert_true(g_regex_match_simple("size 2000 500\n", text, 0, 0));
    g_assert_true(g_regex_match_simple(" 0 400\n", text, 0, 0) &&
                  g_regex_match_simple(" (59[89]|60[012]) 400\n", text, 0, 0));
    g_assert_true(g_regex_match_simple(" 2000 300\n", text, 0, 0) &&
                  g_regex_match_simple(" (99[89]|100[012]) 300\n", text, 0, 0));
}

static void a_small_ring_is_enlarged_and_keeps_its_hole(void)
{
    const char *const backgrounds[] = { "", "<rect width='64' height='64' fill='white'/>",
                                        "<rect width='64' height='64'/>" };
    for (gsize i = 0; i < G_N_ELEMENTS(backgrounds); i++) {
        g_autofree char *body = g_strconcat(
            backgrounds[i],
            "<circle cx='32' cy='32' r='20' fill='none' stroke='gray' stroke-width='10'/>", NULL);
        g_autoptr(TerrainLevel) level = trace_svg("viewBox='0 0 64 64'", body, NULL);
        const TerrainShape *ring = level->shapes->pdata[0];
        g_assert_cmpint(level->width, ==, 1024);
        g_assert_cmpuint(level->shapes->len, ==, 1);
        g_assert_cmpuint(ring->contours->len, ==, 2);
        g_assert_cmpuint(terrain_shape_points(ring, 0)->len, <=, 24);
        for (int degrees = 0; degrees < 360; degrees += 17) {
            float x = cosf((float)(degrees * G_PI / 180)), y = sinf((float)(degrees * G_PI / 180));
            g_assert_true(is_solid(level, 512 + 398 * x, 512 + 398 * y));
            g_assert_false(is_solid(level, 512 + 402 * x, 512 + 402 * y));
            g_assert_false(is_solid(level, 512 + 238 * x, 512 + 238 * y));
        }
    }
}

static void a_picture_gives_its_opaque_part(void)
{
    g_autoptr(Image) image = image_new(256, 64);
    for (int i = 256 * 48; i < 256 * 64; i++)
        image->pixels[i] = RGBA_WHITE;
    const char *path = scratch_path(scratch_folder(), "a.png");
    g_assert_true(image_save_png(image, path, NULL));
    g_autoptr(TerrainLevel) level = level_from_outline(path, NULL);
    g_assert_cmpint(level->height, ==, 256);
    g_assert_true(is_solid(level, 1, 193) && is_solid(level, 1023, 193) &&
                  !is_solid(level, 500, 191));
}

static void bad_drawings_are_named(void)
{
    const char *const cases[][3] = {
        { "width='64' height='64'", "", "nothing solid" },
        { "width='0' height='0'", "<rect width='9' height='9'/>", "no size" },
        { "width='64' height='64'", "<g>", "cannot be read" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(trace_svg(cases[i][0], cases[i][1], &error));
        g_assert_nonnull(strstr(error->message, "a.svg: error: "));
        g_assert_nonnull(strstr(error->message, cases[i][2]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outline/straight", straight_edges_come_out_exact);
    g_test_add_func("/outline/ring", a_small_ring_is_enlarged_and_keeps_its_hole);
    g_test_add_func("/outline/picture", a_picture_gives_its_opaque_part);
    g_test_add_func("/outline/bad", bad_drawings_are_named);
    return g_test_run();
}

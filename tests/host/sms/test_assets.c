/* Models to points, and pictures to tiles. */
#include "compile/sms/assets.h"
#include "compile/sms/points.h"
#include "support/scratch.h"

static void load_points(const char *name, guint count, Vec3 *points)
{
    g_autofree char *path = g_strdup_printf("examples/tween/art/%s.obj", name);
    g_autoptr(Scene) scene = scene_load(path, NULL);
    points_from_scene(scene, count, points);
}

static float closest_pair(const Vec3 *points, guint count)
{
    float least = INFINITY;
    for (guint i = 0; i < count; i++)
        for (guint j = 0; j < i; j++)
            least = fminf(least, vec3_distance(points[i], points[j]));
    return least;
}

static void test_cube_keeps_corners_and_thirds(void)
{
    Vec3 points[36];
    load_points("cube", 36, points);
    guint corners = 0, thirds = 0;
    for (guint i = 0; i < 36; i++) {
        corners += fabsf(vec3_length(points[i]) - 1) < 1e-4F;
        thirds += fabsf(vec3_length(points[i]) - sqrtf((2 + 1.0F / 9) / 3)) < 1e-4F;
    }
    g_assert_cmpuint(corners, ==, 8);
    g_assert_cmpuint(thirds, ==, 24);
}

static void test_beads_are_points(void)
{
    Vec3 points[36];
    load_points("jack", 36, points);
    g_assert_cmpfloat_with_epsilon(closest_pair(points, 36), 1.0 / 6, 1e-3);
}

/* Thirty-six points on a sphere can be at most 0.59 apart. */
static void test_surface_is_even(void)
{
    Vec3 points[36];
    load_points("globe", 36, points);
    g_assert_cmpfloat(closest_pair(points, 36), >, 0.45);
    for (guint i = 0; i < 36; i++)
        g_assert_cmpfloat_with_epsilon(vec3_length(points[i]), 0.96, 0.0401);
}

static void test_any_count_fits_the_sphere(void)
{
    static const guint counts[] = { 1, 2, 13, 37, SMS_SHAPE_MAX_POINTS };
    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
        Vec3 points[SMS_SHAPE_MAX_POINTS];
        load_points("saddle", counts[i], points);
        g_assert_cmpfloat(closest_pair(points, counts[i]), >, 0.05);
        for (guint j = 0; j < counts[i]; j++)
            g_assert_cmpfloat(vec3_length(points[j]), <=, 1.0001);
    }
}

static Image *noise(GRand *random, int width, int height, guint colours)
{
    Image *image = image_new(width, height);
    for (int i = 0; i < width * height; i++) {
        guint code = g_rand_int_range(random, 0, (int)colours + 1) * 5;
        image->pixels[i] =
            (Rgba){ code % 4 * 85, code / 4 % 4 * 85, code / 16 % 4 * 85, code ? 255 : 0 };
    }
    return image;
}

static void test_few_colours_are_exact(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Image) image = noise(random, 8, 8, 15);
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    g_ptr_array_add(images, image);
    TilePalette palette = tile_palette_for(images, FALSE, TRUE);
    Tile tile = tile_cut(image, 0, 0, &palette),
         turned = tile_flip(tile, SMS_CELL_FLIP_X | SMS_CELL_FLIP_Y);
    for (int i = 0; i < 64; i++) {
        g_assert_cmpmem(&palette.colours[tile_pixel(&tile, i % 8, i / 8)], 4, &image->pixels[i], 4);
        g_assert_cmpuint(tile_pixel(&turned, 7 - i % 8, 7 - i / 8), ==,
                         tile_pixel(&tile, i % 8, i / 8));
    }
}

/* Any picture, as any kind, gives tiles that fit or an error that names it. */
static void test_any_picture_fits_or_is_refused(void)
{
    static const char *const kinds[] = { "sprites", "blobs", "font", "picture", "colours" };
    static const int sides[] = { 1, 7, 8, 16, 17, 32, 128, 200 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    const char *path = scratch_path(scratch_folder(), "art.png");
    guint built = 0, refused = 0;
    for (int round = 0; round < 100; round++) {
        int width = sides[g_rand_int_range(random, 0, 8)],
            height = sides[g_rand_int_range(random, 0, 8)];
        g_autoptr(Image) image = noise(random, width, height, 40);
        g_assert_true(image_save_png(image, path, NULL));
        const AssetKind *kind = rom_asset_kind_find(kinds[round % 5], "", 0, NULL);
        g_autoptr(Options) options = options_new(kind->options);
        if (round % 2)
            options_set(options, round % 5 ? "mirror" : "frame", round % 5 ? "yes" : "8, 8", "", 0,
                        NULL);
        g_autoptr(GError) error = NULL;
        g_autoptr(RomAssets) assets = rom_assets_compile(
            &(RomAsset){ kind, "art", path, options, NULL }, 1, round % SMS_ROM_KINDS, &error);
        g_assert_true(assets ? assets->tile_count <= SMS_TILES
                             : g_str_has_prefix(error->message, path));
        built += assets != NULL;
        refused += assets == NULL;
    }
    g_assert_cmpuint(MIN(built, refused), >, 20);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/points/cube", test_cube_keeps_corners_and_thirds);
    g_test_add_func("/points/beads", test_beads_are_points);
    g_test_add_func("/points/surface", test_surface_is_even);
    g_test_add_func("/points/any-count", test_any_count_fits_the_sphere);
    g_test_add_func("/tiles/few-colours", test_few_colours_are_exact);
    g_test_add_func("/tiles/any-picture", test_any_picture_fits_or_is_refused);
    return g_test_run();
}

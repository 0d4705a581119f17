/* Skies and floors as compiled: pictures of any shape, and sizes at the options' limits. */
#include "base/bytes.h"
#include "compile/backdrop/sky.h"
#include "compile/job.h"
#include "format/backdrop.h"
#include "support/compiling.h"

#include <glib/gstdio.h>

extern const AssetKind sky_kind, floor_kind;

static const Rgba red = { 255, 0, 0, 255 };
static const Rgba green = { 0, 255, 0, 255 };

static AssetOutput *compile(const AssetKind *kind, const Image *picture, const char *const *options)
{
    g_autofree char *folder = g_dir_make_tmp("backdrop-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "picture.png", NULL);
    g_autoptr(GError) error = NULL;
    g_assert_true(!picture || image_save_png(picture, path, NULL));
    AssetOutput *output = asset_compile_alone(kind, picture ? path : NULL, options, &error);
    g_assert_no_error(error);
    (void)g_remove(path);
    g_rmdir(folder);
    return output;
}

static const guint8 *bytes_of(const AssetOutput *output, AssetItemType type, DnMemory memory,
                              gsize *size)
{
    return g_bytes_get_data(asset_output_find(output, type, memory)->bytes, size);
}

/* What the console shows in a column, so many degrees above the horizon. */
static guint16 sky_colour(const AssetOutput *sky, int column, double degrees)
{
    const DnSky *record = (const DnSky *)bytes_of(sky, ASSET_ITEM_STORE, DN_MEMORY_HIGH, NULL);
    int row = record->rows[(int)((90 - degrees) / 180 * DN_SKY_ELEVATIONS)];
    int index = bytes_of(sky, ASSET_ITEM_UPLOAD, DN_MEMORY_VDP2, NULL)[row * DN_SKY_WIDTH + column];
    guint32 address = asset_output_find(sky, ASSET_ITEM_UPLOAD, DN_MEMORY_COLOUR)->value;
    return get_u16(bytes_of(sky, ASSET_ITEM_UPLOAD, DN_MEMORY_COLOUR, NULL) +
                   (2 * (get_u16(&record->first_colour) + index) - address));
}

static Image *red_over_green(int width, int height)
{
    Image *picture = image_new(width, height);
    for (int i = 0; i < width * height; i++)
        picture->pixels[i] = i / width < height / 2 ? red : green;
    return picture;
}

static void test_shapes(void)
{
    const struct {
        int width, height;
        const char *option;
        double border; /* Degrees up at which red meets green. */
    } cases[] = {
        { 200, 100, NULL, 0 },    { 400, 100, NULL, 45 },
        { 128, 96, NULL, 33.75 }, { 400, 100, "horizon=0.75", 22.5 },
        { 2, 2, NULL, 22.5 },     { 800, 10, NULL, 2.25 },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Image) picture = red_over_green(cases[i].width, cases[i].height);
        g_autoptr(AssetOutput) sky = compile(&sky_kind, picture, OPTIONS(cases[i].option));
        g_assert_cmphex(sky_colour(sky, 700, 89), ==, rgba_to_rgb555(red));
        g_assert_cmphex(sky_colour(sky, 0, cases[i].border + 1), ==, rgba_to_rgb555(red));
        g_assert_cmphex(sky_colour(sky, 300, cases[i].border - 1), ==, rgba_to_rgb555(green));
        g_assert_cmphex(sky_colour(sky, 1023, -89), ==, rgba_to_rgb555(green));
        gsize size;
        bytes_of(sky, ASSET_ITEM_UPLOAD, DN_MEMORY_VDP2, &size);
        g_assert_cmpuint(size, <=, 4 * DN_SKY_WIDTH);
    }
}

static void test_busy_sky_fits(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(Image) picture = image_new(PANORAMA_WIDTH, PANORAMA_HEIGHT);
    for (int i = 0; i < PANORAMA_WIDTH * PANORAMA_HEIGHT; i++)
        picture->pixels[i] = g_rand_boolean(random) ? red : green;
    g_autoptr(AssetOutput) sky = compile(&sky_kind, picture, NULL);
    gsize size;
    bytes_of(sky, ASSET_ITEM_UPLOAD, DN_MEMORY_VDP2, &size);
    g_assert_cmpuint(size, ==, DN_SKY_MAX_ROWS * DN_SKY_WIDTH);
    /* The rows by the horizon are the last to be joined. */
    const Rgba *row = &picture->pixels[(PANORAMA_HEIGHT / 2 - 1) * PANORAMA_WIDTH];
    for (int x = 0; x < PANORAMA_WIDTH; x++)
        g_assert_cmphex(sky_colour(sky, x, 0.1), ==, rgba_to_rgb555(row[x]));
}

static void test_generated_sky(void)
{
    g_autoptr(AssetOutput) clear =
        compile(&sky_kind, NULL, OPTIONS("clouds=0", "zenith=#000000", "haze=#FF0000"));
    g_assert_cmphex(sky_colour(clear, 5, -1), ==, 31);
    g_assert_cmpuint(sky_colour(clear, 5, 89), <=, 2);
    g_autoptr(AssetOutput) cloudy = compile(&sky_kind, NULL, NULL);
    int changes = 0;
    for (int x = 1; x < DN_SKY_WIDTH; x++)
        changes += sky_colour(cloudy, x, 20) != sky_colour(cloudy, x - 1, 20);
    g_assert_cmpint(changes, >, 50);
}

/* Every name points at a character that exists, and the far map's border is blank. */
static void check_floor(const AssetOutput *floor)
{
    gsize character_bytes = 0;
    const guint8 *names = NULL;
    gsize name_bytes = 0;
    for (guint i = 0; i < floor->items->len; i++) {
        const AssetItem *item = &g_array_index(floor->items, AssetItem, i);
        if (item->type == ASSET_ITEM_UPLOAD && item->value == DN_FLOOR_CHARACTERS)
            character_bytes = g_bytes_get_size(item->bytes);
        else if (item->type == ASSET_ITEM_UPLOAD)
            names = g_bytes_get_data(item->bytes, &name_bytes);
    }
    g_assert_cmpuint(name_bytes, ==, DN_FLOOR_COEFFICIENTS);
    guint palettes = 0;
    for (gsize i = 0; i < name_bytes; i += 2) {
        g_assert_cmpuint((get_u16(names + i) & 0xFFF) * 128U, <, character_bytes);
        palettes |= 1U << (get_u16(names + i) >> 12);
        if (i < DN_FLOOR_NEAR_NAMES / 4 && i % 2048 < 64)
            g_assert_cmpuint(get_u16(names + i), ==, 0);
    }
    g_assert_cmphex(palettes, ==, 0xFFFF);
}

static void test_floor_extremes(void)
{
    const char *const sizes[] = { "floor-size=0.125", "floor-size=3", "floor-size=1000" };
    const char *const distances[] = { "floor-distance=1", "floor-distance=30000" };
    const int sides[][2] = { { 1, 1 }, { 60, 100 }, { 600, 300 } };
    for (int i = 0; i < 3 * 3 * 2; i++) {
        g_autoptr(Image) picture = red_over_green(sides[i % 3][0], sides[i % 3][1]);
        g_autoptr(AssetOutput) floor =
            compile(&floor_kind, picture, OPTIONS(sizes[i / 3 % 3], distances[i / 9]));
        check_floor(floor);
    }
    g_autoptr(Image) transparent = image_new(8, 8);
    g_autoptr(AssetOutput) floor = compile(&floor_kind, transparent, NULL);
    check_floor(floor);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sky/shapes", test_shapes);
    g_test_add_func("/sky/busy-sky-fits", test_busy_sky_fits);
    g_test_add_func("/sky/generated", test_generated_sky);
    g_test_add_func("/floor/extremes", test_floor_extremes);
    return g_test_run();
}

/* Each kind of layer, with art in which a colour says which picture it is from. */
#include "samples.h"
#include "support/scratch.h"
#include "terrain/decor.h"

enum { SIDE = 256 };

/* As 15-bit colours. Row n of the sheet of panels is PANEL + n. */
enum {
    SKY = -1,
    BASE = 31,
    BODY = 31 << 5,
    START = 31 << 10,
    END = 1023,
    CORNER = 9999,
    PANEL = 20000
};

static const char *folder;

static void save_art(const char *name, int width, int height, int colour, int band)
{
    g_autoptr(Image) image = image_new(width, height);
    for (int i = 0; i < width * height; i++) {
        if (band >= 0 || i % 2) /* A negative band makes every other column clear. */
            image->pixels[i] =
                rgba_from_rgb555((guint16)(colour + (band > 0 ? i / width / band : 0)));
    }
    g_assert_true(image_save_png(image, scratch_path(folder, name), NULL));
}

static void make_art(void)
{
    folder = scratch_folder();
    save_art("base.png", 8, 8, BASE, 0);
    save_art("mesh.png", 8, 8, BASE, -1);
    save_art("body.png", 16, 16, BODY, 0);
    save_art("start.png", 16, 16, START, 0);
    save_art("end.png", 16, 16, END, 0);
    save_art("corner.png", 8, 8, CORNER, 0);
    save_art("panels.png", 32, 128, PANEL, 32);
}

static Profile *load(const char *text, GError **error)
{
    scratch_text(folder, "my.profile", text);
    return profile_load("my.profile", scratch_path(folder, "a.terrain"), NULL, error);
}

static Profile *profile_of(const char *text)
{
    make_art();
    g_autoptr(GError) error = NULL;
    Profile *profile = load(text, &error);
    g_assert_no_error(error);
    return profile;
}

static Image *render(Profile *profile, const TerrainLevel *level)
{
    g_autoptr(Decor) decor = decor_new(level, profile);
    Image *image = image_new(SIDE, SIDE);
    decor_render(decor, 0, 0, image);
    return image;
}

static Image *picture(const char *profile_text, const char *shapes)
{
    g_autoptr(Profile) profile = profile_of(profile_text);
    g_autoptr(TerrainLevel) level = sample_level(shapes);
    return render(profile, level);
}

static int at(const Image *image, int x, int y)
{
    Rgba pixel = image->pixels[y * SIDE + x];
    return pixel.a ? rgba_to_rgb555(pixel) : SKY;
}

#define assert_at(image, x, y, colour) g_assert_cmpint(at(image, x, y), ==, colour)

#define WITH_BASE "[base]\nimage = base.png\n"
#define BOX "shape\n32 32\n224 32\n224 224\n32 224\n"
#define BOX_BACKWARDS "shape\n32 224\n224 224\n224 32\n32 32\n"

static void test_base_is_cropped(void)
{
    g_autoptr(Image) image = picture(WITH_BASE, BOX "hole\n64 64\n96 64\n96 96\n64 96\n");
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool hole = MIN(x, y) >= 64 && MAX(x, y) < 96;
            assert_at(image, x, y, MIN(x, y) >= 32 && MAX(x, y) < 224 && !hole ? BASE : SKY);
        }
    }
}

static void test_edges_and_caps(const void *follow)
{
    g_autofree char *text =
        g_strconcat(WITH_BASE "[edge]\nimage = body.png\nangles = floor\nwidth = 12\noutside = 2\n"
                              "left-cap = start.png\nright-cap = end.png\noverhang = 4\nfollow = ",
                    follow, NULL);
    g_autoptr(Image) image = picture(text, BOX), other = picture(text, BOX_BACKWARDS);
    g_assert_cmpmem(image->pixels, SIDE * SIDE * sizeof(Rgba), other->pixels,
                    SIDE * SIDE * sizeof(Rgba));
    for (int y = 0; y < SIDE; y++)
        assert_at(image, 128, y, y < 30 || y >= 224 ? SKY : y < 42 ? BODY : BASE);
    for (int x = 0; x < SIDE; x++)
        assert_at(image, x, 35, x < 28 || x >= 228 ? SKY : x < 44 ? START : x < 212 ? BODY : END);

    /* A shelf 4 thick, 4 above more of its own shape; and the shelf's tip. */
    g_autoptr(Image) thin =
        picture(text, "shape\n32 32\n224 32\n224 224\n32 224\n32 40 bare\n200 40\n200 36\n32 36\n");
    assert_at(thin, 128, 35, BODY);
    assert_at(thin, 128, 37, SKY);
    assert_at(thin, 128, 41, BASE);
    assert_at(thin, 29, 37, SKY);

    /* The floor of a bow tie's second half is the edge that was the first's ceiling. */
    g_autoptr(Image) tie = picture(text, "shape\n0 64\n256 192\n256 64\n0 192\n");
    assert_at(tie, 48, 92, BODY);
    assert_at(tie, 208, 92, BODY);
    assert_at(tie, 48, 164, BASE);
    assert_at(tie, 208, 164, BASE);
}

static void test_border_follows_a_curve(void)
{
    g_autoptr(Image) image = picture(WITH_BASE "[edge]\nimage = body.png\n",
                                     "shape\n128 28 in -55 0 out 55 0\n228 128 in 0 -55 out 0 55\n"
                                     "128 228 in 55 0 out -55 0\n28 128 in 0 55 out 0 -55\n");
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double radius = hypot(x - 127.5, y - 127.5);
            if (fabs(radius - 100) > 0.5 && fabs(radius - 84) > 0.5)
                assert_at(image, x, y, radius > 100 ? SKY : radius > 84 ? BODY : BASE);
        }
    }
}

static void test_corners(void)
{
    g_autoptr(Image) image = picture(
        WITH_BASE "[edge]\nimage = body.png\nouter-corner = corner.png\ninner-corner = end.png\n",
        BOX "hole\n96 96\n160 96\n160 160\n96 160\n");
    for (int corner = 0; corner < 4; corner++) {
        int x = corner & 1 ? 1 : -1, y = corner & 2 ? 1 : -1;
        assert_at(image, 128 + 94 * x, 128 + 94 * y, CORNER);
        assert_at(image, 128 + 98 * x, 128 + 98 * y, SKY);
        assert_at(image, 128 + 36 * x, 128 + 36 * y, END);
        assert_at(image, 128 + 42 * x, 128 + 42 * y, BODY);
    }
}

static void test_pillars(void)
{
    /* The left wall leans from a floor down to a floor; the right goes from a floor to a ceiling.
     */
    g_autoptr(Image) image =
        picture(WITH_BASE "[pillars]\nimage = body.png\ntop = start.png\nbottom = end.png\n"
                          "top-shift = -10, 0, 0\nbottom-shift = 3, 0, -6\nmin-length = 64\n",
                "shape\n96 32\n224 32\n224 224\n0 224\n0 192\n56 192\n");
    for (int y = 32; y < 224; y++) {
        assert_at(image, 216, y, y < 42 || y >= 218 ? BASE : y < 58 ? START : y < 202 ? BODY : END);
        int wall = (int)ceil(96 - (y + 0.5 - 32) / 4 - 0.5);
        int part = y < 42 || y >= 195 ? BASE : y < 58 ? START : y < 179 ? BODY : END;
        assert_at(image, wall, y, part);
        assert_at(image, wall + 15, y, part);
        assert_at(image, wall + 16, y, BASE);
    }
    assert_at(image, 4, 208, BASE); /* Too short for one. */
}

#define PANELS "[panels plates]\nimage = panels.png\nsize = 32, 32\n"

static void test_panel_pieces(void)
{
    g_autoptr(Image) image = picture(WITH_BASE PANELS, "shape\n40 40\n224 40\n224 224\n40 224\n");
    assert_at(image, 100, 100, PANEL);
    assert_at(image, 50, 100, PANEL + 1);
    assert_at(image, 100, 50, PANEL + 2);
    assert_at(image, 50, 50, PANEL + 3);
    assert_at(image, 44, 100, BASE);
}

static void test_panels_and_shadows_on_random_shapes(void)
{
    g_autoptr(Profile) bare = profile_of(PANELS "chance = 70\n");
    g_autoptr(Profile) shaded =
        profile_of("[base]\nimage = mesh.png\n"
                   "[shadow]\nof = plates\noffset = 5, 3\n" PANELS "chance = 70\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int shadows = 0;
    for (int round = 0; round < 150; round++) {
        g_autoptr(TerrainLevel) level = terrain_level_new(SIDE, SIDE);
        g_ptr_array_add(level->shapes, sample_shape(random, SIDE, 0));
        g_autoptr(Geometry) geometry = geometry_new(level->shapes->pdata[0]);
        g_autofree guint8 *inside = g_malloc(SIDE * SIDE);
        geometry_mask(geometry, (Area){ 0, 0, SIDE, SIDE }, inside);
        g_autoptr(Image) panels = render(bare, level), image = render(shaded, level);
        for (int i = 3 * SIDE; i < SIDE * SIDE; i++) {
            int x = i % SIDE, y = i / SIDE, expected = at(panels, x, y);
            g_assert_true(inside[i] || expected == SKY);
            if (expected == SKY && inside[i] && x % 2)
                expected = x >= 5 && at(panels, x - 5, y - 3) != SKY ? (BASE + 1) / 2 : BASE;
            if (x >= 5)
                assert_at(image, x, y, expected);
            shadows += expected == (BASE + 1) / 2;
        }
    }
    g_assert_cmpint(shadows, >, 1000);
}

static void test_any_layer_crops_to_the_base(void)
{
    g_autoptr(Image) image = picture(
        "[base]\nimage = mesh.png\n[edge]\nimage = body.png\noutside = 4\ncrop = base\n", BOX);
    assert_at(image, 101, 34, BODY);
    assert_at(image, 100, 34, SKY);
    assert_at(image, 101, 30, SKY);
}

static const char every_kind[] =
    "sky = #102030\ncolours = 3\n[backdrop]\nimage = end.png\n" WITH_BASE PANELS
    "margin = 3\noffset = 5, -9\n"
    "[shadow]\nof = plates\n[props]\nimage = end.png\nspacing = 16\nangles = all\n"
    "[pillars]\nimage = body.png\ntop = start.png\ntop-shift = 9, -9, 20\nangles = all\n"
    "[edge]\nimage = body.png\nangles = -60 to 100, ceiling\noverhang = 12\noutside = 3\nwidth = "
    "20\n"
    "on = ground, lines\nleft-cap = end.png\ninner-corner = corner.png\n";

static void test_mutations(void)
{
    make_art();
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int loaded = 0;
    for (int round = 0; round < 700; round++) {
        g_autofree char *text =
            round % 20 ? sample_mutation(random, every_kind) : g_strdup(every_kind);
        g_autoptr(GError) error = NULL;
        g_autoptr(Profile) profile = load(text, &error);
        if (!profile) {
            g_assert_nonnull(strstr(error->message, "my.profile:"));
            continue;
        }
        g_autoptr(TerrainLevel) level = sample_random_level(random, SIDE, 15);
        image_free(render(profile, level));
        loaded++;
    }
    g_assert_cmpint(loaded, >, 40);
}

static void test_files_as_people_save_them(void)
{
    make_art();
    scratch_text(folder, "my.profile",
                 "\xEF\xBB\xBF[ BASE Rock ] # a comment\r\n\tImage=\"C:\\Art\\BASE.PNG\"\r\n");
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Profile) profile =
        profile_load("D:\\game\\My.Profile", scratch_path(folder, "a.terrain"), files, NULL);
    g_assert_cmpuint(profile_palette(profile)->count, ==, 2);
    g_assert_cmpuint(files->len, ==, 2);
    g_assert_true(g_str_has_suffix(files->pdata[1], "/base.png"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/terrain/profile/base-is-cropped", test_base_is_cropped);
    g_test_add_data_func("/terrain/profile/bent-edges", "bend", test_edges_and_caps);
    g_test_add_data_func("/terrain/profile/sheared-edges", "shear", test_edges_and_caps);
    g_test_add_func("/terrain/profile/border-follows-a-curve", test_border_follows_a_curve);
    g_test_add_func("/terrain/profile/corners", test_corners);
    g_test_add_func("/terrain/profile/pillars", test_pillars);
    g_test_add_func("/terrain/profile/panel-pieces", test_panel_pieces);
    g_test_add_func("/terrain/profile/panels-and-shadows",
                    test_panels_and_shadows_on_random_shapes);
    g_test_add_func("/terrain/profile/crop", test_any_layer_crops_to_the_base);
    g_test_add_func("/terrain/profile/mutations", test_mutations);
    g_test_add_func("/terrain/profile/files", test_files_as_people_save_them);
    return g_test_run();
}

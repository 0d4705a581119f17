/* Palette materials' options, and colour RAM running out. */
#include "compile/job.h"
#include "compile/material/map.h"
#include "compile/material/material.h"
#include "support/compiling.h"

#define SQUARE "tests/games/materials/square.obj"
#define BALL "tests/games/materials/ball.obj"
#define ENVIRONMENT "environment=tests/games/materials/uv.png"

static PaletteLook look;

static gboolean compile_look(AssetBuild *build, GError **error)
{
    g_autoptr(Scene) scene = scene_load(asset_path(build), error);
    g_autoptr(PaletteMaterials) materials = palette_materials_compile(build, scene, error);
    if (materials)
        look =
            *palette_materials_find(materials, g_array_index(scene->polygons, Polygon, 0).material);
    return materials != NULL;
}

static const AssetKind look_kind = {
    .name = "look",
    .options = (const OptionSpec *const[]){ palette_material_options, NULL },
    .compile = compile_look,
};

static void test_bad_options(void)
{
    const struct {
        const char *options[3];
        const char *cause;
    } cases[] = {
        { { "metal=tin" }, "'tin' is no metal" },
        { { "metal=#12345" }, "is no metal" },
        { { "metal=own,own,own,own,own,own,own,own,own,own,own,own,own,own,own,own,own" },
          "at most 16" },
        { { "metal=gold", ENVIRONMENT }, "not both" },
        { { "blend=8" }, "from 0 to 7" },
        { { "blend=1,2,3" }, "from 0 to 7" },
        { { "blend=0,7", ENVIRONMENT }, "choose 32x16 or 32x8" },
        { { "environment-size=32x8" }, "does nothing" },
        { { "metal=gold", "palette-materials=Blade" }, "no material 'Blade'" },
        { { "palette-texture=32x8" }, "needs a material with a texture" },
        { { "environment=" BALL }, "ball.obj" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(&look_kind, BALL, cases[i].options, cases[i].cause);
    assert_refused(&look_kind, SQUARE,
                   (const char *const[]){ "metal=gold,steel", "metal-light=fixed", NULL },
                   "only in live light");
}

static void test_relief_stays_on_its_ramp(void)
{
    g_autoptr(AssetOutput) output =
        asset_compile_alone(&look_kind, SQUARE, (const char *const[]){ "metal=gold", NULL }, NULL);
    g_assert_true(output && look.textured);
    guint16 dark = palette_look_texel(&look, (Rgba){ 0, 0, 0, 255 });
    guint16 light = palette_look_texel(&look, RGBA_WHITE);
    g_assert_true(dark < look.pixel && look.pixel < light);
    g_assert_cmpuint(dark / 32, ==, light / 32);
}

/* Places one 32x32 picture twice, which must share, then a second, which fills the memory, and a
 * third. */
static gboolean compile_maps(AssetBuild *build, GError **error)
{
    g_autoptr(Image) picture = image_new(32, 32);
    guint first = 1;
    guint again = 2;
    g_assert_true(palette_map_place(build, picture, false, &first, NULL));
    g_assert_true(palette_map_place(build, picture, false, &again, NULL));
    g_assert_cmpuint(first, ==, again);
    picture->pixels[0] = RGBA_WHITE;
    g_assert_true(palette_map_place(build, picture, false, &again, NULL));
    g_assert_cmpuint(first + again, ==, 1024);
    picture->pixels[1] = RGBA_WHITE;
    return palette_map_place(build, picture, false, &first, error);
}

static void test_overflow(void)
{
    const AssetKind kind = { .name = "maps", .compile = compile_maps };
    assert_refused(&kind, BALL, NULL, "colour RAM");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/material/bad-options", test_bad_options);
    g_test_add_func("/material/relief", test_relief_stays_on_its_ramp);
    g_test_add_func("/material/overflow", test_overflow);
    return g_test_run();
}

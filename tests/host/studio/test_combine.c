/* Unite and subtract. */
#include "host/studio/hands.h"

#include "studio/combine.h"

#define BOX "shape|0 0|200 0|200 100|0 100"
#define CIRCLE                                                                                     \
    "shape|100 -40 in -22 0 out 22 0|140 0 in 0 -22 out 0 22|100 40 in 22 0 out -22 0|60 0 in 0 "  \
    "22 out 0 -22"

static void check(const char *command, const char *before, const char *after)
{
    g_autoptr(Editor) editor = editor_with(before);
    editor_do(editor, "select-all");
    editor_do(editor, command);
    assert_body(editor, after);
}

static void plain_cases_give_plain_text(void)
{
    check("unite", BOX "|shape|200 0|300 0|300 100|200 100", "shape|0 0|300 0|300 100|0 100");
    check("unite", "shape|0 0|301 97|0 97|shape|0 0|301 0|301 97", "shape|301 97|0 97|0 0|301 0");
    check("unite", "# Kept.|shape|0 0 # So is this.|200 0|200 100 bare|0 100|" CIRCLE,
          "# Kept.|shape|0 0 # So is this.|60 0 out 0 -22|100 -40 in -22 0 out 22 0|140 0 in 0 -22|"
          "200 0|200 100 bare|0 100");
    check("subtract", BOX "|" CIRCLE,
          "shape|0 0|60 0 out 0 22|100 40 in -22 0 out 22 0|140 0 in 0 22|200 0|200 100|0 100");
    check("subtract", BOX "|shape|20 20|40 20|40 40", BOX "|hole|20 20|40 20|40 40");
    check("subtract", BOX "|" BOX, "");
}

static void a_cut_can_part_a_shape(void)
{
    g_autoptr(Editor) editor =
        editor_with("shape one-way|0 0|200 0|200 100|0 100|shape|90 -9|110 -9|110 109|90 109");
    editor_do(editor, "select-all");
    editor_do(editor, "subtract");
    const GPtrArray *shapes = editor->document->level->shapes;
    g_assert_cmpuint(shapes->len, ==, 2);
    g_assert_cmpuint(editor->document->selection->len, ==, 8);
    g_assert_cmpuint(((TerrainShape *)shapes->pdata[1])->flags, ==, EDGE_ONE_WAY);
}

/* On a coarse grid, so that points meet and edges lie on each other. */
static TerrainShape *random_shape(GRand *random)
{
    TerrainShape *shape = terrain_shape_new(false);
    int step = g_rand_boolean(random) ? 64 : 1;
    for (int n = g_rand_int_range(random, 1, 8); n > 0; n--) {
        TerrainPoint point = { g_rand_int_range(random, 0, 256 / step + 1) * step,
                               .y = g_rand_int_range(random, 0, 256 / step + 1) * step };
        if (g_rand_int_range(random, 0, 3) == 0) {
            point.in_x = -(point.out_x = g_rand_int_range(random, -90, 90));
            point.in_y = -(point.out_y = g_rand_int_range(random, -90, 90));
        }
        g_array_append_val(terrain_shape_points(shape, 0), point);
    }
    return shape;
}

static bool is_near_an_edge(const Geometry *geometry, Vec2 at)
{
    return pick_segment(geometry, at, &(float){ 2.5F });
}

static void check_random_pair(GRand *random, Combination how)
{
    g_autoptr(TerrainLevel) level = terrain_level_new(256, 256);
    g_autoptr(GArray) selection = selection_new();
    for (guint i = 0; i < 2; i++) {
        g_ptr_array_add(level->shapes, random_shape(random));
        selection_set_shape(selection, level, i, true);
    }
    g_autoptr(Geometry) back = geometry_new(level->shapes->pdata[0]);
    g_autoptr(Geometry) front = geometry_new(level->shapes->pdata[1]);
    g_assert_true(combine_shapes(level, selection, how, "level", NULL));
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)geometry_free);
    for (guint i = 0; i < level->shapes->len; i++)
        g_ptr_array_add(results, geometry_new(level->shapes->pdata[i]));
    for (int n = 0; n < 200; n++) {
        Vec2 at = { (float)g_rand_double_range(random, 0, 256),
                    (float)g_rand_double_range(random, 0, 256) };
        if (is_near_an_edge(back, at) || is_near_an_edge(front, at))
            continue;
        int covers = 0;
        for (guint i = 0; i < results->len; i++)
            covers += geometry_contains(results->pdata[i], at);
        bool in_back = geometry_contains(back, at), in_front = geometry_contains(front, at);
        g_assert_cmpint(covers, ==,
                        how == COMBINE_UNITE ? in_back || in_front : in_back && !in_front);
    }
}

static void random_shapes_cover_what_they_should(void)
{
    for (guint32 seed = 0; seed < (g_test_thorough() ? 5000 : 200); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_test_message("seed %u", seed);
        check_random_pair(random, seed % 2 ? COMBINE_UNITE : COMBINE_SUBTRACT);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/combine/plain", plain_cases_give_plain_text);
    g_test_add_func("/combine/parting", a_cut_can_part_a_shape);
    g_test_add_func("/combine/random", random_shapes_cover_what_they_should);
    return run_with_own_folders();
}

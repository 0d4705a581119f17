/* The text of levels. */
#include "samples.h"
#include "support/scratch.h"
#include "terrain/pack.h"

#include <dn/terrain.h>

static const char untidy[] = "# My level\n"
                             "Dione Terrain 1\n"
                             "size   640 480   # small\n"
                             "profile \"my art\\a # b.profile\"\n"
                             "OBJECT Crab 5 +6\n"
                             "\tSays = \"a \"\"b\"\" # c\"\n"
                             "\n"
                             "  # How fast\n"
                             "\tspeed=1.5\n"
                             "\n\n"
                             "shape bare only-a\n"
                             "  0 0 out 0 0\n"
                             "  # The peak\n"
                             "  100 007 one-way in -5 3 # mind it\n"
                             "  50 90\n"
                             "hole\n"
                             "line\n"
                             "1 1\n"
                             "object start 1 2\n"
                             "# The end";

static TerrainLevel *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    TerrainLevel *level = terrain_level_parse(text, "a.terrain", &error);
    g_assert_no_error(error);
    return level;
}

static void assert_written(const TerrainLevel *level, const char *old, const char *new)
{
    g_autoptr(GString) expected = g_string_new(untidy);
    g_assert_cmpuint(g_string_replace(expected, old, new, 1), ==, 1);
    g_autofree char *text = terrain_level_format(level);
    g_assert_cmpstr(text, ==, expected->str);
}

static void test_only_edits_change(void)
{
    g_autoptr(TerrainLevel) first = parse(untidy), level = terrain_level_copy(first);
    assert_written(level, "hole", "hole");
    g_assert_cmpstr(level->profile, ==, "my art\\a # b.profile");
    g_assert_cmpstr(terrain_object_get(level->objects->pdata[0], "says"), ==, "a \"b\" # c");

    TerrainPoint *peak = terrain_point(terrain_shape_points(level->shapes->pdata[0], 0), 1);
    peak->y = 8;
    assert_written(level, "100 007 one-way in -5 3", "100 8 in -5 3 one-way");
    peak->y = 7;
    terrain_object_set(level->objects->pdata[0], "speed", " 2");
    assert_written(level, "speed=1.5", "speed = \" 2\"");
    terrain_object_set(level->objects->pdata[0], "speed", "1.5");
    g_ptr_array_add(level->objects, terrain_object_new("gem", 3, 4));
    assert_written(level, "# The end", "\nobject gem 3 4\n# The end");
}

static void test_random_levels_come_back(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(TerrainLevel) level = sample_random_level(random, 512, 15);
        g_autofree char *value = sample_mutation(random, " a=\"b\" # ");
        g_ptr_array_add(level->objects, terrain_object_new("sign", -1, 2));
        terrain_object_set(level->objects->pdata[0], "text", value);
        g_autofree char *text = terrain_level_format(level);
        g_autoptr(TerrainLevel) again = parse(text);
        g_assert_cmpuint(again->shapes->len, ==, level->shapes->len);
        for (guint i = 0; i < level->shapes->len; i++) {
            ((TerrainShape *)again->shapes->pdata[i])->line = 0;
            g_assert_true(terrain_shape_equal(level->shapes->pdata[i], again->shapes->pdata[i]));
        }
        ((TerrainObject *)again->objects->pdata[0])->line = 0;
        g_assert_true(terrain_object_equal(level->objects->pdata[0], again->objects->pdata[0]));
    }
}

static void test_mutations(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int read = 0;
    for (int round = 0; round < 4000; round++) {
        g_autofree char *text = sample_mutation(random, untidy);
        g_autoptr(GError) error = NULL;
        g_autoptr(TerrainLevel) level = terrain_level_parse(text, "a.terrain", &error);
        if (!level) {
            g_assert_true(g_str_has_prefix(error->message, "a.terrain:"));
            continue;
        }
        g_autofree char *written = terrain_level_format(level);
        g_assert_cmpstr(written, ==, text);
        g_autoptr(GByteArray) packed = terrain_pack(level, "a.terrain", &error);
        g_assert_nonnull(packed);
        read++;
    }
    g_assert_cmpint(read, >, 400);
}

static void test_saved_on_windows(void)
{
    g_autoptr(GString) text = g_string_new(untidy);
    g_string_replace(text, "\n", "\r\n", 0);
    g_string_prepend(text, "\xEF\xBB\xBF");
    g_autoptr(TerrainLevel) level =
        terrain_level_read(scratch_text(scratch_folder(), "a.terrain", text->str), NULL);
    assert_written(level, "hole", "hole");
}

static void assert_refused(const char *text, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TerrainLevel) level = terrain_level_parse(text, "a", &error);
    g_autoptr(GByteArray) packed = level ? terrain_pack(level, "a", &error) : NULL;
    g_assert_nonnull(error);
    if (!strstr(error->message, cause))
        g_assert_cmpstr(error->message, ==, cause);
}

#define HEADER "dione terrain 1\nprofile hills\nsize 64 64\n"

static void test_errors(void)
{
    assert_refused("", "empty");
    assert_refused("<svg/>", "a:1: error: this is no terrain level");
    assert_refused("dione terrain 2", "version 2");
    assert_refused("dione terrain 1\nprofile a\nsize 32000 32000", "the area at most");
    assert_refused(HEADER "1 2", "a:4: error: a point must follow");
    assert_refused(HEADER "shape\n1,5 2", "a:5: error: expected two whole numbers");
    assert_refused(HEADER "shape\n32000 0 out 1 0", "a:4: error: a point or handle");
    assert_refused(HEADER "line\nhole", "a:5: error: a 'hole'");
    assert_refused(HEADER "object spring 1 1\npower = 1,5", "a:4: error: 'power' is '1,5'");
    g_autoptr(GString) text = g_string_new(HEADER "line\n");
    for (int i = 0; i < 20; i++)
        g_string_append(text, "-32000 0\n32000 0\n");
    assert_refused(text->str, "pixels long in all");
    g_string_assign(text, HEADER "line\n");
    for (int i = 0; i < 40000; i++)
        g_string_append(text, "0 0\n1 0\n");
    assert_refused(text->str, "straight pieces");
    for (int i = 0; i < 40000; i++)
        g_string_append(text, "0 0\n");
    assert_refused(text->str, "100000 points");
}

static void test_objects_reach_the_game(void)
{
    g_autoptr(TerrainLevel) level = parse(untidy);
    g_autoptr(GByteArray) packed = terrain_pack(level, "a", NULL);
    const DnTerrain *terrain = (const DnTerrain *)packed->data;
    g_assert_cmpint(dn_terrain_entity_count(terrain), ==, 2);
    g_assert_cmpstr(dn_terrain_entity(terrain, 0).type, ==, "crab");
    g_assert_cmpint(dn_terrain_entity(terrain, 0).position.y, ==, DN_FIX(6));
    g_assert_cmpstr(dn_terrain_entity_text(terrain, 0, "says", NULL), ==, "a \"b\" # c");
    g_assert_cmpint(dn_terrain_entity_number(terrain, 0, "speed", 7), ==, DN_FIX(1.5));
    g_assert_cmpint(dn_terrain_entity_number(terrain, 0, "says", 7), ==, 7);
    g_assert_null(dn_terrain_entity_text(terrain, 1, "says", NULL));
    g_assert_cmpstr(dn_terrain_entity(terrain, 2).type, ==, "");
    g_assert_cmpint(dn_terrain_entity_number(terrain, 2, "speed", 7), ==, 7);
    g_assert_cmpint(dn_terrain_bounds(terrain).max.x, ==, DN_FIX(640));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/terrain/file/only-edits-change", test_only_edits_change);
    g_test_add_func("/terrain/file/random-levels-come-back", test_random_levels_come_back);
    g_test_add_func("/terrain/file/mutations", test_mutations);
    g_test_add_func("/terrain/file/saved-on-windows", test_saved_on_windows);
    g_test_add_func("/terrain/file/errors", test_errors);
    g_test_add_func("/terrain/file/objects-reach-the-game", test_objects_reach_the_game);
    return g_test_run();
}

/* Sharing out memory, and the cache of compiled assets, with kinds made for the purpose. */

#include "base/file.h"
#include "base/path.h"
#include "compile/kinds.h"
#include "format/vdp1.h"
#include "project/generate.h"
#include "support/console.h"
#include "support/scratch.h"

enum { KIB = 1024, SETTLE_TIME = 40 * G_TIME_SPAN_MILLISECOND };

static guint compile_count;

/* Its file holds the KiB of VDP1 memory that it wants; "extra.txt" beside it may add some. */
static gboolean compile_blob(AssetBuild *build, gboolean shrinks, GError **error)
{
    compile_count++;
    g_autofree char *text = file_read_text(asset_path(build), error);
    g_autofree char *extra_path = path_find_beside(asset_path(build), "extra.txt");
    g_autofree char *extra = extra_path ? file_read_text(extra_path, error) : g_strdup("0");
    gsize size = (g_ascii_strtoull(text, NULL, 10) + g_ascii_strtoull(extra, NULL, 10)) * KIB;
    if (shrinks)
        size = MIN(size, asset_share(build, DN_MEMORY_VDP1));
    guint32 address;
    if (!asset_reserve(build, DN_MEMORY_VDP1, size, 32, &address, error))
        return FALSE;
    asset_define(build, "clip Détour.001", -1);
    asset_define(build, "clip detour 001", 2);
    asset_note(build, "%u", address);
    return TRUE;
}

static gboolean compile_rigid(AssetBuild *build, GError **error)
{
    return compile_blob(build, FALSE, error);
}

static gboolean compile_shrinking(AssetBuild *build, GError **error)
{
    return compile_blob(build, TRUE, error);
}

static const AssetKind rigid = { "rigid", .compile = compile_rigid };
static const AssetKind elastic = { "elastic", .fit = ASSET_ELASTIC, .compile = compile_shrinking };
static const AssetKind greedy = { "greedy", .fit = ASSET_GREEDY, .compile = compile_shrinking };

static const guint32 room = (DN_VDP1_VRAM_SIZE - DN_LIST_SIZE(DN_LIST_DEFAULT_QUADS)) / KIB;

static ProjectAsset *add(Project *project, guint scene, const AssetKind *kind, const char *name,
                         guint kib)
{
    g_autofree char *text = g_strdup_printf("%u", kib);
    while (project->scenes->len <= scene) {
        g_autofree char *scene_name = g_strdup_printf("s%u", project->scenes->len);
        project_add_scene(project, scene_name);
    }
    return project_add_asset(project, project->scenes->pdata[scene], kind, name,
                             scratch_text(project->folder, name, text));
}

static Plan *make(const Project *project, GError **error)
{
    g_autoptr(AssetCache) cache = asset_cache_new(scratch_path(project->folder, "cache"));
    compile_count = 0;
    return plan_make(project, (ProgramSize){ 0 }, cache, error);
}

static guint32 kib_of(const Plan *plan, guint scene, const char *name)
{
    return memory_used(((PlannedScene *)plan->scenes->pdata[scene])->map, DN_MEMORY_VDP1, name) /
           KIB;
}

static void small_assets_stay_whole_and_large_ones_share(void)
{
    g_autoptr(Project) project = project_new(scratch_folder());
    add(project, 0, &elastic, "first", 900);
    add(project, 0, &elastic, "second", 900);
    add(project, 0, &elastic, "small", 10);
    add(project, 0, &rigid, "fixed", 50);
    g_autoptr(Plan) plan = make(project, NULL);
    g_assert_cmpuint(kib_of(plan, 0, "fixed"), ==, 50);
    g_assert_cmpuint(kib_of(plan, 0, "small"), ==, 10);
    g_assert_cmpfloat_with_epsilon(kib_of(plan, 0, "first"), (room - 60) / 2.0, 8);
    g_assert_cmpfloat_with_epsilon(kib_of(plan, 0, "second"), (room - 60) / 2.0, 8);
}

static void a_level_takes_what_is_left(void)
{
    g_autoptr(Project) project = project_new(scratch_folder());
    add(project, 0, &elastic, "hero", 900);
    add(project, 1, &greedy, "level", 900);
    add(project, 1, &elastic, "prop", 5);
    g_autoptr(Plan) plan = make(project, NULL);
    g_assert_cmpfloat_with_epsilon(kib_of(plan, 1, "hero"), room / 3.0, 5);
    g_assert_cmpuint(kib_of(plan, 1, "prop"), ==, 5);
    g_assert_cmpuint(kib_of(plan, 1, NULL), >, 500);
}

static void always_gets_what_no_scene_needs(void)
{
    g_autoptr(Project) project = project_new(scratch_folder());
    add(project, 0, &elastic, "hero", 900);
    add(project, 1, &elastic, "prop", 20);
    g_autoptr(Plan) plan = make(project, NULL);
    g_assert_cmpuint(kib_of(plan, 1, "prop"), ==, 20);
    g_assert_cmpuint(kib_of(plan, 1, "hero"), >, room - 60);
}

static void a_full_memory_names_its_consumers(void)
{
    g_autoptr(Project) project = project_new(scratch_folder());
    add(project, 0, &rigid, "big", 300);
    add(project, 1, &rigid, "straw", 200);
    g_autoptr(GError) error = NULL;
    g_assert_null(make(project, &error));
    assert_contains(error->message,
                    "straw: error: no room in VDP1 VRAM for 'straw', which needs 200 KiB");
    assert_contains(error->message, "largest consumers: big 300 KiB, (command list)");
}

static void nothing_overlaps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 40; round++) {
        DnMemory memory = round % DN_MEMORY_COUNT;
        guint32 size = memory_size(memory), total = 0;
        g_autoptr(MemoryMap) map = memory_map_new();
        g_autofree guint8 *taken = g_malloc0(size);
        for (int i = 0; i < 60; i++) {
            MemoryRequest request = { memory, g_rand_int(random) % (size / 16), 2U << i % 9,
                                      i % 3 ? 0 : size / 4, .end = i % 4 ? size : size / 2 };
            guint32 address;
            if (!memory_take(map, request, i % 5 ? "a" : "b", &address))
                continue;
            g_assert_cmpuint(address % request.alignment, ==, 0);
            g_assert_true(address >= request.start && address + request.size <= request.end);
            g_assert_null(memchr(taken + address, 1, request.size));
            memset(taken + address, 1, request.size);
            total += request.size;
        }
        g_assert_cmpuint(memory_used(map, memory, NULL), ==, total);
        g_assert_cmpuint(total, >, size / 2);
    }
}

static void shared_pieces_are_taken_once(void)
{
    g_autoptr(MemoryMap) map = memory_map_new();
    MemoryRequest request = { DN_MEMORY_COLOUR, 2048, 2048, 0, 2048, .key = 7 };
    guint32 address;
    g_assert_true(memory_take(map, request, "vase", &address));
    g_assert_true(memory_take(map, request, "sword", &address));
    request.key = 9;
    g_assert_false(memory_take(map, request, "shield", &address));
}

/* Checks that the result equals an uncached one, and returns how many compilers ran. */
static guint rebuild(const Project *project)
{
    g_usleep(SETTLE_TIME);
    g_autoptr(Plan) plan = make(project, NULL);
    guint count = compile_count;
    g_autoptr(AssetCache) empty = asset_cache_new(scratch_folder());
    g_autoptr(Plan) fresh = plan_make(project, (ProgramSize){ 0 }, empty, NULL);
    const PlannedScene *cached = plan->scenes->pdata[0], *expected = fresh->scenes->pdata[0];
    for (guint i = 0; i < cached->outputs->len; i++)
        g_assert_cmpstr(((AssetOutput *)cached->outputs->pdata[i])->digest, ==,
                        ((AssetOutput *)expected->outputs->pdata[i])->digest);
    g_assert_cmpuint(kib_of(plan, 0, NULL), ==, kib_of(fresh, 0, NULL));
    return count;
}

static void only_what_changed_is_compiled(void)
{
    g_autoptr(Project) project = project_new(scratch_folder());
    add(project, 0, &elastic, "hero", 10);
    add(project, 0, &greedy, "level", 900);
    g_assert_cmpuint(rebuild(project), ==, 2);
    g_assert_cmpuint(rebuild(project), ==, 0);
    scratch_text(project->folder, "hero", "10");
    g_assert_cmpuint(rebuild(project), ==, 0);
    scratch_text(project->folder, "hero", "11");
    g_assert_cmpuint(rebuild(project), ==, 1);
    scratch_text(project->folder, "hero", "40");
    g_assert_cmpuint(rebuild(project), ==, 2);
    scratch_text(project->folder, "EXTRA.TXT", "1");
    g_assert_cmpuint(rebuild(project), ==, 2);
    scratch_text(project->folder, "EXTRA.TXT", "2");
    g_assert_cmpuint(rebuild(project), ==, 2);
}

static void names_become_identifiers(void)
{
    g_autoptr(Project) project = project_new(scratch_folder());
    ProjectAsset *hero = add(project, 1, &rigid, "Hero", 1);
    add(project, 2, &rigid, "b", 1);
    g_ptr_array_insert(((ProjectScene *)project->scenes->pdata[2])->assets, 0, hero);
    g_autoptr(Plan) plan = make(project, NULL);
    g_autofree char *header = generate_header(plan, NULL);
    assert_contains(header, "#define SCENE_S1 1\n#define SCENE_S2 2\n"
                            "#define ASSET_HERO 1\n#define ASSET_B 2\n"
                            "#define HERO_CLIP_DETOUR_001 (-1)\n#define HERO_CLIP_DETOUR_001_2 2\n"
                            "#define B_CLIP");
    g_assert_null(strstr(header, "001_3"));
}

static void always_leaves_room_for_data_in_a_chip(void)
{
    g_autoptr(Project) project = project_new(scratch_folder());
    add(project, 0, &elastic, "glutton", 2 * room);
    ProjectAsset *table = add(project, 1, asset_kind_find("data", "", 0, NULL), "table", 0);
    g_autoptr(GBytes) bytes = mixed_bytes(1, 64 * KIB, 0);
    scratch_bytes(project->folder, "table", bytes);
    g_assert_true(options_set(table->options, "memory", "vdp1", "", 0, NULL));
    g_autoptr(GError) error = NULL;
    g_autoptr(Plan) plan = make(project, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(kib_of(plan, 1, "table"), ==, 64);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/plan/large-assets-share", small_assets_stay_whole_and_large_ones_share);
    g_test_add_func("/plan/a-level-takes-what-is-left", a_level_takes_what_is_left);
    g_test_add_func("/plan/always-gets-what-no-scene-needs", always_gets_what_no_scene_needs);
    g_test_add_func("/plan/a-full-memory-names-its-consumers", a_full_memory_names_its_consumers);
    g_test_add_func("/plan/nothing-overlaps", nothing_overlaps);
    g_test_add_func("/plan/shared-pieces-are-taken-once", shared_pieces_are_taken_once);
    g_test_add_func("/plan/only-what-changed-is-compiled", only_what_changed_is_compiled);
    g_test_add_func("/plan/names-become-identifiers", names_become_identifiers);
    g_test_add_func("/plan/always-leaves-room-for-data-in-a-chip",
                    always_leaves_room_for_data_in_a_chip);
    return g_test_run();
}

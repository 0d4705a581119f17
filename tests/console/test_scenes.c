/* Scenes as the console loads them: every byte in its place, and damage named. */
#include "base/file.h"
#include "disc/sector.h"
#include "format/disc.h"
#include "format/scene.h"
#include "support/console.h"
#include "support/scratch.h"

static const struct {
    const char *name, *memory;
    gsize size;
    int repeats;
    guint32 base; /* Of the chip's memory. */
} samples[] = {
    { "a", "high", 40001, 60, 0 },
    { "b", "vdp1", 5000, 60, 0x05C00000 },
    { "c", "low", 50000, 0, 0 },
    { "d", "low", 150003, 80, 0 },
    { "e", "vdp1", 70000, 0, 0x05C00000 },
    { "f", "vdp2", 33333, 50, 0x05E00000 },
    { "g", "sound", 20000, 50, 0x05A00000 },
    { "h", "colour", 512, 0, 0x05F00000 },
};

/* a and b are always there; c is in scene 1; the rest and c are in scene 2. */
static const char *write_game(void)
{
    const char *folder = scratch_folder();
    g_autofree char *sources = g_canonicalize_filename("tests/games/scenes/src", NULL);
    g_autoptr(GString) project = g_string_new(NULL);
    g_string_printf(project, "sources = %s\ncflags = -DSCENES=2\n", sources);
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GBytes) bytes = mixed_bytes(i, samples[i].size, samples[i].repeats);
        scratch_bytes(folder, samples[i].name, bytes);
        g_string_append_printf(project, "%sdata %s = %s\n memory = %s\n",
                               i == 2   ? "[scene one]\n"
                               : i == 3 ? "[scene two]\ncommands = 200\nuse = c\n"
                                        : "",
                               samples[i].name, samples[i].name, samples[i].memory);
    }
    scratch_text(folder, "dione.ini", project->str);
    return folder;
}

static BuildResult *build_folder(const char *folder)
{
    g_autoptr(GError) error = NULL;
    BuildResult *game = build_game(&(BuildRequest){ .source = folder, .debug = TRUE }, &error);
    g_assert_no_error(error);
    return game;
}

static Run *run_game(const BuildResult *game)
{
    g_autoptr(GError) error = NULL;
    Run *run = run_disc(
        &(RunDesc){
            .cue = game->cue, .elf = game->elf, .fields = 900, .from_start = TRUE, .state = TRUE },
        &error);
    g_assert_no_error(error);
    g_assert_cmpstr(run->crash, ==, NULL);
    g_assert_cmpint(run->end, ==, RUN_EXITED);
    return run;
}

static guint32 find_address(const Run *run, const char *header, guint index)
{
    if (!samples[index].base) {
        g_autofree char *label =
            g_strdup_printf("scene 2 asset %u: %zu bytes at ", index + 1, samples[index].size);
        guint32 address = logged_number(run, label);
        g_assert_cmpuint(address % 16, ==, 0);
        g_assert_cmpint(address >= 0x06000000, ==, g_str_equal(samples[index].memory, "high"));
        return address;
    }
    g_autofree char *label = g_strdup_printf(" %c_ADDRESS ", g_ascii_toupper(*samples[index].name));
    assert_contains(header, label);
    return samples[index].base + g_ascii_strtoull(strstr(header, label) + strlen(label), NULL, 10);
}

static void every_byte_arrives(void)
{
    const char *folder = write_game();
    g_autoptr(BuildResult) game = build_folder(folder);
    g_autoptr(Run) run = run_game(game);
    assert_logged(run, "scene 0 asset 3: DN_ERR_NOT_LOADED");
    assert_logged(run, "other kind: DN_ERR_FORMAT");
    assert_logged(run, "no such scene: DN_ERR_ARGUMENT");
    assert_logged(run, "load 1: DN_OK, current 1");
    assert_logged(run, "scene 1 asset 3: 50000 bytes");
    assert_logged(run, "scene 1 asset 4: DN_ERR_NOT_LOADED");
    assert_logged(run, "load 2: DN_OK, current 2");
    g_assert_cmpint(logged_number(run, "rises: "), >, 10);

    g_autofree char *header = file_read_text(scratch_path(folder, "build/dev/assets.h"), NULL);
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(GBytes) expected = mixed_bytes(i, samples[i].size, samples[i].repeats);
        g_autofree guint8 *found = g_malloc(samples[i].size);
        g_assert_true(state_read(run->state, find_address(run, header, i), found, samples[i].size));
        g_assert_cmpmem(found, samples[i].size, g_bytes_get_data(expected, NULL), samples[i].size);
    }
}

/* Flips a bit `offset` bytes after the last place where `needle` is, and mends the sector's codes.
 */
static void damage(const char *bin, const void *needle, gsize needle_size, gsize offset)
{
    gsize size;
    g_autofree guint8 *image = g_bytes_unref_to_data(file_read(bin, NULL), &size);
    guint8 *last = NULL;
    for (guint8 *at = image; (at = memmem(at, image + size - at, needle, needle_size)); at++)
        last = at;
    g_assert_nonnull(last);
    last[offset] ^= 1;
    guint32 sector = (last - image) / SECTOR_RAW_SIZE;
    guint8 *raw = image + (gsize)sector * SECTOR_RAW_SIZE;
    g_autofree guint8 *data = g_memdup2(raw + SECTOR_DATA_OFFSET, DN_DISC_SECTOR_SIZE);
    sector_encode(raw, sector, data);
    g_assert_true(file_write(bin, image, size, NULL));
}

static guint8 *find_directory(guint8 *image, gsize size)
{
    guint8 *found = NULL;
    for (gsize at = SECTOR_DATA_OFFSET; at < size; at += SECTOR_RAW_SIZE)
        if (memcmp(image + at + offsetof(DnSceneDirectory, magic), "DNSC", 4) == 0)
            found = image + at;
    g_assert_nonnull(found);
    return found;
}

/* The scenes are whole and have the same layout, but were built for other asset names. */
static void stale_scenes_are_named(void)
{
    const char *folder = write_game(), *bin = scratch_path(folder, "build/game.bin");
    gsize old_size, size;
    build_result_free(build_folder(folder));
    g_autofree guint8 *old = g_bytes_unref_to_data(file_read(bin, NULL), &old_size);
    g_autofree char *text = file_read_text(scratch_path(folder, "dione.ini"), NULL);
    g_autoptr(GString) project = g_string_new(text);
    g_assert_cmpuint(g_string_replace(project, "data d =", "data renamed =", 1), ==, 1);
    scratch_text(folder, "dione.ini", project->str);
    g_autoptr(BuildResult) game = build_folder(folder);
    g_autofree guint8 *image = g_bytes_unref_to_data(file_read(bin, NULL), &size);

    gsize sector = (find_directory(image, size) - image) / SECTOR_RAW_SIZE;
    sector_encode(image + sector * SECTOR_RAW_SIZE, sector, find_directory(old, old_size));
    g_assert_true(file_write(bin, image, size, NULL));
    g_autoptr(Run) run = run_game(game);
    assert_logged(run, "init: DN_ERR_FORMAT");
}

static void damage_is_named(void)
{
    const char *folder = write_game();
    const char *bin = scratch_path(folder, "build/game.bin");
    g_autoptr(BuildResult) game = build_folder(folder);
    g_autoptr(GBytes) texels = mixed_bytes(4, samples[4].size, 0);
    damage(bin, g_bytes_get_data(texels, NULL), 16, 0);
    g_autoptr(Run) run = run_game(game);
    assert_logged(run, "load 1: DN_OK");
    assert_logged(run, "load 2: DN_ERR_FORMAT, current 0");
    assert_logged(run, "scene 2 asset 1: 40001 bytes");
    assert_logged(run, "scene 2 asset 3: DN_ERR_NOT_LOADED");

    damage(bin, "DNSC\0\0\0\1", 8, 20);
    g_autoptr(Run) second = run_game(game);
    assert_logged(second, "init: DN_ERR_FORMAT");
}

/* The planner's idea of the engine's needs must cover the real ones. */
static void a_full_plan_leaves_what_it_promised(void)
{
    enum { KEPT = 32 << 10, STEP = 2 << 10 };
    const char *folder = scratch_folder();
    g_autofree char *sources = g_canonicalize_filename("tests/games/scenes/src", NULL);
    g_autofree char *project =
        g_strdup_printf("sources = %s\n[scene one]\ndata a = a\n memory = high\n", sources);
    scratch_text(folder, "dione.ini", project);
    g_autoptr(BuildResult) largest = NULL;
    for (gsize size = 0, step = 512 << 10; step >= STEP; step /= 2) {
        g_autoptr(GBytes) zeros = g_bytes_new_take(g_malloc0(size + step), size + step);
        scratch_bytes(folder, "a", zeros);
        BuildResult *game = build_game(&(BuildRequest){ .source = folder }, NULL);
        if (game) {
            build_result_free(largest);
            largest = game;
            size += step;
        }
    }
    g_autoptr(Run) run = run_game(largest);
    assert_logged(run, "load 1: DN_OK");
    gint64 spare = logged_number(run, "free: ") - DN_LOADER_BUFFER_SIZE - KEPT;
    g_assert_cmpint(spare, >=, 0);
    g_assert_cmpint(spare, <, 16 << 10);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scenes/every-byte-arrives", every_byte_arrives);
    g_test_add_func("/scenes/stale-scenes-are-named", stale_scenes_are_named);
    g_test_add_func("/scenes/damage-is-named", damage_is_named);
    g_test_add_func("/scenes/a-full-plan-leaves-what-it-promised",
                    a_full_plan_leaves_what_it_promised);
    return g_test_run();
}

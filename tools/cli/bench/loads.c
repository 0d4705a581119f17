/* How fast scenes load on the console, and how fast games build. */
#include <sys/resource.h>

#include "base/file.h"
#include "base/path.h"
#include "cli/bench/bench.h"
#include "project/template.h"

enum { DRIVE_KIB_PER_SECOND = 300, NOISE_SIZE = 900 << 10 };

static gboolean write_text(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return file_write(path, text, strlen(text), error);
}

static gboolean write_noise(const char *folder, GError **error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree guint8 *noise = g_malloc(NOISE_SIZE);
    for (gsize i = 0; i < NOISE_SIZE; i++)
        noise[i] = g_rand_int(random);
    g_autofree char *path = g_build_filename(folder, "noise.bin", NULL);
    return file_write(path, noise, NOISE_SIZE, error);
}

typedef struct Load {
    const char *title;
    char *entry;
} Load;

static Run *play_loads(const Load *loads, guint count, BuildResult **game, GError **error)
{
    g_autofree char *folder = g_build_filename(bench_scratch(), "loads", NULL);
    g_autofree char *sources = kit_path("bench/loads/src");
    g_autoptr(GString) project = g_string_new(NULL);
    g_string_printf(project, "sources = %s\n", sources);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(project, "[scene s%u]\n%s\n", i, loads[i].entry);
    if (!write_noise(folder, error) || !write_text(folder, "dione.ini", project->str, error))
        return NULL;
    *game = build_game(&(BuildRequest){ .source = folder }, error);
    if (!*game)
        return NULL;
    return run_disc(
        &(RunDesc){ .cue = (*game)->cue, .elf = (*game)->elf, .from_start = TRUE, .fields = 3600 },
        error);
}

BENCH_SECTION(loads, 60, "Loading scenes")
{
    bench_text(
        "`bench/loads` times each scene's load in emulated time. A load is one seek and then "
        "one sweep, during which the master unpacks what has arrived. The drive delivers "
        "%d KiB/s.",
        DRIVE_KIB_PER_SECOND);
    g_autofree char *courtyard = kit_path("examples/courtyard/art/courtyard.glb");
    g_autofree char *large = bench_corpus("levels/cube2_dutility/dutility.obj");
    g_autofree char *small_entry = g_strconcat("level small = ", courtyard, NULL);
    g_autofree char *large_entry = g_strconcat("level large = ", large, NULL);
    const Load loads[] = {
        { "Random bytes, to low RAM", "data noise = noise.bin" },
        { "The courtyard", small_entry },
        { "cube2_dutility", large_entry },
    };
    guint count = G_N_ELEMENTS(loads) - !large;
    g_autoptr(BuildResult) game = NULL;
    g_autoptr(Run) run = play_loads(loads, count, &game, error);
    if (!run)
        return FALSE;
    bench_table("Scene | KiB on the disc | Seek, s | Sweep, s | Share of the drive's speed");
    for (guint i = 0; i < count; i++) {
        g_autofree char *seek_label = g_strdup_printf("seek %u: ", i + 1);
        g_autofree char *sweep_label = g_strdup_printf("sweep %u: ", i + 1);
        double kib = g_array_index(game->load_sizes, guint32, i + 1) / 1024.0;
        double sweep = bench_logged(run, sweep_label) / 1000;
        bench_row("%s | %s | %.2f | %.2f | %.0f%%", loads[i].title, bench_number(kib),
                  bench_logged(run, seek_label) / 1000, sweep,
                  100 * kib / sweep / DRIVE_KIB_PER_SECOND);
    }
    return TRUE;
}

static double children_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

static gboolean time_build(const char *title, const char *folder, GError **error)
{
    g_autofree char *self = path_resolve("/proc/self/exe");
    const char *command[] = { self, "build", folder, NULL };
    double cpu = children_seconds();
    gint64 start = g_get_monotonic_time();
    int status;
    if (!g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                      NULL, &status, error) ||
        !g_spawn_check_wait_status(status, error))
        return FALSE;
    bench_row("%s | %.2f | %.2f", title, (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
              children_seconds() - cpu);
    return TRUE;
}

static gboolean change_code(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "src", "main.c", NULL);
    g_autofree char *text = file_read_text(path, error);
    if (!text)
        return FALSE;
    g_autoptr(GString) changed = g_string_new(text);
    g_string_replace(changed, "GEMS", "SCORE", 1);
    return file_write(path, changed->str, changed->len, error);
}

BENCH_SECTION(builds, 70, "Building a game")
{
    bench_text("`dione build` on the game that `dione new` makes, from the command's start to its "
               "end. CPU time includes the compiler's.");
    g_autofree char *folder = g_build_filename(bench_scratch(), "new", NULL);
    bench_table("Build | Seconds | CPU seconds");
    return template_copy("3d", folder, error) && time_build("The first", folder, error) &&
           change_code(folder, error) && time_build("After a change to one line", folder, error) &&
           time_build("With no change", folder, error);
}

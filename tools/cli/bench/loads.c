/* How fast scenes load on the console. */
#include "cli/bench/bench.h"
#include "cli/bench/stopwatch.h"

enum { DRIVE_KIB_PER_SECOND = 300, NOISE_SIZE = 900 << 10 };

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
    if (!bench_write_noise(bench_path("loads/noise.bin"), NOISE_SIZE, error) ||
        !bench_write(bench_path("loads/dione.ini"), project->str, error))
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

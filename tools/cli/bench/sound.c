/* What sound costs the master SH-2. */
#include "cli/bench/bench.h"

static const struct {
    const char *name, *description;
} loads[] = {
    { "loops", "Looping effects" },
    { "triggers", "A new effect in every field, each stealing a voice" },
    { "placed", "Looping effects in 3D, with the listener moving in every field" },
    { "sequence", "A sequence of 43 notes a second, and 10 effects a second" },
    { "track", "CD audio, and looping effects" },
    { "stream", "A stereo stream at 22,050 Hz, and looping effects" },
};

static double logged(const Run *run, const char *name, const char *figure)
{
    g_autofree char *label = g_strdup_printf("%s %s: ", name, figure);
    return bench_logged(run, label);
}

BENCH_SECTION(sound, 50, "Sound")
{
    bench_text(
        "The share of the master SH-2 that sound takes: the game's calls, the interrupts and "
        "the drive. `bench/sound` counts the work that a loop gets done in four seconds, in "
        "silence and with sound. The loop keeps the cache cold.");
    g_autofree char *game = kit_path("bench/sound");
    g_autoptr(Run) run = bench_play(&(BuildRequest){ .source = game }, NULL, error);
    if (!run)
        return FALSE;
    bench_table("Playing | Voices | CPU");
    for (gsize i = 0; i < G_N_ELEMENTS(loads); i++)
        bench_row("%s | %.0f | %.1f%%", loads[i].description, logged(run, loads[i].name, "voices"),
                  100 * (1 - logged(run, loads[i].name, "work") / logged(run, "silent", "work")));
    return TRUE;
}

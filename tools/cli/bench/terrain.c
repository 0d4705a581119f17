/* How fast a large terrain builds, and scrolls. */
#include <sys/resource.h>

#include "base/path.h"
#include "cli/bench/bench.h"
#include "compile/terrain/budget.h"

enum { SETTLING_FRAMES = 4, CROSSING_FIELDS = 1010, PLAYING_FIELDS = 300 };

static const char *const profiles[] = { "hills", "works", "forest" };

static double cpu_seconds(void)
{
    double sum = 0;
    for (int children = 0; children < 2; children++) {
        struct rusage usage;
        getrusage(children ? RUSAGE_CHILDREN : RUSAGE_SELF, &usage);
        sum += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
    }
    return sum;
}

static gboolean time_profile(const char *path, const char *name, GError **error)
{
    g_autofree char *option = g_strconcat("profile=", name, NULL);
    g_autofree char *output = g_build_filename(bench_scratch(), name, NULL);
    double cpu = cpu_seconds();
    gint64 start = g_get_monotonic_time();
    g_autoptr(BuildResult) built = build_game(
        &(BuildRequest){ path, output, .options = (const char *const[]){ option, NULL } }, error);
    double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    cpu = cpu_seconds() - cpu;
    g_autoptr(TerrainLevel) level = built ? terrain_level_read(path, error) : NULL;
    g_autoptr(Profile) profile = level ? profile_load(name, path, NULL, error) : NULL;
    TerrainBudgetRow rows[TERRAIN_BUDGET_ROWS];
    if (!profile || !terrain_budget(level, profile, path, rows, error))
        return FALSE;
    bench_row("`%s` | %.2f | %.2f | %s | %s | %s", name, seconds, cpu,
              bench_number(rows[0].used / 1024.0), bench_number(rows[1].used / 1024.0),
              bench_number(rows[2].used / 1024.0));
    return TRUE;
}

static gboolean time_run(const char *title, const BuildRequest *request, const RunDesc *desc,
                         GError **error)
{
    g_autoptr(Run) run = bench_play(request, desc, error);
    if (!run)
        return FALSE;
    BenchSummary summary = bench_summarise(run, SETTLING_FRAMES);
    guint late = 0;
    for (guint i = SETTLING_FRAMES; i < run->frames->len; i++)
        late += run_frame(run, i)->stats.fields > 1;
    bench_row("%s | %s | %u | %s | %s | %s", title, bench_number(summary.frames), late,
              bench_number(summary.master.peak), bench_number(summary.slave.mean),
              bench_number(summary.slave.peak));
    return TRUE;
}

static gboolean time_scroll(const char *path, const char *name, bool straight, GError **error)
{
    g_autofree char *option = g_strconcat("profile=", name, NULL);
    g_autofree char *title =
        g_strdup_printf("`%s`, %s", name, straight ? "diagonally" : "along the edges");
    const char *defines[] = { "TERRAIN_PACE=16", straight ? "TERRAIN_STRAIGHT=1" : NULL, NULL };
    return time_run(title,
                    &(BuildRequest){ path, .defines = defines,
                                     .options = (const char *const[]){ option, NULL } },
                    &(RunDesc){ .fields = CROSSING_FIELDS }, error);
}

static gboolean time_hero(GError **error)
{
    g_autofree char *path = kit_path("templates/terrain/art/level.terrain");
    g_autoptr(Script) script = script_new("bench");
    if (!script_add_text(script, "0 hold right", error))
        return FALSE;
    g_autoptr(Run) run = bench_play(
        &(BuildRequest){ path, .defines = (const char *const[]){ "TERRAIN_PLAY=1", NULL } },
        &(RunDesc){ .fields = PLAYING_FIELDS, .script = script }, error);
    if (!run)
        return FALSE;
    BenchFigure cycles =
        bench_summarise(run, SETTLING_FRAMES).counters[run_counter(run, "hero_cycles")];
    bench_text(
        "A step of the dasher, down the template's hill and round its loop, takes %s cycles on "
        "average and %s at most.",
        bench_number(cycles.mean), bench_number(cycles.peak));
    return TRUE;
}

BENCH_SECTION(terrain, 46, "Terrain")
{
    g_autofree char *path = kit_path("bench/terrain/large.terrain");
    bench_text(
        "`bench/terrain/large.terrain` is 16,384 by 2,048 pixels, with 60,000 pixels of edge, "
        "most of them curved. Each build is the first, from the level's file to a disc with "
        "the stock viewer and the profile's three backdrops.");
    bench_table(
        "Profile | Seconds | CPU seconds | Work RAM, KiB | Edges in that, KiB | Video RAM, KiB");
    for (guint i = 0; i < G_N_ELEMENTS(profiles); i++) {
        if (!time_profile(path, profiles[i], error))
            return FALSE;
    }
    bench_text(
        "The viewer then crosses the whole level at 16 pixels a frame, and moves up and down "
        "at up to the same speed. The slave unpacks the cells. Figures are cycles a frame.");
    bench_table("Run | Frames | Late | Master's peak | Slave's mean | Slave's peak");
    for (guint i = 0; i < G_N_ELEMENTS(profiles); i++) {
        if (!time_scroll(path, profiles[i], false, error))
            return FALSE;
    }
    return time_scroll(path, profiles[0], true, error) && time_hero(error);
}

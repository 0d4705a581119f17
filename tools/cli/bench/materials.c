#include "cli/bench/bench.h"

static double figure(const Run *run, const char *name, const char *unit)
{
    g_autofree char *label = g_strdup_printf("%s %s: ", name, unit);
    return bench_logged(run, label);
}

static double added_cycles(const Run *run, const char *name)
{
    return figure(run, name, "cpus") - figure(run, "Nothing", "cpus");
}

static void report_materials(const Run *run, const char *subject)
{
    const char *const materials[] = { "Gouraud lit", "metal", "environment-mapped" };
    double lit = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(materials); i++) {
        g_autofree char *name = g_strdup_printf("%s, %s", subject, materials[i]);
        double cycles = added_cycles(run, name);
        lit = i ? lit : cycles;
        bench_row("%s | %s | %.2f | %s", name, bench_number(cycles), cycles / lit,
                  bench_number(figure(run, name, "vdp1")));
    }
}

BENCH_SECTION(materials, 45, "Palette materials and backgrounds")
{
    g_autofree char *game = kit_path("bench/materials");
    g_autoptr(Run) run = bench_play(&(BuildRequest){ .source = game }, NULL, error);
    if (!run)
        return FALSE;

    bench_text("Eight turning vases, or eight animated knights, from `examples/chrome`. Cycles are "
               "a frame's on both CPUs together, less those of an empty frame. The aim for "
               "environment mapping is at most 1.1 times Gouraud light.");
    bench_table("Scene | CPU cycles | Times Gouraud lit | VDP1 cycles");
    report_materials(run, "Vases");
    report_materials(run, "Knights");

    const char *const effects[] = { "Sky, turning",
                                    "Sky, turning and pitching",
                                    "Floor, turning",
                                    "Floor, turning and pitching",
                                    "Reflection window moving",
                                    "Printing a score" };
    bench_text("What VDP2's effects add to a frame, counted the same way.");
    bench_table("Effect | CPU cycles");
    for (gsize i = 0; i < G_N_ELEMENTS(effects); i++)
        bench_row("%s | %s", effects[i], bench_number(added_cycles(run, effects[i])));
    return TRUE;
}

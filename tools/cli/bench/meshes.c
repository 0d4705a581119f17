#include "cli/bench/level/tours.h"

enum { FIELDS = 120, WARM_UP_FRAMES = 3 };

static const struct {
    const char *name;
    int submitted;
} scenes[] = {
    { "One large mesh, Gouraud lit", 4096 },
    { "300 cubes, flat lit", 1800 },
    { "24 meshes cut by the screen's edge, Gouraud lit", 6144 },
    { "The large mesh from inside, across the near plane", 4096 },
    { "256 particles, moved and drawn", 256 },
};

static Run *play_with(const char *folder, const char *name, int value, guint fields, GError **error)
{
    g_autofree char *game = kit_path(folder);
    g_autofree char *define = g_strdup_printf("%s=%d", name, value);
    const char *const defines[] = { define, NULL };
    return bench_play(&(BuildRequest){ .source = game, .defines = defines },
                      &(RunDesc){ .fields = fields }, error);
}

BENCH_SECTION(meshes, 15, "Other meshes")
{
    bench_text("The scenes of bench/meshes, through the same calls as the tori. Cycles are means "
               "for a frame; the master's include the game's own work and the list's transfer.");
    bench_table("Scene | Quads submitted | Drawn | Master | Slave | VDP1");
    for (guint i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autoptr(Run) run = play_with("bench/meshes", "MESH_SCENE", (int)i, FIELDS, error);
        if (!run)
            return FALSE;
        BenchSummary summary = bench_summarise(run, WARM_UP_FRAMES);
        bench_row("%s | %s | %s | %s | %s | %s", scenes[i].name, bench_number(scenes[i].submitted),
                  bench_number(summary.quads.mean), bench_number(summary.master.mean),
                  bench_number(summary.slave.mean), bench_number(summary.vdp1.mean));
    }
    return TRUE;
}

BENCH_SECTION(fisheye, 25, "Fisheye")
{
    static const char *const lenses[][2] = { { "Perspective", "LEVEL_VIEW=3" },
                                             { "Fisheye", "LEVEL_VIEW=4" } };
    g_autoptr(GPtrArray) levels = tour_level_paths();
    bench_text(
        "One level's tour at 100 degrees across, with fixed detail and distance. The fisheye "
        "also takes in more above and below. Cycles are means for a frame, which has 898,400.");
    bench_table("Level | Lens | Quads drawn | Master | Slave | VDP1");
    for (guint i = 0; i < G_N_ELEMENTS(lenses); i++) {
        const char *const defines[] = { lenses[i][1], "LEVEL_DETAIL=1", "LEVEL_DISTANCE=30",
                                        "LEVEL_EMULATOR_PACE=1", NULL };
        TourResult tour;
        if (!tour_time(&(TourRequest){ .path = levels->pdata[0], .defines = defines, .pace = 6 },
                       &tour, error))
            return FALSE;
        bench_row("%s | %s | %s | %s | %s | %s", tour.name, lenses[i][0],
                  bench_number(tour.summary.quads.mean), bench_number(tour.summary.master.mean),
                  bench_number(tour.summary.slave.mean), bench_number(tour.summary.vdp1.mean));
    }
    return TRUE;
}

BENCH_SECTION(crowd, 40, "Animated characters")
{
    bench_text("bench/crowd: Gouraud-lit characters, each playing its own clip at its own speed "
               "and changing to the next every two seconds. Cycles are means for a frame.");
    bench_table("Characters | Quads each | Clips change by | Drawn | Late frames at 60 fps | "
                "Master | Slave | VDP1");
    for (int fades = 0; fades < 2; fades++) {
        g_autoptr(Run) run = play_with("bench/crowd", "CROWD_FADES", fades, 3 * FIELDS, error);
        if (!run)
            return FALSE;
        BenchSummary summary = bench_summarise(run, WARM_UP_FRAMES);
        bench_row("%s | %s | %s | %s | %u of %u | %s | %s | %s",
                  bench_number(bench_logged(run, "characters: ")),
                  bench_number(bench_logged(run, "quads in a character: ")),
                  fades ? "Cross-fading" : "Cutting", bench_number(summary.quads.mean),
                  summary.extra_fields, summary.frames, bench_number(summary.master.mean),
                  bench_number(summary.slave.mean), bench_number(summary.vdp1.mean));
    }
    return TRUE;
}

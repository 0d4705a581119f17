/* The tours of real levels: their speed, and how true their pictures are. */
#include "cli/bench/level/tours.h"
#include "compile/level/generated.h"

#define BRISK_PACE 4

static void print_speed(const TourResult *results, guint count)
{
    bench_text(
        "Each level is built with default settings and shown by the stock viewer, which walks "
        "its whole tour at 30 fps. A frame is late if it stays for over two fields; the "
        "console estimate also counts those whose list would take a console's VDP1 longer "
        "than that. Loading runs from the program's start to its first frame.");
    bench_table(
        "Level | Source triangles | Late frames | By the console estimate | Quads drawn, mean | "
        "Peak | Sees, median | Least | Loading | Building, CPU");
    for (const TourResult *r = results; r < results + count; r++)
        bench_row("%s | %s | %u of %s | %u | %s | %s | %s m | %s m | %.1f s | %.0f s", r->name,
                  bench_number(r->source_faces), r->late, bench_number(r->summary.frames),
                  r->late_on_console, bench_number(r->summary.quads.mean),
                  bench_number(r->summary.quads.peak), bench_number(r->usual_distance),
                  bench_number(r->least_distance), r->load_seconds, r->build_cpu_seconds);
}

static void print_fidelity(const TourResult *results, guint count)
{
    bench_text("Fidelity compares frames from those same runs, evenly spaced, with ray-traced "
               "pictures of the source mesh in the same light. Pixels are judged where the source, "
               "or what is drawn over its sky, is nearer than the fading band; the shares are of "
               "those pixels. Colour error is the mean difference of a channel, out of 255.");
    bench_text(
        "Background shows where VDP1's frame buffer is empty although the pixel and its eight "
        "neighbours all trace to opaque faces. To find wrong surfaces, each command of the "
        "frame's list is matched by its corners to a compiled quad, and the list is painted "
        "again with the quads' numbers. A pixel is right if its quad passes within two pixels' "
        "width of the point traced for it or for a neighbour. A wrong one shows a surface "
        "that should be hidden, shows one out of place (a simplified model, or a cut-out's "
        "edge), looks through the solid part of a cut-out, or matches no quad.");
    bench_table(
        "Level | Frames | Geometry before the band | Colour error | Background | Wrong surface | "
        "Hidden | Out of place | Cut-out | Unmatched");
    for (const TourResult *r = results; r < results + count; r++) {
        const double *pixels = r->fidelity.pixels;
        double judged = fidelity_judged(&r->fidelity), percent = 100 / judged;
        double wrong = judged - pixels[VERDICT_RIGHT] - pixels[VERDICT_BACKGROUND];
        bench_row("%s | %u | %.0f%% | %.1f | %.3f%% | %.2f%% | %.2f%% | %.2f%% | %.2f%% | %.2f%%",
                  r->name, r->fidelity.frames, 100 * judged / (judged + pixels[VERDICT_FADING]),
                  r->fidelity.colour_error / judged, pixels[VERDICT_BACKGROUND] * percent,
                  wrong * percent, pixels[VERDICT_HIDDEN] * percent,
                  pixels[VERDICT_OUT_OF_PLACE] * percent, pixels[VERDICT_CUT_OUT] * percent,
                  pixels[VERDICT_UNKNOWN] * percent);
    }
    bench_text("`DIONE_BENCH_LEVEL=FILE` measures one level of your own, and `DIONE_BENCH_PACE=N` "
               "walks N times as fast. `DIONE_BENCH_PICTURES=FOLDER` keeps each frame beside its "
               "reference and a map: grey is colour error, magenta background, red hidden, yellow "
               "out of place, green cut-out and light blue unmatched.");
}

BENCH_SECTION(levels, 20, "Levels")
{
    g_autoptr(GPtrArray) paths = tour_level_paths();
    g_autofree TourResult *results = g_new(TourResult, paths->len);
    for (guint i = 0; i < paths->len; i++)
        if (!tour_time(&(TourRequest){ paths->pdata[i], .with_fidelity = TRUE }, &results[i],
                       error))
            return FALSE;
    print_speed(results, paths->len);
    print_fidelity(results, paths->len);
    return TRUE;
}

BENCH_SECTION(distance, 21, "Seeing far")
{
    static const struct {
        guint fields;
        const char *defines[3];
    } cases[] = { { 2, { "LEVEL_FPS=30", "LEVEL_DISTANCE=50" } },
                  { 1, { "LEVEL_FPS=60", "LEVEL_DISTANCE=25" } } };
    g_autofree char *path = bench_corpus("levels/voxel_world/scene_textured.glb");
    if (!path)
        return TRUE;
    bench_text("The tour of `voxel_world`, where a block is a metre, with the view distance fixed. "
               "The distance includes the fading band. Sonic Z-Treme sees 25 tiles at 30 fps.");
    bench_table("Frame rate | Blocks seen | Late frames | By the console estimate | Quads drawn, "
                "mean | Peak");
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        TourResult r;
        if (!tour_time(&(TourRequest){ path, cases[i].defines, .fields_a_frame = cases[i].fields },
                       &r, error))
            return FALSE;
        bench_row("%u | %.0f | %u of %s | %u | %s | %s", 60 / cases[i].fields, r.least_distance,
                  r.late, bench_number(r.summary.frames), r.late_on_console,
                  bench_number(r.summary.quads.mean), bench_number(r.summary.quads.peak));
    }
    return TRUE;
}

static gboolean print_visibility(const char *path, GError **error)
{
    TourResult runs[2];
    for (int on = 0; on < 2; on++) {
        const char *defines[] = { "LEVEL_DETAIL=1", "LEVEL_DISTANCE=150",
                                  on ? NULL : "LEVEL_SEE_ALL=1", NULL };
        if (!tour_time(&(TourRequest){ path, defines, .pace = BRISK_PACE, .with_census = on },
                       &runs[on], error))
            return FALSE;
    }
    bench_row("%s | %s | %s | %.0f%% | %s | %s | %.0f%%", runs[0].name,
              bench_number(runs[1].in_view), bench_number(runs[1].kept),
              100 - 100 * runs[1].kept / runs[1].in_view, bench_number(runs[0].summary.quads.mean),
              bench_number(runs[1].summary.quads.mean),
              100 - 100 * runs[1].summary.quads.mean / runs[0].summary.quads.mean);
    return TRUE;
}

BENCH_SECTION(visibility, 22, "Precomputed visibility")
{
    g_autofree char *arena = bench_corpus("levels/cube2_dutility/dutility.obj");
    g_autofree char *maze = generate_maze(bench_scratch(), 21, 1, error);
    if (!maze)
        return FALSE;
    bench_text(
        "Means over a tour, without visibility and with it, at fixed detail and seeing 150 m. "
        "Quads in view are the finest ones in the view's frustum, whichever way they "
        "face; quads drawn are VDP1's commands, after back faces are dropped and near quads "
        "divided. `cube2_dutility` is an arena open to the sky, and the maze is generated.");
    bench_table("Level | Quads in view | With visibility | Removed | Quads drawn | With visibility "
                "| Removed");
    return (!arena || print_visibility(arena, error)) && print_visibility(maze, error);
}

BENCH_SECTION(level_builds, 70, "Building and loading large levels")
{
    static const int sides[] = { 91, 123, 224, 387 };
    bench_text("Generated rolling hills of 1 m squares, each two triangles, built into the viewer "
               "from nothing. Building depends on the PC; this one has %u cores. The first has as "
               "many quads as the level that Sonic Z-Treme loads in 6.2 s.",
               g_get_num_processors());
    bench_table("Squares | Triangles | Building | CPU time | Loading");
    for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_autofree char *path = generate_hills(bench_scratch(), sides[i], error);
        TourResult r;
        if (!path || !tour_time_loading(path, &r, error))
            return FALSE;
        bench_row("%s | %s | %.1f s | %.1f s | %.1f s", bench_number(sides[i] * sides[i]),
                  bench_number(2 * sides[i] * sides[i]), r.build_seconds, r.build_cpu_seconds,
                  r.load_seconds);
    }
    return TRUE;
}

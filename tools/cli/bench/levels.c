/* The tours of real levels: their speed, and how true their pictures are. */
#include "cli/bench/level/tours.h"

static void print_speed(const TourResult *results, guint count)
{
    bench_text(
        "Each level is built with default settings and shown by the stock viewer, which walks "
        "its whole tour at 30 fps. A frame is late if it stays for over two fields; the "
        "console estimate also counts those whose list would take a console's VDP1 longer "
        "than that. Loading runs from the program's start to its first frame.");
    bench_table(
        "Level | Source triangles | Late frames | By the console estimate | Quads drawn, mean | "
        "Peak | View distance, least | Loading");
    for (const TourResult *r = results; r < results + count; r++)
        bench_row("%s | %s | %u of %s | %u | %s | %s | %s m | %.1f s", r->name,
                  bench_number(r->source_faces), r->late, bench_number(r->summary.frames),
                  r->late_on_console, bench_number(r->summary.quads.mean),
                  bench_number(r->summary.quads.peak), bench_number(r->least_distance),
                  r->load_seconds);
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

/* How well the model behind the console estimate matches Mednafen's own VDP1. */
#include <math.h>

#include "cli/bench/bench.h"

enum { FIELDS = 300 };

static gboolean add_row(const char *title, const char *name, GError **error)
{
    g_autofree char *game = kit_path(name);
    g_autoptr(Run) run = bench_play(&(BuildRequest){ .source = game },
                                    &(RunDesc){ .fields = FIELDS, .estimate = TRUE }, error);
    if (!run)
        return FALSE;
    double frames = 0, measured = 0, console = 0, mean_error = 0, worst_error = 0;
    for (guint i = 0; i < run->frames->len; i++) {
        const RunFrame *frame = run_frame(run, i);
        if (frame->vdp1_model == 0)
            continue;
        double percent = fabs(100.0 * frame->vdp1_model / frame->stats.vdp1_cycles - 100);
        frames++;
        measured += frame->stats.vdp1_cycles;
        console += frame->vdp1_console;
        mean_error += percent;
        worst_error = fmax(worst_error, percent);
    }
    bench_row("%s | %.0f | %s | %.1f%% | %.1f%% | %s", title, frames,
              bench_number(measured / frames), mean_error / frames, worst_error,
              bench_number(console / frames));
    return TRUE;
}

BENCH_SECTION(estimate, 65, "The VDP1 model")
{
    bench_text("The [console estimate](profiling.md#the-console-estimate) adds reported costs to a "
               "model of VDP1. Here the model alone is compared, frame by frame over %d fields, "
               "with the time that the game measures in Mednafen.",
               FIELDS);
    bench_table("Scene | Frames | Mean VDP1 cycles, measured | Model's mean error | Worst error | "
                "Mean on a console (estimate)");
    return add_row("Tori", "bench/tori", error) &&
           add_row("Courtyard", "examples/courtyard", error);
}

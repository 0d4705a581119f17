#include "cli/bench/bench.h"

/* A zone's first frames fill its layers, in the dark. */
enum { DARK_FRAMES = 3 };

BENCH_SECTION(slopes, 46, "Slopes")
{
    g_autofree char *game = kit_path("examples/slopes");
    const char *const defines[] = { "RECORDED_RUN=1", NULL };
    g_autoptr(Run) run = bench_play(&(BuildRequest){ .source = game, .defines = defines },
                                    &(RunDesc){ .estimate = TRUE }, error);
    if (!run)
        return FALSE;
    guint frames = 0, late = 0, master = 0, vdp1 = 0, console = 0, in_zone = 0;
    double master_total = 0;
    for (guint i = 0; i < run->frames->len; i++) {
        const RunFrame *frame = run_frame(run, i);
        in_zone = frame->stats.counters[run_counter(run, "step")] ? in_zone + 1 : 0;
        if (in_zone <= DARK_FRAMES)
            continue;
        frames++;
        late += frame->stats.fields > 1;
        master_total += frame->stats.master_cycles;
        master = MAX(master, frame->stats.master_cycles);
        vdp1 = MAX(vdp1, frame->stats.vdp1_cycles);
        console = MAX(console, frame->vdp1_console);
    }
    bench_text("`examples/slopes` plays its recorded run through all three zones, at 60 frames a "
               "second. Loading and each zone's first %d frames, which are dark, are left out.",
               DARK_FRAMES);
    bench_table("Frames | Late | Mean master cycles | Most | Most VDP1 cycles | Most on a console "
                "(estimate)");
    bench_row("%s | %u | %s | %s | %s | %s", bench_number(frames), late,
              bench_number(master_total / frames), bench_number(master), bench_number(vdp1),
              bench_number(console));
    return TRUE;
}

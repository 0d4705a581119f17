#include "cli/bench/bench.h"

enum { FIRST_FRAME = 30, FIELDS = 330 };

BENCH_SECTION(sprites, 42, "Sprites")
{
    g_autofree char *game = kit_path("bench/sprites");
    g_autoptr(Run) run = bench_play(&(BuildRequest){ .source = game },
                                    &(RunDesc){ .fields = FIELDS, .estimate = TRUE }, error);
    if (!run)
        return FALSE;
    BenchSummary crowd = bench_summarise(run, FIRST_FRAME);
    bench_text(
        "`bench/sprites` bounces balls of 16x16, all wholly on the screen and each with its "
        "own sequencer, over %.0f scrolling layers. Cycles are the most in any of %u frames; "
        "a field has 449,200.",
        bench_logged(run, "layers: "), crowd.frames);
    bench_table("Sprites | Frames a second | Master cycles | VDP1 cycles | VDP1 on a console "
                "(estimate)");
    bench_row("%.0f | %.1f | %s | %s | %s", crowd.quads.mean, 60 / crowd.fields.mean,
              bench_number(crowd.master.peak), bench_number(crowd.vdp1.peak),
              bench_number(crowd.vdp1_console.peak));

    bench_text("What one drawing costs the master, with the loop that calls it:");
    bench_table("Drawing | Cycles");
    g_auto(GStrv) lines = g_strsplit(run->log->str, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, " | ", 2);
        if (g_strv_length(cells) == 2)
            bench_row("%s | %s", cells[0], bench_number(g_ascii_strtod(cells[1], NULL)));
    }
    return TRUE;
}

#include "cli/bench/bench.h"

BENCH_SECTION(gameplay, 55, "Gameplay")
{
    bench_text(
        "`bench/gameplay` runs a sprinter at up to top speed round a loop, off a ramp and onto "
        "a moving platform, for 780 steps of 1/60 s. The course is small: about 100 faces "
        "and 11 actors. Each call is timed on the master, straight after the one before.");
    g_autofree char *game = kit_path("bench/gameplay");
    g_autoptr(Run) run = bench_play(&(BuildRequest){ .source = game }, NULL, error);
    if (!run)
        return FALSE;

    bench_table("Call | Mean cycles | Most cycles");
    g_auto(GStrv) lines = g_strsplit(run->log->str, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, " | ", 3);
        if (g_strv_length(cells) == 3)
            bench_row("`%s` | %s | %s", cells[0], bench_number(g_ascii_strtod(cells[1], NULL)),
                      bench_number(g_ascii_strtod(cells[2], NULL)));
    }
    return TRUE;
}

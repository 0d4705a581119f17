#include "cli/bench/bench.h"

BENCH_SECTION(system, 60, "Basic calls")
{
    bench_text("`bench/system` times each call on the master, in a loop that stays in the cache, "
               "with varied arguments.");
    g_autofree char *game = kit_path("bench/system");
    g_autoptr(Run) run = bench_play(&(BuildRequest){ .source = game }, NULL, error);
    if (!run)
        return FALSE;

    bench_table("Call | Cycles");
    g_auto(GStrv) lines = g_strsplit(run->log->str, "\n", 0);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, " | ", 2);
        if (g_strv_length(cells) == 2)
            bench_row("%s | %s", cells[0], bench_number(g_ascii_strtod(cells[1], NULL)));
    }
    bench_text("That load, of 512 KiB into low RAM, ran at %s KiB a second with its seek. The "
               "drive's limit is 300.",
               bench_number(bench_logged(run, "KiB a second: ")));
    return TRUE;
}

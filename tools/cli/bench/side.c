#include "cli/bench/bench.h"

/* The frames in which the game's counter "level" has this value. */
static void add_row(const Run *run, int level, const char *name)
{
    Run part = *run;
    g_autoptr(GArray) frames = part.frames = g_array_new(FALSE, FALSE, sizeof(RunFrame));
    guint late = 0;
    for (guint i = 0; i < run->frames->len; i++) {
        const RunFrame *frame = run_frame(run, i);
        if (frame->stats.counters[run_counter(run, "level")] != level)
            continue;
        g_array_append_vals(frames, frame, 1);
        late += i > 0 && frame->field - run_frame(run, i - 1)->field > 1;
    }
    BenchSummary sum = bench_summarise(&part, 0);
    bench_row("%s | %s | %u | %s / %s | %s / %s | %s / %s | %s / %s", name,
              bench_number(sum.frames), late, bench_number(sum.quads.mean),
              bench_number(sum.quads.peak), bench_number(sum.master.mean),
              bench_number(sum.master.peak), bench_number(sum.vdp1.mean),
              bench_number(sum.vdp1.peak), bench_number(sum.vdp1_console.mean),
              bench_number(sum.vdp1_console.peak));
}

BENCH_SECTION(side, 65, "Side-scrollers")
{
    static const char *const calls[] = { "dn_fighter_step", "dn_projectiles_step", "dn_road_draw" };
    g_autofree char *game = kit_path("bench/side");
    g_autoptr(Run) run = bench_play(&(BuildRequest){ .source = game }, NULL, error);
    if (!run)
        return FALSE;
    bench_text(
        "`bench/side` runs and jumps a fighter for 240 steps over rolling ground with a point "
        "every 32 pixels, among 16 bouncing projectiles, and draws the road. Figures are "
        "mean cycles a call, for two lengths of ground.");
    bench_table("Call | 1,024 pixels | 28,800 pixels");
    for (guint i = 0; i < G_N_ELEMENTS(calls); i++) {
        g_autofree char *on_short = g_strdup_printf("1024 %s: ", calls[i]);
        g_autofree char *on_long = g_strdup_printf("28800 %s: ", calls[i]);
        bench_row("`%s` | %s | %s", calls[i], bench_number(bench_logged(run, on_short)),
                  bench_number(bench_logged(run, on_long)));
    }
    return TRUE;
}

BENCH_SECTION(barrow, 66, "Barrow")
{
    g_autofree char *game = kit_path("examples/barrow");
    const BuildRequest request = { game, .defines = (const char *const[]){ "PLAYBACK=1", NULL } };
    g_autoptr(Run) run = bench_play(&request, &(RunDesc){ .estimate = TRUE }, error);
    if (!run)
        return FALSE;
    bench_text(
        "`examples/barrow -D PLAYBACK=1` plays its recorded run from the start to the king's fall, "
        "at 60 fps, with four layers, music and sound. Figures are mean / most.");
    bench_table(
        "Part | Frames | Late | Commands | Master cycles | VDP1 cycles | VDP1, console estimate");
    add_row(run, 1, "The moor");
    add_row(run, 0, "Loading");
    add_row(run, 2, "The hall");
    return TRUE;
}

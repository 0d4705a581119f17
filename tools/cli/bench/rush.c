#include "cli/bench/bench.h"

#include "base/error.h"

#include <math.h>

enum {
    LEVELS = 3,
    NTSC_CYCLES = 449200, /* In a field. */
    PAL_CYCLES = 534600,
    MOST_FIELDS = 12000,
    FIRST_STEP = 20, /* The picture has faded in. */
};

typedef struct Trial {
    const char *name;
    int fps, distance;
    int console_fps; /* What the console estimate is held to. */
    gboolean race, console, pal;
    int only_level; /* 0: each. */
} Trial;

typedef struct Tally {
    guint frames, late, late_on_console, peak_quads;
    double quads, master, slave, vdp1, rules, detail;
} Tally;

static gint32 counted(const Run *run, const RunFrame *frame, const char *name)
{
    return frame->stats.counters[run_counter(run, name)];
}

static Tally tally_frames(const Run *run, guint fields, guint console_fields, guint field_cycles)
{
    Tally tally = { 0 };
    for (guint i = 0; i < run->frames->len; i++) {
        const RunFrame *frame = run_frame(run, i);
        if (counted(run, frame, "step") < FIRST_STEP)
            continue;
        tally.frames++;
        tally.late += frame->stats.fields > fields;
        tally.late_on_console += frame->stats.fields > console_fields ||
                                 frame->vdp1_console > console_fields * field_cycles;
        tally.peak_quads = MAX(tally.peak_quads, frame->stats.quads);
        tally.quads += frame->stats.quads;
        tally.master += frame->stats.master_cycles;
        tally.slave += frame->stats.slave_cycles;
        tally.vdp1 += frame->stats.vdp1_cycles;
        tally.rules += counted(run, frame, "rules");
        tally.detail += counted(run, frame, "detail");
    }
    return tally;
}

static gboolean try_level(const Trial *trial, int level, GError **error)
{
    g_autofree char *game = kit_path("examples/rush"),
                    *text = g_strdup_printf(
                        "RUSH_TRIAL=%d RUSH_FPS=%d RUSH_DISTANCE=%d RUSH_RACE=%d RUSH_CONSOLE=%d",
                        level, trial->fps, trial->distance, trial->race, trial->console);
    g_auto(GStrv) defines = g_strsplit(text, " ", 0);
    g_autoptr(Run) run =
        bench_play(&(BuildRequest){ .source = game, .defines = (const char *const *)defines },
                   &(RunDesc){ .fields = MOST_FIELDS, .estimate = TRUE, .pal = trial->pal }, error);
    if (!run)
        return FALSE;
    g_autofree char *label = g_strdup_printf("level %d cleared: ", level);
    double state = bench_logged(run, label);
    if (isnan(state))
        return fail(error, game, "the recorded run does not finish level %d; record it anew",
                    level);
    guint fields = 60 / trial->fps, field_cycles = trial->pal ? PAL_CYCLES : NTSC_CYCLES;
    guint console_fields = 60 / trial->console_fps;
    Tally tally = tally_frames(run, fields, console_fields, field_cycles);
    double per_cent = 100.0 / tally.frames / (fields * field_cycles);
    bench_row("%s | %d | %u of %s | %s at %u fps | %s | %s | %.2f | %.0f%% | %.0f%% | %.0f%% | "
              "%.0f%% | %08X",
              trial->name, level, tally.late, bench_number(tally.frames),
              bench_number(tally.late_on_console), (trial->pal ? 50 : 60) / console_fields,
              bench_number(tally.quads / tally.frames), bench_number(tally.peak_quads),
              tally.detail / tally.frames / 100, tally.rules * per_cent, tally.master * per_cent,
              tally.slave * per_cent, tally.vdp1 * per_cent, (guint32)state);
    return TRUE;
}

BENCH_SECTION(rush, 54, "Rush")
{
    static const Trial trials[] = {
        { "60 fps, 50 m", 60, 50, .console_fps = 30 },
        { "Console, 60 fps, 25 m", 60, 25, 60, .console = TRUE },
        { "Two players, 30 fps, 36 m", 30, 36, 30, .race = TRUE },
        { "30 fps, 50 m", 30, 50, 30, .only_level = LEVELS },
        { "20 fps, 50 m", 20, 50, 20, .only_level = LEVELS },
        { "PAL, 50 fps, 50 m", 60, 50, 30, .pal = TRUE, .only_level = LEVELS },
    };
    bench_text(
        "`examples/rush` plays its recorded run of each level to the end, as its demo does, "
        "with music, sound and HUD. The hero is a metre tall, and the distance, which "
        "includes the fading band, is held. Sonic Z-Treme sees 25 such tiles at 30 fps, and "
        "18 with two players, and draws a mean of 280 to 310 quads. Rows marked console "
        "show only what a console is estimated to manage; the rest use all of the "
        "emulator's time. Loads are means, as shares of the frame, and the master's includes "
        "the rules. Runs with the same final state have the same hash.");
    bench_table("Run | Level | Late frames | Late by the console estimate | Quads, mean | Peak | "
                "Detail | Rules | Master | Slave | VDP1 | Final state");
    for (guint i = 0; i < G_N_ELEMENTS(trials); i++)
        for (int level = 1; level <= LEVELS; level++)
            if ((!trials[i].only_level || level == trials[i].only_level) &&
                !try_level(&trials[i], level, error))
                return FALSE;
    return TRUE;
}

/* The largest number of tori that holds each frame rate. bench/tori/README.md has the rules. */
#include <math.h>

#include "cli/bench/bench.h"

enum {
    WARM_UP_FRAMES = 3,
    /* A frame's time on screen is known when the next one appears. */
    FRAMES_NEEDED = WARM_UP_FRAMES + 256 + 1,
    PROBE_FRAMES = 24,
    FIELD_CYCLES = 449200,
    MAX_COUNT = 400,
};

/* Front faces of one torus, on average. Fewer in the list would mean that some were dropped. */
static const double QUADS_OF_A_TORUS = 62.9, LEAST_SHARE_DRAWN = 0.95;

typedef struct Cell {
    const char *name;
    int mode, fields;
    int sgl, sgl_stock, mic3d;
} Cell;

static const Cell cells[] = {
    { "Flat lit", 0, 1, 16, 14, 8 },    { "Textured", 1, 1, 17, 17, 8 },
    { "Gouraud lit", 2, 1, 13, 10, 6 }, { "Flat lit", 0, 2, 33, 30, 16 },
    { "Textured", 1, 2, 36, 36, 16 },   { "Gouraud lit", 2, 2, 27, 21, 13 },
};

typedef struct Trial {
    const Cell *cell;
    int count;
    guint frames; /* To run for. */
    gboolean held;
    BenchSummary summary;
} Trial;

static gboolean is_late(const Run *run, const Cell *cell)
{
    for (guint i = WARM_UP_FRAMES + 1; i < run->frames->len; i++)
        if (run_frame(run, i)->stats.fields != (guint)cell->fields)
            return TRUE;
    return FALSE;
}

static gboolean is_decided(const Run *run, const void *data)
{
    const Trial *trial = data;
    return run->frames->len >= trial->frames ||
           (trial->frames == FRAMES_NEEDED && is_late(run, trial->cell));
}

static gboolean try_count(Trial *trial, GError **error)
{
    g_autofree char *game = kit_path("bench/tori");
    g_autofree char *count = g_strdup_printf("TORI_COUNT=%d", trial->count);
    g_autofree char *mode = g_strdup_printf("TORI_MODE=%d", trial->cell->mode);
    g_autofree char *fields = g_strdup_printf("TORI_FIELDS=%d", trial->cell->fields);
    g_autoptr(Run) run = bench_play(
        &(BuildRequest){ .source = game, .defines = (const char *[]){ count, mode, fields, NULL } },
        &(RunDesc){ .is_done = is_decided, .data = trial, .estimate = TRUE }, error);
    if (!run)
        return FALSE;
    trial->summary = bench_summarise(run, WARM_UP_FRAMES);
    trial->held = run->frames->len >= FRAMES_NEEDED && !is_late(run, trial->cell) &&
                  trial->summary.quads.mean >= LEAST_SHARE_DRAWN * QUADS_OF_A_TORUS * trial->count;
    return TRUE;
}

/* A short run gives a first guess. From there the search strides out until it has a count that
 * holds and one that fails, and then halves the range between them. */
static gboolean search(const Cell *cell, Trial *best, GError **error)
{
    Trial trial = { .cell = cell, .count = 2 * cell->sgl, .frames = PROBE_FRAMES };
    if (!try_count(&trial, error))
        return FALSE;
    double busiest = fmax(fmax(trial.summary.master.mean, trial.summary.slave.mean), 1);
    int count = CLAMP(trial.count * cell->fields * FIELD_CYCLES / busiest, 1, MAX_COUNT);

    *best = (Trial){ .cell = cell };
    for (int fails = MAX_COUNT + 1, stride = 1; best->count + 1 < fails; stride *= 2) {
        trial = (Trial){ .cell = cell, .count = count, .frames = FRAMES_NEEDED };
        if (!try_count(&trial, error))
            return FALSE;
        if (trial.held)
            *best = trial;
        else
            fails = count;
        stride = MIN(stride, MAX((fails - best->count) / 2, 1));
        count += trial.held ? stride : -stride;
    }
    return TRUE;
}

BENCH_SECTION(tori, 10, "Tori")
{
    bench_text("The score is the largest number of spinning tori at which none of 256 frames is "
               "late; one more fails. Every frame transforms, culls, lights and sorts them all "
               "afresh, through the public mesh calls, by [these rules](../bench/tori/README.md).");
    bench_text("A torus has 16 rings of 8 vertices, and so 128 quads; its radii are 13 and 5. The "
               "first 40 fill a grid of 8 by 5, spaced 38 across and 42 down, 256 in front of a "
               "camera whose focal length is 256 pixels, which makes each about 36 pixels wide. "
               "Each further 40 repeat the grid 2 farther away. In frame n, torus i is turned "
               "9000 i + 512 n about y and then 5000 i + 256 n about x, in 65,536ths of a turn. "
               "One white light shines right, down and away. The texture is 8x8 at 4 bits, unlit, "
               "once on each quad.");
    bench_text("The peers ran the same scene in the same emulator mode: Sega's SGL 3.02, with the "
               "best split between the CPUs that a search found (tuned) and with plain calls "
               "(stock), and libyaul's libmic3d of February 2024, which uses one CPU and has no "
               "flat lighting. Loads are means, as shares of the frame.");
    bench_table("Mode | fps | Dione | SGL, tuned | SGL, stock | libmic3d | Against tuned SGL | "
                "Quads drawn | Master | Slave | VDP1 | VDP1 on a console (estimate)");
    for (const Cell *cell = cells; cell < cells + G_N_ELEMENTS(cells); cell++) {
        Trial best;
        if (!search(cell, &best, error))
            return FALSE;
        const BenchSummary *load = &best.summary;
        double percent = cell->fields * FIELD_CYCLES / 100.0;
        bench_row(
            "%s | %d | **%d** | %d | %d | %d | %.2f× | %s | %.0f%% | %.0f%% | %.0f%% | %.0f%%",
            cell->name, 60 / cell->fields, best.count, cell->sgl, cell->sgl_stock, cell->mic3d,
            (double)best.count / cell->sgl, bench_number(load->quads.mean),
            load->master.mean / percent, load->slave.mean / percent, load->vdp1.mean / percent,
            load->vdp1_console.mean / percent);
    }
    return TRUE;
}

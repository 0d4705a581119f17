/* `dione bench`. Each file in this folder adds sections to its report, which is Markdown:
 *
 *     BENCH_SECTION(sound, 50, "Sound")
 *     {
 *         bench_text("What is measured, and how.");
 *         g_autofree char *game = kit_path("bench/sound");
 *         g_autoptr(Run) run = bench_play(&(BuildRequest){ .source = game }, NULL, error);
 *         if (!run)
 *             return FALSE;
 *         bench_table("Voices | Cycles a field");
 *         bench_row("%d | %s", 32, bench_number(bench_logged(run, "cycles: ")));
 *         return TRUE;
 *     }
 */
#pragma once

#include "base/kit.h"
#include "emulator/run.h"
#include "project/build.h"

typedef struct BenchSection {
    const char *name; /* What `dione bench NAME` selects. */
    int order;        /* Lowest first. */
    const char *title;
    gboolean (*run)(GError **error);
} BenchSection;

void bench_register(const BenchSection *section);

#define BENCH_SECTION(name, order, title)                                                          \
    static gboolean section_##name(GError **error);                                                \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        bench_register(&(BenchSection){ #name, order, title, section_##name });                    \
    }                                                                                              \
    static gboolean section_##name(GError **error)

/* A paragraph, which is wrapped. */
void bench_text(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Cells are parted by " | ". */
void bench_table(const char *headings);
void bench_row(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Rounded, with commas, as "12,345". The text lasts. */
const char *bench_number(double value);

/* A folder for builds and other files; it goes when the command ends. */
const char *bench_scratch(void);

/* A file of $DIONE_CORPUS, as a new string; or NULL, having said in the report what is missing. */
char *bench_corpus(const char *name);

/* Builds (by default in the scratch folder) and runs headless. `desc` lacks the disc, and may be
 * NULL for a game that exits. A crash or a failing exit status is an error. */
Run *bench_play(const BuildRequest *request, const RunDesc *desc, GError **error);

/* The number after `label` in the log; NaN if there is none. */
double bench_logged(const Run *run, const char *label);

typedef struct BenchFigure {
    double mean, peak;
} BenchFigure;

typedef struct BenchSummary {
    guint frames;
    guint extra_fields; /* Beyond one a frame: at 60 fps, the late ones. */
    BenchFigure fields, quads, master, slave, vdp1;
    BenchFigure vdp1_console; /* Needs RunDesc.estimate. */
    BenchFigure counters[DN_MAILBOX_COUNTERS];
} BenchSummary;

/* Over the frames from number `first` on. */
BenchSummary bench_summarise(const Run *run, guint first);

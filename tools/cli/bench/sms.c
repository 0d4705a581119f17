/* The Master System and Game Gear. */
#include "cli/bench/bench.h"
#include "compile/sms/rom.h"

enum { TOUR_FIELDS = 1800, SHORT_FIELDS = 300, PRESS_INTERVAL = 60 };
static const double FIELDS_PER_SECOND = 59.92, ORIGINAL_UPDATES_PER_SECOND = 10.2;

static BuildResult *build(const char *name, const char *define, GError **error)
{
    g_autofree char *source = kit_path(name);
    g_autofree char *output = g_build_filename(bench_scratch(), "cartridge", NULL);
    return build_game(
        &(BuildRequest){ source, output, .defines = (const char *const[]){ define, NULL } }, error);
}

static gboolean measure(const char *title, const char *rom, const char *text, guint fields,
                        gboolean compare, GError **error)
{
    g_autoptr(Script) script = script_new(title);
    g_autoptr(Run) run =
        script_add_text(script, text, error)
            ? run_disc(&(RunDesc){ .rom = rom, .script = script, .fields = fields }, error)
            : NULL;
    if (!run)
        return FALSE;
    BenchSummary summary = bench_summarise(run, 1);
    double rate = FIELDS_PER_SECOND / summary.fields.mean;
    g_autofree char *ratio = g_strdup_printf(" | %.1f", rate / ORIGINAL_UPDATES_PER_SECOND);
    bench_row("%s | %.1f | %s | %s%s", title, rate, bench_number(summary.master.mean),
              bench_number(summary.master.peak), compare ? ratio : "");
    return TRUE;
}

static gboolean measure_tween(GError **error)
{
    g_autoptr(BuildResult) tween = build("examples/tween", NULL, error);
    if (!tween)
        return FALSE;
    g_autoptr(GString) morphing = g_string_new(NULL);
    for (int field = 0; field < TOUR_FIELDS; field += PRESS_INTERVAL)
        g_string_append_printf(morphing, "%d press 1\n", field);
    g_autofree char *fastest = g_strconcat(morphing->str, "0 hold right down\n", NULL);
    const struct {
        const char *title, *script;
    } ways[] = { { "left alone", "" },
                 { "always morphing", morphing->str },
                 { "always morphing, at top speed", fastest } };

    bench_table("Tween | Updates a second | Mean cycles | Most cycles | Times the original");
    for (int kind = 0; kind < SMS_ROM_KINDS; kind++) {
        for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
            g_autofree char *title =
                g_strdup_printf("%s, %s", rom_kinds[kind].title, ways[i].title);
            if (!measure(title, tween->roms[kind], ways[i].script, TOUR_FIELDS, TRUE, error))
                return FALSE;
        }
    }
    return TRUE;
}

BENCH_SECTION(sms, 90, "Master System and Game Gear")
{
    bench_text("`examples/tween` for %d fields, with 36 points. For the glasses an update is a "
               "stereo pair, "
               "which takes two fields to show. Cycles run from one update's interrupt until the "
               "next update is ready, "
               "by the VDP's line counter; a field has %s. The original, Sega Tween on a Game "
               "Gear, makes %.1f updates a second.",
               TOUR_FIELDS, bench_number(SMS_LINE_CYCLES * SMS_NTSC_LINES),
               ORIGINAL_UPDATES_PER_SECOND);
    if (!measure_tween(error))
        return FALSE;
    bench_text("`bench/sms` has the runtime alone, on a Master System.");
    static const char *const loads[][2] = {
        { "A morphing cloud of 12 points", "POINTS=12" },
        { "Of 48 points", "POINTS=48" },
        { "Of 64 points", "POINTS=64" },
        { "4 sprites of 16 x 16 pixels", "SPRITES=4" },
        { "16 such sprites, the most there can be", "SPRITES=16" },
    };
    bench_table("Load | Updates a second | Mean cycles | Most cycles");
    for (gsize i = 0; i < G_N_ELEMENTS(loads); i++) {
        g_autoptr(BuildResult) game = build("bench/sms", loads[i][1], error);
        if (!game || !measure(loads[i][0], game->roms[SMS_ROM_MASTER_SYSTEM], "", SHORT_FIELDS,
                              FALSE, error))
            return FALSE;
    }
    return TRUE;
}

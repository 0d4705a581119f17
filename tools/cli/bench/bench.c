#include "cli/bench/bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/progress.h"
#include "cli/commands.h"

enum { MAX_SECTIONS = 48, PAGE_WIDTH = 100, FIELD_LIMIT = 36000 };

static BenchSection sections[MAX_SECTIONS];
static guint section_count;
static char *scratch;

void bench_register(const BenchSection *section)
{
    g_assert(section_count < MAX_SECTIONS);
    sections[section_count++] = *section;
}

void bench_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (char *line = text, *space = NULL, *at = text; *at; at++) {
        space = *at == ' ' ? at : space;
        if (*at == '\n') {
            line = at + 1;
        } else if (at - line >= PAGE_WIDTH && space && space > line) {
            *space = '\n';
            line = space + 1;
        }
    }
    g_print("\n%s\n", text);
}

void bench_table(const char *headings)
{
    g_print("\n| %s |\n|---|", headings);
    for (const char *bar = strchr(headings, '|'); bar; bar = strchr(bar + 1, '|'))
        g_print("---|");
    g_print("\n");
}

void bench_row(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cells = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_print("| %s |\n", cells);
}

const char *bench_number(double value)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%.0f", value);
    for (gssize at = (gssize)text->len - 3; at > (value < 0); at -= 3)
        g_string_insert_c(text, at, ',');
    return g_intern_string(text->str);
}

const char *bench_scratch(void)
{
    return scratch;
}

char *bench_corpus(const char *name)
{
    const char *corpus = g_getenv("DIONE_CORPUS");
    g_autofree char *path = corpus ? g_build_filename(corpus, name, NULL) : NULL;
    if (path && g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    bench_text("Skipped: `%s` is not in `$DIONE_CORPUS`.", name);
    return NULL;
}

static gboolean check_run(const Run *run, const char *source, gboolean must_end, GError **error)
{
    if (run_interrupted)
        return fail(error, "dione", "interrupted");
    if (run->end == RUN_CRASHED)
        return fail(error, source, "crashed:\n%s", run->crash);
    if (run->exit_status != 0)
        return fail(error, source, "exited with status %d:\n%s", run->exit_status, run->log->str);
    return !must_end || run->end == RUN_EXITED || fail(error, source, "never exited");
}

Run *bench_play(const BuildRequest *request, const RunDesc *desc, GError **error)
{
    g_autofree char *output = g_strdup_printf("%s/%08x", scratch, g_str_hash(request->source));
    BuildRequest build = *request;
    build.output = build.output ? build.output : output;
    g_autoptr(BuildResult) game = build_game(&build, error);
    if (!game)
        return NULL;
    RunDesc how = desc ? *desc : (RunDesc){ 0 };
    gboolean must_end = how.fields == 0 && !how.is_done;
    how.cue = game->cue;
    how.elf = game->elf;
    how.fields = how.fields ? how.fields : FIELD_LIMIT;
    g_autoptr(Run) run = run_disc(&how, error);
    return run && check_run(run, request->source, must_end, error) ? g_steal_pointer(&run) : NULL;
}

double bench_logged(const Run *run, const char *label)
{
    const char *found = strstr(run->log->str, label);
    return found ? g_ascii_strtod(found + strlen(label), NULL) : NAN;
}

static void include(BenchFigure *figure, double value, guint count)
{
    figure->mean += value / count;
    figure->peak = fmax(figure->peak, value);
}

BenchSummary bench_summarise(const Run *run, guint first)
{
    BenchSummary summary = { .frames = run->frames->len - MIN(first, run->frames->len) };
    for (guint i = first; i < run->frames->len; i++) {
        const RunFrame *frame = run_frame(run, i);
        summary.extra_fields += frame->stats.fields - 1;
        include(&summary.fields, frame->stats.fields, summary.frames);
        include(&summary.quads, frame->stats.quads, summary.frames);
        include(&summary.master, frame->stats.master_cycles, summary.frames);
        include(&summary.slave, frame->stats.slave_cycles, summary.frames);
        include(&summary.vdp1, frame->stats.vdp1_cycles, summary.frames);
        include(&summary.vdp1_console, frame->vdp1_console, summary.frames);
        for (int j = 0; j < DN_MAILBOX_COUNTERS; j++)
            include(&summary.counters[j], frame->stats.counters[j], summary.frames);
    }
    return summary;
}

static int compare_sections(const void *a, const void *b)
{
    const BenchSection *left = a, *right = b;
    return left->order != right->order ? left->order - right->order
                                       : strcmp(left->name, right->name);
}

static gboolean check_names(char **names, GError **error)
{
    const char *known[MAX_SECTIONS + 1] = { 0 };
    for (guint i = 0; i < section_count; i++)
        known[i] = sections[i].name;
    g_autofree char *list = g_strjoinv(", ", (char **)known);
    for (; names && *names; names++)
        if (!g_strv_contains(known, *names))
            return fail(error, "dione", "there is no benchmark '%s'; there are %s", *names, list);
    return TRUE;
}

/* A section that fails does not stop the others. */
static int run_sections(char **names)
{
    int status = EXIT_SUCCESS;
    g_print("# Performance\n");
    bench_text("This page is the output of `dione bench`; `dione bench NAME` runs one section. "
               "Console figures are from Mednafen 1.29 with full cache emulation, on NTSC, where a "
               "field is 449,200 SH-2 cycles. They are the same on every PC, and none has been "
               "checked on a console.");
    for (guint i = 0; i < section_count && !run_interrupted; i++) {
        if (names && !g_strv_contains((const char *const *)names, sections[i].name))
            continue;
        g_autoptr(GError) error = NULL;
        g_print("\n## %s (`%s`)\n", sections[i].title, sections[i].name);
        if (!sections[i].run(&error))
            status = command_fail(error);
    }
    return status;
}

int command_bench(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) names = NULL;
    const GOptionEntry entries[] = {
        { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &names, NULL, NULL }, { 0 }
    };
    qsort(sections, section_count, sizeof *sections, compare_sections);
    if (!command_parse(argc, argv, entries, 0, NULL, &error) || !check_names(names, &error) ||
        !(scratch = g_dir_make_tmp("dione-bench-XXXXXX", &error)))
        return command_fail(error);
    progress_set_quiet(TRUE);
    run_catch_signals();
    int status = run_sections(names);
    folder_remove(scratch);
    return status;
}

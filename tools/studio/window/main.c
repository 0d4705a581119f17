/* `dione-studio`: the terrain editor's program, which `dione studio` starts. */
#include "studio/window/window.h"

#include "base/error.h"
#include "base/path.h"
#include "base/progress.h"
#include "import/outline.h"
#include "terrain/trace.h"

#include <locale.h>

static gboolean print_outline(const char *path, GError **error)
{
    g_autoptr(TerrainLevel) level = level_from_outline(path, error);
    g_autofree char *text = level ? terrain_level_format(level) : NULL;
    return text && fputs(text, stdout) >= 0;
}

static gboolean edit(const char *path, GError **error)
{
    bool is_outline = path && path_has_extension(path, OUTLINE_EXTENSIONS);
    g_autoptr(TerrainLevel) traced = is_outline ? level_from_outline(path, error) : NULL;
    if (is_outline && !traced)
        return FALSE;
    Document *document = traced ? document_from_level(traced, error) : document_open(path, error);
    g_autoptr(Editor) editor = document ? editor_new(document, error) : NULL;
    if (!editor)
        return FALSE;
    if (!gtk_init_check())
        return fail(error, "dione", "the editor needs a display, and none could be opened");
    setlocale(LC_NUMERIC, "C");
    Window *window = window_new(g_steal_pointer(&editor));
    while (!window->is_closed)
        g_main_context_iteration(NULL, TRUE);
    children_stop(window);
    return TRUE;
}

static gboolean run(int argc, char **argv, GError **error)
{
    gboolean traces = FALSE;
    const GOptionEntry entries[] = {
        { "trace", 0, 0, G_OPTION_ARG_NONE, &traces,
          "Print the outline of an SVG or PNG as a level, and open no window", NULL },
        { 0 },
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[LEVEL]");
    g_autoptr(GError) cause = NULL;
    g_option_context_set_summary(
        context, "Open the terrain editor on a level, or on the outline of an SVG or PNG");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &cause))
        return fail(error, "dione", "%s; see `dione studio --help`", cause->message);
    char **operands = argv + 1 + (argc > 1 && g_str_equal(argv[1], "--"));
    if (g_strv_length(operands) > 1 || (traces && !*operands))
        return fail(error, "dione",
                    "the form is `dione studio [LEVEL]` or `dione studio --trace FILE`");
    return traces ? print_outline(*operands, error) : edit(*operands, error);
}

int main(int argc, char **argv)
{
    /* Past a limit on file size, saving then fails with an error, as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    g_set_prgname("dione studio");
    progress_set_quiet(TRUE);
    g_autoptr(GError) error = NULL;
    if (run(argc, argv, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error ? error->message : "dione: error: the level cannot be printed");
    return EXIT_FAILURE;
}

/* Tracing and building run in other processes, so that the window stays alive whatever they meet.
 */
#include "studio/window/window.h"

#include "base/error.h"
#include "studio/programs.h"

/* The last line of what a child wrote that names an error, or else all of it. */
static void report_failure(Window *window, GBytes *output)
{
    gsize size = 0;
    const char *data = output ? g_bytes_get_data(output, &size) : NULL;
    g_autofree char *text =
        g_utf8_make_valid(size ? data : "It ended without a word.", size ? (gssize)size : -1);
    const char *line = g_strrstr(g_strstrip(text), "error: ");
    while (line && line > text && line[-1] != '\n')
        line--;
    g_autoptr(GError) error = g_error_new(DIONE_ERROR, 0, "%.600s", line ? line : text);
    window_report(window, error);
}

static GSubprocess *start(Window *window, const char *const *arguments, GAsyncReadyCallback ended)
{
    g_autoptr(GError) error = NULL;
    GSubprocess *child = g_subprocess_newv(
        arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error);
    if (child)
        g_subprocess_communicate_async(child, NULL, NULL, ended, window);
    window_report(window, error);
    return child;
}

static void on_traced(GObject *source, GAsyncResult *result, void *data)
{
    Window *window = data;
    g_autoptr(GSubprocess) child = G_SUBPROCESS(source);
    g_autoptr(GBytes) level = NULL, complaint = NULL;
    if (!g_subprocess_communicate_finish(child, result, &level, &complaint, NULL) ||
        !g_subprocess_get_successful(child)) {
        report_failure(window, complaint);
        return;
    }
    g_autofree char *text = g_strndup(g_bytes_get_data(level, NULL), g_bytes_get_size(level));
    editor_leave(window->editor);
    editor_paste(window->editor, text, "Import");
    editor_do(window->editor, "fit-selection");
    window_refresh(window);
}

void children_import(Window *window, const char *path)
{
    g_autofree char *editor = kit_program("dione-studio");
    start(window, (const char *const[]){ editor, "--trace", path, NULL }, on_traced);
}

static void on_run_ended(GObject *source, GAsyncResult *result, void *data)
{
    Window *window = data;
    g_autoptr(GSubprocess) child = G_SUBPROCESS(source);
    g_autoptr(GBytes) complaint = NULL;
    g_subprocess_communicate_finish(child, result, NULL, &complaint, NULL);
    if (child != window->emulator)
        return;
    window->emulator = NULL;
    if (!g_subprocess_get_successful(child))
        report_failure(window, complaint);
    window_refresh(window);
}

void children_stop(Window *window)
{
    if (window->emulator)
        g_subprocess_send_signal(g_steal_pointer(&window->emulator), SIGTERM);
}

void children_run(Window *window)
{
    if (window->emulator) {
        children_stop(window);
        return;
    }
    g_autoptr(GError) error = NULL;
    editor_set_tool(window->editor, window->editor->tool);
    g_autofree char *level = document_snapshot(window->editor->document, &error);
    g_autofree char *dione = kit_program("dione");
    if (level)
        window->emulator =
            start(window, (const char *const[]){ dione, "run", "-DTERRAIN_PLAY=1", level, NULL },
                  on_run_ended);
    window_report(window, error);
}

/* How soon a saved file shows in a game that runs under --watch. */
#include <gio/gio.h>
#include <signal.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/bench/bench.h"
#include "import/image.h"

#define READY "present.c:frames_shown"

typedef struct Edit {
    const char *title, *game, *file;
    const char *old, *new; /* Text to replace; NULL for a picture, whose colours are swapped. */
    const char *answer;    /* What is printed when it shows. */
} Edit;

static gboolean save_edit(const Edit *edit, const char *path, GError **error)
{
    if (edit->old) {
        g_autofree char *text = file_read_text(path, error);
        g_autoptr(GString) edited = g_string_new(text);
        g_string_replace(edited, edit->old, edit->new, 1);
        return text && file_write(path, edited->str, edited->len, error);
    }
    g_autoptr(Image) image = image_load(path, error);
    for (int i = 0; image && i < image->width * image->height; i++) {
        Rgba was = image->pixels[i];
        image->pixels[i] = (Rgba){ was.g, was.b, was.r, was.a };
    }
    return image && image_save_png(image, path, error);
}

static gboolean await(GDataInputStream *output, const char *part, GError **error)
{
    for (;;) {
        g_autofree char *line = g_data_input_stream_read_line(output, NULL, NULL, NULL);
        if (!line)
            return fail(error, "dione", "`dione run --watch` ended before it printed '%s'", part);
        if (strstr(line, part))
            return TRUE;
    }
}

static gboolean time_edit(const Edit *edit, const char *folder, GSubprocess *run, GError **error)
{
    g_autoptr(GDataInputStream) output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(run));
    g_autofree char *path = g_build_filename(folder, edit->file, NULL);
    g_autofree char *disc = g_build_filename(folder, "build", "game.bin", NULL);
    if (!await(output, READY, error) || !save_edit(edit, path, error) ||
        !await(output, edit->answer, error))
        return FALSE;
    gint64 shown = g_get_real_time(), built = file_times(disc).changed;
    bench_row("%s | %.1f s | %.1f s", edit->title,
              (double)(built - file_times(path).changed) / G_USEC_PER_SEC,
              (double)(shown - built) / G_USEC_PER_SEC);
    return TRUE;
}

static gboolean watch_edit(const Edit *edit, GError **error)
{
    static const char script_text[] = "1 print " READY "\n";
    g_autofree char *source = kit_path(edit->game);
    g_autofree char *folder = g_build_filename(bench_scratch(), edit->title, NULL);
    g_autofree char *script = g_build_filename(bench_scratch(), "ready.txt", NULL);
    g_autoptr(GSubprocess) copy = g_subprocess_new(0, error, "cp", "-rL", source, folder, NULL);
    if (!copy || !g_subprocess_wait_check(copy, NULL, error) ||
        !file_write(script, script_text, strlen(script_text), error))
        return FALSE;
    g_autoptr(GSubprocess) run = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, error, "/proc/self/exe",
        "run", folder, "--watch", "--headless", "--input", script, NULL);
    if (!run)
        return FALSE;
    gboolean timed = time_edit(edit, folder, run, error);
    g_subprocess_send_signal(run, SIGTERM);
    g_subprocess_wait(run, NULL, NULL);
    return timed;
}

BENCH_SECTION(reload, 71, "Live reload")
{
    static const Edit edits[] = {
        { "A floor's picture", "templates/3d", "art/ground.png", .answer = "Reloaded" },
        { "A model", "templates/3d", "art/gem.obj", "\nv ", "\nv 0.1 0.1 0.1\nv ", "Reloaded" },
        { "A texture of the courtyard", "examples/courtyard", "art/textures/paving.png",
          .answer = "Reloaded" },
        { "A terrain level", "templates/terrain", "art/level.terrain", "    -32 448", "    -32 400",
          "Reloaded" },
        { "C code, with a restart", "templates/3d", "src/main.c", "GEMS", "SCORE", READY },
    };
    bench_text("A file is saved while its game runs headless under `--watch`. Building lasts until "
               "the new disc is written, and showing until the game has taken the change.");
    bench_table("Saved | Building | Then showing");
    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++)
        if (!watch_edit(&edits[i], error))
            return FALSE;
    return TRUE;
}

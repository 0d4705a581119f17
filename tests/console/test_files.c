#include "base/file.h"
#include "support/console.h"
#include "support/yabause.h"

/* With the small files, the directory is larger than the engine's cache of it. */
enum { NOISE_SIZE = 600001, SMALL_FILES = 240 };

static void add_file(const char *folder, const char *name, const void *data, gsize size)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_true(file_write(path, data, size, NULL));
}

static void add_asset(const char *folder, GString *project, const char *name, const void *data,
                      gsize size)
{
    add_file(folder, name, data, size);
    g_string_append_printf(project, "data %s = %s\n    memory = disc\n", name, name);
}

static char *make_game(void)
{
    char *folder = test_output_path("files");
    g_autoptr(GString) project = g_string_new("title = Test of files\n[always]\n");
    g_autofree guint8 *noise = g_malloc(NOISE_SIZE);
    for (guint32 i = 0; i < NOISE_SIZE; i++)
        noise[i] = i * 2654435761U >> 24;
    add_asset(folder, project, "noise", noise, NOISE_SIZE);
    for (int i = 0; i < SMALL_FILES; i++) {
        g_autofree char *name = g_strdup_printf("small_%d", i);
        const char *number = name + strlen("small_");
        add_asset(folder, project, name, number, strlen(number));
    }
    add_file(folder, "dione.ini", project->str, project->len);
    g_autofree char *source = file_read_text("tests/games/files/src/main.c", NULL);
    add_file(folder, "src/main.c", source, strlen(source));
    return folder;
}

/* The game turns the screen green once every read has been checked. */
static gboolean is_green(GdkPixbuf *picture, gpointer unused)
{
    (void)unused;
    return pixel_at(picture, 160, 112) == RGB5(0, 31, 0);
}

static void test_reads(void)
{
    g_autofree char *game = make_game();
    g_autoptr(Run) run =
        play(&(Play){ game, .debug = TRUE, .run = { .fields = 70, .shot = TRUE } });
    g_assert_true(is_green(shot_picture(run, 0), NULL));
    g_test_message("%s", run->log->str);

    /* 293 sectors at 150 a second take 117 fields, after one seek. */
    g_assert_cmpint(logged_number(run, "fields for the whole file:"), <, 117 + 12);

    gint64 frames = logged_number(run, "frames:");
    g_assert_cmpint(frames, >=, logged_number(run, ", fields:") - 1);
    g_assert_cmpint(logged_number(run, "to halfway:"), >, frames / 3);
    g_assert_cmpint(logged_number(run, "to halfway:"), <, frames * 2 / 3);
}

static void test_reads_in_yabause(void)
{
    g_autofree char *folder = make_game();
    g_autoptr(BuildResult) game = play_build(&(Play){ folder, .debug = TRUE });
    g_autoptr(GdkPixbuf) picture =
        yabause_run(&(YabauseDesc){ .cue = game->cue, .is_ready = is_green });
    g_assert_true(is_green(picture, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/files/reads", test_reads);
    g_test_add_func("/files/reads-in-yabause", test_reads_in_yabause);
    return g_test_run();
}

/* Each game that `dione new` makes. */
#include <jansson.h>

#include "base/file.h"
#include "support/command.h"
#include "support/scratch.h"

/* An editor runs the command from its folder, and must find every header. */
static void assert_commands_work(const char *game)
{
    json_t *list = json_load_file(scratch_path(game, "build/compile_commands.json"), 0, NULL);
    json_t *entry = json_array_get(list, 0), *word;
    g_assert_true(g_str_has_prefix(json_string_value(json_object_get(entry, "file")), game));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    size_t i;
    json_array_foreach(json_object_get(entry, "arguments"), i, word)
        g_strv_builder_add(builder, json_string_value(word));
    g_strv_builder_add(builder, "-fsyntax-only");
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(GSubprocessLauncher) launcher = tied_launcher_new(0);
    g_subprocess_launcher_set_cwd(launcher, json_string_value(json_object_get(entry, "directory")));
    g_autofree char *output = NULL;
    int status = run_program(launcher, (const char *const *)command, &output);
    g_assert_cmpstr(output, ==, "");
    g_assert_cmpint(status, ==, 0);
    json_decref(list);
}

/* It must show a picture that changes, and hold its rate. */
static void assert_plays(const char *game)
{
    const char *first = scratch_path(game, "first.png"), *last = scratch_path(game, "last.png"),
               *stats = scratch_path(game, "stats.csv");
    g_autofree char *script = g_strdup_printf("0 hold right\n2 shot %s\n", first);
    const char *text =
        DIONE_SUCCEEDS("run", game, "--headless", "--fields", "24", "--shot", last, "--stats",
                       stats, "--input", scratch_text(game, "input", script));
    g_assert_null(strstr(text, "warning"));
    g_assert_null(strchr(text, '\033'));
    g_autoptr(GdkPixbuf) before = gdk_pixbuf_new_from_file(first, NULL);
    g_autoptr(GdkPixbuf) after = gdk_pixbuf_new_from_file(last, NULL);
    g_assert_cmpuint(count_differences(before, after, 1), >, 100);
    g_autofree char *rows = file_read_text(stats, NULL);
    assert_contains(rows, "\n22,1,");
}

static void test_template(const void *name)
{
    const char *game = scratch_path(scratch_folder(), "my game");
    DIONE_SUCCEEDS("new", game, "--template", name);
    g_autofree char *project = file_read_text(scratch_path(game, "dione.ini"), NULL);
    assert_contains(project, "title = \"my game\"");
    assert_plays(game);
    assert_commands_work(game);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    static const char *const names[] = { "2d", "3d", "sms", "terrain" };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strconcat("/templates/", names[i], NULL);
        g_test_add_data_func(path, names[i], test_template);
    }
    return g_test_run();
}

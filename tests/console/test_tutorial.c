/* Builds the game in docs/tutorial.md from that page's own text, and plays it. */
#include "base/file.h"
#include "support/command.h"
#include "support/scratch.h"

static void save_blocks(const char *page, const char *language, const char *game, const char *name)
{
    g_autofree char *fence = g_strdup_printf("```%s\n", language);
    g_autoptr(GString) code = g_string_new(NULL);
    for (const char *start = page; (start = strstr(start, fence));) {
        start += strlen(fence);
        g_string_append_len(code, start, strstr(start, "```") - start);
    }
    scratch_text(game, name, code->str);
}

static void copy_model(const char *game, const char *name)
{
    g_autoptr(GBytes) model = file_read(scratch_path("docs/tutorial", name), NULL);
    scratch_bytes(scratch_path(game, "art"), name, model);
}

static void test_tutorial(void)
{
    const char *game = scratch_folder(), *report = scratch_path(game, "memory.html");
    g_autofree char *page = file_read_text("docs/tutorial.md", NULL);
    save_blocks(page, "ini", game, "dione.ini");
    save_blocks(page, "c", game, "src/main.c");
    copy_model(game, "yard.glb");
    copy_model(game, "coin.glb");

    /* The second coin is up the steps. */
    const char *text = DIONE_SUCCEEDS("run", game, "--headless", "--fields", "150", "--input",
                                      scratch_text(game, "walk", "0 hold up"), "--report", report);
    assert_contains(text, "coins left: 4\ncoins left: 3\n");
    g_assert_null(strstr(text, "warning"));

    g_autofree char *html = file_read_text(report, NULL);
    assert_contains(html, "<img alt=\"yard, as the console shows it\"");
    assert_contains(html, "<section id=\"coin\">");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tutorial/builds-and-plays", test_tutorial);
    return g_test_run();
}

/* `dione build --report`. */
#include "base/file.h"
#include "import/image.h"
#include "support/command.h"
#include "support/scratch.h"

static GdkPixbuf *first_picture(const char *html)
{
    const char *start = strstr(html, "base64,");
    g_assert_nonnull(start);
    start += strlen("base64,");
    g_autofree char *text = g_strndup(start, strcspn(start, "\""));
    gsize size;
    guchar *png = g_base64_decode(text, &size);
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(png, (gssize)size, g_free);
    return gdk_pixbuf_new_from_stream(stream, NULL, NULL);
}

/* A game with one picture of 256 colours, which no palette of 16 holds. */
static char *report_of(const char *project)
{
    const char *game = scratch_folder(), *path = scratch_path(game, "a.html");
    g_autoptr(Image) image = image_new(16, 16);
    for (int i = 0; i < 256; i++)
        image->pixels[i] = (Rgba){ i % 16 * 17, i / 16 * 17, 0, 255 };
    g_assert_true(image_save_png(image, scratch_path(game, "<i>.png"), NULL));
    scratch_text(game, "dione.ini", project);
    scratch_text(game, "src/main.c", "int main(void) { return 0; }\n");
    DIONE_SUCCEEDS("build", game, "--report", path);
    char *html = file_read_text(path, NULL);

    DIONE_SUCCEEDS("build", game, "--report", path); /* Now from the cache. */
    g_autofree char *again = file_read_text(path, NULL);
    g_assert_cmpstr(html, ==, again);
    DIONE_REFUSES("end its name in .html", "build", game, "--report",
                  scratch_path(game, "dione.ini"));
    return html;
}

static void assert_shows_sixteen_colours(const char *html)
{
    assert_contains(html, "&lt;script&gt;");
    g_assert_null(strstr(html, "<script>"));
    g_assert_null(strstr(html, "<i>.png"));
    g_assert_false(g_regex_match_simple("(src|href)=\"(?!data:|#)|url\\(|/tmp/", html, 0, 0));

    g_autoptr(GdkPixbuf) picture = first_picture(html);
    g_assert_cmpint(gdk_pixbuf_get_width(picture), ==, 16);
    g_autoptr(GHashTable) colours = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < 256; i++)
        g_hash_table_add(colours, GUINT_TO_POINTER(pixel_at(picture, i % 16, i / 16)));
    g_assert_cmpuint(g_hash_table_size(colours), >=, 12);
    g_assert_cmpuint(g_hash_table_size(colours), <=, 16);
    g_assert_cmpuint(pixel_at(picture, 15, 0) >> 16, >, 24);
    g_assert_cmpuint(pixel_at(picture, 0, 15) >> 8 & 31, >, 24);
}

static void test_disc(void)
{
    g_autofree char *html =
        report_of("title = <script>\n[scene cave]\ntexture ramp = <i>.png\n  colours = 16\n"
                  "data noise = dione.ini\n  memory = sound\n");
    assert_shows_sixteen_colours(html);
    assert_contains(html, "Scene cave");
    assert_contains(html,
                    "<th>high RAM<th>low RAM<th>VDP1 VRAM<th>VDP2 VRAM<th>colour RAM<th>sound RAM");
    assert_contains(html, "title=\"ramp: 160 bytes\""); /* 128 of texels, and their table. */
    g_assert_true(g_regex_match_simple(">noise</a>(<td>){6}[0-9]+ bytes\n", html, 0, 0));
}

static void test_cartridge(void)
{
    g_autofree char *html = report_of("title = <script>\nroms = gg\nsprites ramp = <i>.png\n");
    assert_shows_sixteen_colours(html);
    assert_contains(html, "256 colours are reduced to 15");
    assert_contains(html, "title=\"ramp: 128 bytes\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/report/disc", test_disc);
    g_test_add_func("/report/cartridge", test_cartridge);
    return g_test_run();
}

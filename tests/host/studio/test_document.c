/* Undo, saving, recovery, and following files on disk. */
#include "host/studio/hands.h"

#include "base/file.h"
#include "import/image.h"
#include "support/scratch.h"

#include <glib/gstdio.h>
#include <unistd.h>

/* As Notepad and a person leave it. */
static const char untidy[] =
    "\xEF\xBB\xBF# Caf\xC3\xA9\r\ndione terrain 1\r\nsize  1024 512\r\nprofile hills\r\n"
    "\r\n\r\nobject start 40 400 # here\r\n"
    "shape\r\n\t0   400\r\n  # the far end\r\n\t1024 400 in -200 -50\r\n\t1024 512\r\n\t0 512\r\n"
    "line one-way\r\n 100 300\r\n 300 304\r\n"
    "object gem 500 200\r\n  note=\"a b\"\r\n"
    "shape\r\n 600 100\r\n 800 100\r\n 700 300\r\nhole\r\n 680 120\r\n 720 120\r\n 700 200\r\n# "
    "end";

static char *contents(const char *path)
{
    char *text;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void assert_saves_as(Editor *editor, const char *expected)
{
    g_assert_true(document_save(editor->document, NULL, NULL));
    g_autofree char *text = contents(editor->document->path);
    g_assert_cmpstr(text, ==, expected);
}

/* Often on a point, as a user's is. */
static Vec2 random_place(const Editor *editor, GRand *random)
{
    Vec2 at = { (float)g_rand_int_range(random, 0, 1024), (float)g_rand_int_range(random, 0, 512) };
    Pick pick = pick_point(editor->document->level, NULL, at, 150);
    return pick.kind && g_rand_boolean(random) ? item_position(editor->document->level, pick.item)
                                               : at;
}

static void act_at_random(Editor *editor, GRand *random)
{
    int commands = 0, kinds = 0;
    while (editor_commands[commands].name)
        commands++;
    while (tools[kinds])
        kinds++;
    Vec2 at = view_to_screen(&editor->view, random_place(editor, random));
    int choice = g_rand_int_range(random, 0, 20);
    if (choice < 6) {
        editor_do(editor, editor_commands[g_rand_int_range(random, 0, commands)].name);
    } else if (choice < 8) {
        int tool = g_rand_int_range(random, -3, kinds);
        editor_set_tool(editor, tools[MAX(tool, 0)]);
    } else if (choice < 12) {
        editor_press(editor, at, g_rand_int_range(random, 0, 4), g_rand_int_range(random, 1, 3));
    } else if (choice < 16) {
        editor_point(editor, at, g_rand_int_range(random, 0, 4));
    } else if (choice < 19) {
        editor_release(editor);
    } else if (editor->document->selection->len < 30) {
        g_autofree char *text = editor_copy(editor);
        editor_paste(editor, text, "Paste");
    }
}

static int travel_to_end(Editor *editor, HistoryWay way)
{
    int steps = 0;
    for (; history_peek(editor->document->history, way); steps++)
        editor_do(editor, way == HISTORY_BACK ? "undo" : "redo");
    return steps;
}

static void undoing_any_run_of_edits_restores_every_byte(void)
{
    cairo_surface_t *canvas = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 64, 64);
    cairo_t *cairo = cairo_create(canvas);
    int runs = g_test_thorough() ? 300 : 12, steps = 0;
    for (int seed = 0; seed < runs; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Editor) editor = editor_on(scratch_text(scratch_folder(), "a.terrain", untidy));
        for (int i = 0; i < 400; i++) {
            act_at_random(editor, random);
            /* With no patience it paints all but the terrain. */
            if (!editor->trial && i % 4 == 0)
                editor_paint(editor, cairo, 0);
        }
        editor_interrupt(editor);
        travel_to_end(editor, HISTORY_FORWARD);
        g_assert_true(document_save(editor->document, NULL, NULL));
        g_autofree char *edited = contents(editor->document->path);
        steps += travel_to_end(editor, HISTORY_BACK);
        g_autofree char *original = terrain_level_format(editor->document->level);
        g_assert_cmpstr(original, ==, history_text(editor->document->history));
        assert_saves_as(editor, untidy);
        travel_to_end(editor, HISTORY_FORWARD);
        assert_saves_as(editor, edited);
    }
    g_assert_cmpint(steps, >, 20 * runs);
    cairo_destroy(cairo);
    cairo_surface_destroy(canvas);
}

static void a_save_changes_only_what_was_edited(void)
{
    const char *folder = scratch_folder(), *file = scratch_text(folder, "a.terrain", untidy);
    const char *link = scratch_path(folder, "link.terrain");
    g_assert_cmpint(symlink(file, link) | g_chmod(file, 0600), ==, 0);
    g_autoptr(Editor) editor = editor_on(link);
    drag(editor, (Vec2){ 300, 304 }, (Vec2){ 320, 280 }, 0);
    g_autoptr(GString) expected = g_string_new(untidy);
    g_string_replace(expected, "300 304", "320 280", 1);
    assert_saves_as(editor, expected->str);
    GStatBuf status;
    g_assert_cmpint(g_stat(file, &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
    g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
}

static void mixed_line_ends_and_utf16_come_back_too(void)
{
    const char text[] = "\xEF\xBB\xBF"
                        "dione terrain 1\nprofile hills\r\nsize 99 99\robject gem 8 8\n";
    gsize size;
    g_autofree char *wide = g_convert(text, -1, "UTF-16LE", "UTF-8", NULL, &size, NULL);
    GBytes *files[] = { g_bytes_new(text, strlen(text)), g_bytes_new(wide, size) };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GBytes) file = files[i];
        g_autoptr(Editor) editor = editor_on(scratch_bytes(scratch_folder(), "a.terrain", file));
        editor_do(editor, "select-all");
        editor_do(editor, "right");
        g_assert_true(document_save(editor->document, NULL, NULL));
        editor_do(editor, "undo");
        g_assert_true(document_save(editor->document, NULL, NULL));
        g_autoptr(GBytes) saved = file_read(editor->document->path, NULL);
        g_assert_true(g_bytes_equal(saved, file));
    }
}

static void unsaved_work_outlives_the_editor(void)
{
    const char *path = scratch_text(scratch_folder(), "a.terrain", untidy);
    Editor *first = editor_on(path);
    editor_do(first, "select-all");
    editor_do(first, "delete");
    editor_poll(first);
    g_autoptr(Editor) second = editor_on(path);
    editor_poll(second);
    g_assert_false(second->document->recovered);
    editor_free(first);

    Editor *third = editor_on(path);
    g_assert_true(third->document->recovered);
    g_assert_cmpuint(third->document->level->shapes->len, ==, 0);
    editor_do(third, "undo");
    assert_saves_as(third, untidy);
    editor_free(third);
    g_autoptr(Editor) fourth = editor_on(path);
    g_assert_false(fourth->document->recovered);
}

static void a_file_changed_outside_is_followed_unless_edited(void)
{
    g_autoptr(Editor) editor = editor_with("object gem 8 8");
    const char *path = editor->document->path;
    const char *other = "dione terrain 1\nprofile hills\nsize 99 99\nobject gem 16 16\n";
    g_assert_true(g_file_set_contents(path, other, -1, NULL));
    g_assert_true(editor_poll(editor));
    assert_body(editor, "object gem 16 16");
    editor_do(editor, "undo");
    g_assert_true(g_file_set_contents(path, untidy, -1, NULL));
    editor_poll(editor);
    assert_body(editor, "object gem 8 8");
    g_assert_true(document_file_changed(editor->document));
}

static void write_texture(const char *path, Rgba colour)
{
    g_autoptr(Image) image = image_new(8, 8);
    for (int i = 0; i < 64; i++)
        image->pixels[i] = colour;
    g_unlink(path);
    g_assert_true(image_save_png(image, path, NULL));
}

static guint32 colour_shown(Editor *editor)
{
    guint32 pixel = 0;
    cairo_surface_t *canvas =
        cairo_image_surface_create_for_data((guint8 *)&pixel, CAIRO_FORMAT_ARGB32, 1, 1, 4);
    cairo_t *cairo = cairo_create(canvas);
    editor->view = (View){ 1, 1, 50, 50, 1 };
    editor_paint(editor, cairo, G_MAXINT64);
    cairo_destroy(cairo);
    cairo_surface_destroy(canvas);
    return pixel & 0xFFFFFF;
}

static void changed_art_reloads_and_a_moved_level_keeps_its_profile(void)
{
    const char *folder = scratch_folder(), *texture = scratch_path(folder, "art/rock.png");
    scratch_text(folder, "art/own.profile", "version = 1\n[base rock]\nimage = rock.png\n");
    write_texture(texture, (Rgba){ 255, 0, 0, 255 });
    g_autoptr(Editor) editor = editor_on(scratch_text(
        folder, "a.terrain",
        "dione terrain 1\nprofile art/own.profile\nsize 99 99\nshape\n0 0\n99 0\n99 99\n0 99\n"));
    g_assert_no_error(editor->art->fault);
    g_assert_cmphex(colour_shown(editor), ==, 0xFF0000);
    scratch_text(folder, "art/rock.png", "half written");
    editor_poll(editor);
    g_assert_nonnull(strstr(editor->art->fault->message, "rock.png"));
    g_assert_cmphex(colour_shown(editor), ==, 0xFF0000);
    write_texture(texture, (Rgba){ 0, 0, 255, 255 });
    editor_poll(editor);
    g_assert_cmphex(colour_shown(editor), ==, 0x0000FF);

    g_assert_true(document_save(editor->document, scratch_path(folder, "levels/b.terrain"), NULL));
    g_assert_cmpstr(editor->document->level->profile, ==, "../art/own.profile");
    g_autofree char *snapshot = document_snapshot(editor->document, NULL);
    g_autoptr(Editor) built = editor_on(snapshot);
    g_assert_cmphex(colour_shown(built), ==, 0x0000FF);
}

/* What is kept from frame to frame must be what a fresh editor would paint. */
static void the_picture_follows_edits(void)
{
    g_autoptr(Editor) editor = editor_on(scratch_text(scratch_folder(), "a.terrain", untidy));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GBytes *pictures[2];
    for (int i = 0; i < 60; i++) {
        editor->view = (View){ 1024, 512, .zoom = 1 };
        act_at_random(editor, random);
        art_follow(editor->art, editor->document);
        picture_refresh(editor->art->picture, editor->art->decor,
                        &(View){ 512, 256, .zoom = i % 3 ? 1 : 0.5F }, G_MAXINT64);
    }
    Art *fresh = art_new(editor->document, NULL);
    for (int i = 0; i < 2; i++) {
        const Art *art = i ? fresh : editor->art;
        const View view = { 1024, 512, .zoom = 1 };
        cairo_surface_t *canvas = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1024, 512);
        cairo_t *cairo = cairo_create(canvas);
        picture_refresh(art->picture, art->decor, &view, G_MAXINT64);
        picture_paint(art->picture, cairo, &view);
        cairo_destroy(cairo);
        pictures[i] = g_bytes_new(cairo_image_surface_get_data(canvas), 1024 * 512 * 4);
        cairo_surface_destroy(canvas);
    }
    g_assert_true(document_is_modified(editor->document));
    g_assert_true(g_bytes_equal(pictures[0], pictures[1]));
    g_bytes_unref(pictures[0]);
    g_bytes_unref(pictures[1]);
    art_free(fresh);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/document/undo", undoing_any_run_of_edits_restores_every_byte);
    g_test_add_func("/document/save", a_save_changes_only_what_was_edited);
    g_test_add_func("/document/encodings", mixed_line_ends_and_utf16_come_back_too);
    g_test_add_func("/document/recovery", unsaved_work_outlives_the_editor);
    g_test_add_func("/document/outside", a_file_changed_outside_is_followed_unless_edited);
    g_test_add_func("/document/art", changed_art_reloads_and_a_moved_level_keeps_its_profile);
    g_test_add_func("/document/picture", the_picture_follows_edits);
    return run_with_own_folders();
}

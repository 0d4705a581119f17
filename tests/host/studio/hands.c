#include "host/studio/hands.h"

#include "base/file.h"
#include "support/scratch.h"

#define HEADING "dione terrain 1\nprofile hills\nsize 1024 512\n"

/* Fontconfig keeps its settings for good. */
const char *__lsan_default_suppressions(void) /* NOLINT(bugprone-reserved-identifier) */
{
    return "leak:libfontconfig";
}

int run_with_own_folders(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_setenv("XDG_STATE_HOME", folder, TRUE);
    g_setenv("XDG_CACHE_HOME", folder, TRUE);
    int status = g_test_run();
    folder_remove(folder);
    return status;
}

Editor *editor_on(const char *path)
{
    g_autoptr(GError) error = NULL;
    Document *document = document_open(path, &error);
    g_assert_no_error(error);
    Editor *editor = editor_new(document, &error);
    g_assert_no_error(error);
    editor->view = (View){ 1024, 512, .zoom = 1 };
    return editor;
}

Editor *editor_with(const char *body)
{
    g_autofree char *text = g_strconcat(HEADING, body, "\n", NULL);
    return editor_on(
        scratch_text(scratch_folder(), "level.terrain", g_strdelimit(text, "|", '\n')));
}

void click(Editor *editor, float x, float y, Modifiers modifiers)
{
    editor_press(editor, view_to_screen(&editor->view, (Vec2){ x, y }), modifiers, 1);
    editor_release(editor);
}

void double_click(Editor *editor, float x, float y)
{
    click(editor, x, y, 0);
    editor_press(editor, view_to_screen(&editor->view, (Vec2){ x, y }), 0, 2);
    editor_release(editor);
}

void drag(Editor *editor, Vec2 from, Vec2 to, Modifiers modifiers)
{
    editor_press(editor, view_to_screen(&editor->view, from), modifiers, 1);
    editor_point(editor, view_to_screen(&editor->view, vec2_lerp(from, to, 0.5F)), modifiers);
    editor_point(editor, view_to_screen(&editor->view, to), modifiers);
    editor_release(editor);
}

char *level_body(const Editor *editor)
{
    g_autofree char *text = terrain_level_format(editor->document->level);
    g_auto(GStrv) lines = g_regex_split_simple("\n\\s*", g_strchomp(text), 0, 0);
    return g_strjoinv("|", lines + 3);
}

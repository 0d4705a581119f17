#include "studio/editor.h"

#include "studio/edit.h"
#include "studio/gestures.h"
#include "studio/markers.h"
#include "studio/overlay.h"

enum { DRAG_THRESHOLD = 4, FIRST_GRID = 8 };

const Tool *const tools[] = { &select_tool,  &curve_tool, &shape_tool,  &line_tool, &rectangle_tool,
                              &ellipse_tool, &loop_tool,  &object_tool, NULL };

Editor *editor_new(Document *document, GError **error)
{
    Art *art = art_new(document, error);
    if (!art) {
        document_free(document);
        return NULL;
    }
    Editor *editor = g_new(Editor, 1);
    *editor = (Editor){
        .document = document,
        .art = art,
        .view.zoom = 1,
        .tool = &select_tool,
        .object_type = "spring",
        .grid = FIRST_GRID,
        .snaps = true,
        .shows_edges = true,
    };
    if (document->recovered)
        editor->notice = g_strdup(
            "Unsaved work was recovered. Undo and Redo lead to it and to the saved level.");
    return editor;
}

void editor_free(Editor *editor)
{
    editor_interrupt(editor);
    art_free(editor->art);
    document_free(editor->document);
    g_free(editor->notice);
    g_free(editor);
}

static void show_start(Editor *editor)
{
    const TerrainLevel *level = editor->document->level;
    View *view = &editor->view;
    view_fit(view, (Area){ 0, 0, level->width, level->height });
    for (guint i = 0; i < level->objects->len && view->zoom < 1; i++) {
        if (object_is(level->objects->pdata[i], "start")) {
            view->zoom = 1;
            view_centre(view, item_position(level, item_for_object(i)));
            view->left = MAX(MIN(view->left, level->width - view->width), 0);
            view->top = MAX(MIN(view->top, level->height - view->height), 0);
        }
    }
}

void editor_resize(Editor *editor, int width, int height)
{
    bool is_first = editor->view.width == 0;
    editor->view.width = width;
    editor->view.height = height;
    if (is_first)
        show_start(editor);
}

static void call(Editor *editor, void (*function)(Editor *editor))
{
    if (function && !editor->trial)
        function(editor);
}

void editor_point(Editor *editor, Vec2 screen, Modifiers modifiers)
{
    const float most = TERRAIN_MAX_COORDINATE;
    Gesture *gesture = &editor->gesture;
    Vec2 at = view_to_level(&editor->view, screen);
    editor->pointer = (Vec2){ CLAMP(at.x, -most, most), CLAMP(at.y, -most, most) };
    editor->has_pointer = true;
    editor->modifiers = modifiers;
    if (!gesture->pressed) {
        call(editor, editor->tool->hover);
        return;
    }
    gesture->dragging |= vec2_distance(at, gesture->start) * editor->view.zoom >= DRAG_THRESHOLD;
    if (gesture->dragging)
        call(editor, editor->tool->drag);
}

void editor_press(Editor *editor, Vec2 screen, Modifiers modifiers, int clicks)
{
    editor_release(editor);
    editor_point(editor, screen, modifiers);
    editor->gesture = (Gesture){ .pressed = true, .clicks = clicks, .start = editor->pointer };
    call(editor, editor->tool->press);
    editor->hover = (Pick){ 0 };
}

void editor_release(Editor *editor)
{
    if (editor->gesture.pressed)
        call(editor, editor->tool->release);
    editor->gesture = (Gesture){ 0 };
    editor->marquee = (Area){ 0 };
}

void editor_leave(Editor *editor)
{
    if (editor->gesture.pressed)
        return;
    editor->has_pointer = false;
    editor->hover = (Pick){ 0 };
    if (editor->tool == &loop_tool)
        g_clear_pointer(&editor->draft, terrain_shape_free);
}

bool editor_interrupt(Editor *editor)
{
    bool was_busy = editor->gesture.pressed || editor->draft || editor->trial;
    document_cancel(editor->document);
    g_clear_pointer(&editor->draft, terrain_shape_free);
    g_clear_pointer(&editor->trial, trial_free);
    editor->gesture = (Gesture){ 0 };
    editor->marquee = (Area){ 0 };
    editor->hover = (Pick){ 0 };
    return was_busy;
}

void editor_set_tool(Editor *editor, const Tool *tool)
{
    pen_finish(editor);
    editor_interrupt(editor);
    editor->tool = tool;
}

void editor_report(Editor *editor, const GError *error)
{
    if (!error)
        return;
    g_free(editor->notice);
    editor->notice = g_strdup(error->message);
}

void editor_commit(Editor *editor, const char *name)
{
    g_autoptr(GError) error = NULL;
    document_commit(editor->document, name, &error);
    editor_report(editor, error);
    editor->hover = (Pick){ 0 };
}

void editor_paste(Editor *editor, const char *text, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TerrainLevel) clip = terrain_level_parse(text, "the clipboard", &error);
    editor_report(editor, error);
    if (!clip)
        return;
    editor_set_tool(editor, &select_tool);
    TerrainLevel *level = document_edit(editor->document);
    Selection *selection = editor->document->selection;
    edit_paste(level, selection, clip);
    Area area = selection_area(selection, level);
    Vec2 middle = { (float)(area.left + area.right) / 2, (float)(area.top + area.bottom) / 2 };
    Vec2 target = editor->has_pointer ? editor->pointer
                                      : view_to_level(&editor->view, view_middle(&editor->view));
    Vec2 by = snap_to_grid(editor, vec2_sub(target, middle));
    edit_move(level, selection, &by);
    editor_commit(editor, name);
}

char *editor_copy(const Editor *editor)
{
    g_autoptr(TerrainLevel) clip = edit_copy(editor->document->level, editor->document->selection);
    return terrain_level_format(clip);
}

bool editor_poll(Editor *editor)
{
    Document *document = editor->document;
    g_autoptr(GError) error = NULL;
    guint version = document->version;
    bool is_idle = !editor->gesture.pressed && !editor->trial;
    /* A file that cannot be read may be half written. Saving over it will ask first. */
    if (document_keep(document, &error) && is_idle && !document_is_modified(document) &&
        document_file_changed(document) && document_reload(document, NULL))
        editor->hover = (Pick){ 0 };
    editor_report(editor, error);
    return art_poll(editor->art, document) || document->version != version || error;
}

bool editor_paint(Editor *editor, cairo_t *cairo, gint64 patience)
{
    const TerrainLevel *level = editor->document->level;
    const View *view = &editor->view;
    Art *art = editor->art;
    art_follow(art, editor->document);
    paint_with(cairo, INK_DESK);
    cairo_paint(cairo);
    if (editor->trial) {
        trial_paint(editor->trial, level, art, cairo, view);
        return true;
    }
    paint_with(cairo, profile_sky(art->profile));
    cairo_rectangle(cairo, -view->left, -view->top, roundf((float)level->width * view->zoom),
                    roundf((float)level->height * view->zoom));
    cairo_fill(cairo);
    overlay_paint_grid(editor, cairo);
    bool is_ready = picture_refresh(art->picture, art->decor, view, patience);
    picture_paint(art->picture, cairo, view);
    overlay_paint(editor, cairo);
    return is_ready;
}

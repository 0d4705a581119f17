/* The tools that draw point by point: closed shapes and open lines. */
#include "studio/curve.h"
#include "studio/edit.h"
#include "studio/gestures.h"

static GArray *drawn(const Editor *editor)
{
    return terrain_shape_points(editor->draft, 0);
}

bool pen_is_drawing(const Editor *editor)
{
    return editor->draft && (editor->tool == &shape_tool || editor->tool == &line_tool);
}

Vec2 pen_place(const Editor *editor)
{
    if (!pen_is_drawing(editor))
        return snap_place(editor, editor->pointer, NULL, NULL, 0);
    const GArray *points = drawn(editor);
    Vec2 guides[] = { point_position(terrain_point(points, 0)),
                      point_position(terrain_point(points, points->len - 1)) };
    return keep_to_axis(editor, guides[1], snap_place(editor, editor->pointer, NULL, guides, 2));
}

void pen_finish(Editor *editor)
{
    if (!pen_is_drawing(editor))
        return;
    g_autoptr(TerrainShape) shape = g_steal_pointer(&editor->draft);
    editor->gesture = (Gesture){ 0 };
    if (!contour_has_substance(terrain_shape_points(shape, 0), shape->open))
        return;
    TerrainLevel *level = document_edit(editor->document);
    selection_clear(editor->document->selection);
    edit_add_shape(level, editor->document->selection, g_steal_pointer(&shape));
    editor_commit(editor, editor->tool == &line_tool ? "Draw Line" : "Draw Shape");
}

void pen_take_back(Editor *editor)
{
    editor->gesture = (Gesture){ 0 };
    if (g_array_set_size(drawn(editor), drawn(editor)->len - 1)->len == 0)
        g_clear_pointer(&editor->draft, terrain_shape_free);
}

static bool is_on_point(const Editor *editor, guint index)
{
    Vec2 point = point_position(terrain_point(drawn(editor), index));
    return vec2_distance(point, editor->pointer) <= editor_reach(editor) ||
           vec2_distance(point, pen_place(editor)) == 0;
}

static void press(Editor *editor)
{
    if (editor->draft && (is_on_point(editor, drawn(editor)->len - 1) ||
                          (!editor->draft->open && is_on_point(editor, 0)))) {
        pen_finish(editor);
        return;
    }
    Vec2 at = editor->gesture.anchor = pen_place(editor);
    if (!editor->draft)
        editor->draft = terrain_shape_new(editor->tool == &line_tool);
    selection_clear(editor->document->selection);
    g_array_append_vals(drawn(editor), &(TerrainPoint){ (int)at.x, .y = (int)at.y }, 1);
}

static void drag(Editor *editor)
{
    pull_handle(terrain_point(drawn(editor), drawn(editor)->len - 1), true,
                keep_to_axis(editor, editor->gesture.anchor, editor->pointer), true);
}

const Tool shape_tool = {
    "shape",
    "Draw Shape",
    "p",
    "Click for a corner, or drag for a curve. Click the first point, or press Enter, to close the "
    "shape.",
    press,
    drag,
    NULL,
    NULL,
};

const Tool line_tool = {
    "line",
    "Draw Line",
    "l",
    "Click for a corner, or drag for a curve. Click the last point again, or press Enter, to end "
    "the line.",
    press,
    drag,
    NULL,
    NULL,
};

/* The tools that place something whole: rectangles, ellipses, loops and objects. */
#include "studio/edit.h"
#include "studio/gestures.h"
#include "studio/markers.h"
#include "studio/stamp.h"

enum { LOOP_GROUND_REACH = 96, OBJECT_GROUND_REACH = 24, LEAST_SIDE = 2 };

static void set_draft(Editor *editor, TerrainShape *shape)
{
    g_clear_pointer(&editor->draft, terrain_shape_free);
    editor->draft = shape;
}

static void box_press(Editor *editor)
{
    editor->gesture.anchor = snap_place(editor, editor->pointer, NULL, NULL, 0);
}

static void box_drag(Editor *editor)
{
    Vec2 a = editor->gesture.anchor, b = snap_place(editor, editor->pointer, NULL, NULL, 0);
    if (editor->modifiers & MODIFIER_SHIFT) {
        float side = MAX(fabsf(b.x - a.x), fabsf(b.y - a.y));
        b = (Vec2){ a.x + copysignf(side, b.x - a.x), a.y + copysignf(side, b.y - a.y) };
    }
    Area area = { (int)MIN(a.x, b.x), (int)MIN(a.y, b.y), (int)MAX(a.x, b.x), (int)MAX(a.y, b.y) };
    if (MIN(area.right - area.left, area.bottom - area.top) < LEAST_SIDE)
        set_draft(editor, NULL);
    else
        set_draft(editor,
                  editor->tool == &ellipse_tool ? stamp_ellipse(area) : stamp_rectangle(area));
}

static void box_release(Editor *editor)
{
    if (!editor->draft)
        return;
    TerrainLevel *level = document_edit(editor->document);
    selection_clear(editor->document->selection);
    edit_add_shape(level, editor->document->selection, g_steal_pointer(&editor->draft));
    editor_commit(editor, editor->tool->label);
}

const Tool rectangle_tool = {
    "rectangle", "Draw Rectangle",
    "r",         "Drag from corner to corner, with Shift for a square.",
    box_press,   box_drag,
    box_release, NULL,
};

const Tool ellipse_tool = {
    "ellipse", "Draw Ellipse", "e",         "Drag from corner to corner, with Shift for a circle.",
    box_press, box_drag,       box_release, NULL,
};

/* The gesture's pick is the shape that the loop stands on. */
static void loop_hover(Editor *editor)
{
    Gesture *gesture = &editor->gesture;
    gesture->pick.item.shape = editor->document->level->shapes->len;
    gesture->anchor =
        snap_to_ground(editor, editor->pointer, LOOP_GROUND_REACH, &gesture->pick.item.shape);
    set_draft(editor, stamp_loop((int)gesture->anchor.x, (int)gesture->anchor.y, LOOP_RADIUS));
}

static int loop_radius(const Editor *editor)
{
    if (!editor->gesture.dragging)
        return LOOP_RADIUS;
    float radius = vec2_distance(editor->pointer, editor->gesture.anchor) / 2;
    return CLAMP((int)snap_to_grid(editor, (Vec2){ radius, 0 }).x, LOOP_MIN_RADIUS,
                 LOOP_MAX_RADIUS);
}

static void loop_drag(Editor *editor)
{
    Vec2 at = editor->gesture.anchor;
    set_draft(editor, stamp_loop((int)at.x, (int)at.y, loop_radius(editor)));
}

/* It goes just behind its ground, whose grass then runs on through it. */
static void loop_release(Editor *editor)
{
    const Gesture *gesture = &editor->gesture;
    Selection *selection = editor->document->selection;
    TerrainLevel *level = document_edit(editor->document);
    guint first_switch = level->objects->len;
    int depth = (int)gesture->pick.item.shape - (int)level->shapes->len;
    selection_clear(selection);
    edit_add_shape(level, selection, g_steal_pointer(&editor->draft));
    edit_restack(level, selection, depth);
    stamp_loop_switches(level, (int)gesture->anchor.x, (int)gesture->anchor.y, loop_radius(editor));
    for (guint i = first_switch; i < level->objects->len; i++)
        selection_set(selection, item_for_object(i), true);
    editor_commit(editor, "Add Loop");
}

const Tool loop_tool = {
    "loop",       "Add Loop",
    "o",          "Click on level ground, or drag up from it to the height of the loop.",
    loop_hover,   loop_drag,
    loop_release, loop_hover,
};

static guint find_start(const TerrainLevel *level)
{
    guint i = 0;
    while (i < level->objects->len && !object_is(level->objects->pdata[i], "start"))
        i++;
    return i;
}

/* A level has one start, which moves. */
static void object_press(Editor *editor)
{
    TerrainLevel *level = document_edit(editor->document);
    Selection *selection = editor->document->selection;
    bool is_start = g_ascii_strcasecmp(editor->object_type, "start") == 0;
    selection_clear(selection);
    if (is_start && find_start(level) < level->objects->len)
        selection_set(selection, item_for_object(find_start(level)), true);
    else
        edit_add_object(level, selection, terrain_object_new(editor->object_type, 0, 0));
    editor->tool->drag(editor);
}

static void object_drag(Editor *editor)
{
    TerrainLevel *level = document_edit(editor->document);
    TerrainObject *object =
        level->objects->pdata[selection_item(editor->document->selection, 0).index];
    bool stands = object_is(object, "start") || object_is(object, "spring");
    guint ground;
    Vec2 at = snap_to_ground(editor, editor->pointer,
                             stands ? OBJECT_GROUND_REACH : editor_reach(editor), &ground);
    object->x = (int)at.x;
    object->y = (int)at.y;
}

static void object_release(Editor *editor)
{
    editor_commit(editor, "Place Object");
}

const Tool object_tool = {
    "object",
    "Place Object",
    "b",
    "Click to place an object of the type chosen on the right.",
    object_press,
    object_drag,
    object_release,
    NULL,
};

/* The tools that change what is already there: select and move, and curve. */
#include "studio/curve.h"
#include "studio/edit.h"
#include "studio/gestures.h"

static bool is_handle(Pick pick)
{
    return pick.kind == PICK_IN_HANDLE || pick.kind == PICK_OUT_HANDLE;
}

static bool is_selected(const Document *document, Pick pick)
{
    if (pick.kind == PICK_INSIDE)
        return selection_has_whole_shape(document->selection, document->level, pick.item.shape);
    if (pick.kind == PICK_EDGE)
        return selection_has_edge(document->selection, document->level, pick.item);
    return pick.kind && selection_has(document->selection, pick.item);
}

static void set_selected(Document *document, Pick pick, bool selected)
{
    Item end;
    if (pick.kind == PICK_INSIDE)
        selection_set_shape(document->selection, document->level, pick.item.shape, selected);
    else if (pick.kind)
        selection_set(document->selection, pick.item, selected);
    if (pick.kind == PICK_EDGE && item_step(document->level, pick.item, 1, &end))
        selection_set(document->selection, end, selected);
}

static void select_only(Document *document, Pick pick)
{
    selection_clear(document->selection);
    set_selected(document, pick, true);
}

void editor_select_hovered(Editor *editor)
{
    Pick pick = editor_pick(editor);
    if (!is_selected(editor->document, pick))
        select_only(editor->document, pick);
}

static void hover(Editor *editor)
{
    editor->hover = editor_pick(editor);
}

/* Handles that lie in one line, within rounding, stay so. */
static bool is_smooth(const TerrainPoint *point)
{
    Vec2 in = { (float)point->in_x, (float)point->in_y },
         out = { (float)point->out_x, (float)point->out_y };
    float lengths = sqrtf(vec2_dot(in, in) * vec2_dot(out, out));
    return lengths > 0 && vec2_dot(in, out) < -0.99F * lengths;
}

static void begin(Editor *editor)
{
    Gesture *gesture = &editor->gesture;
    const TerrainLevel *level = editor->document->level;
    Pick pick = gesture->pick = editor_pick(editor);
    gesture->was_selected = is_selected(editor->document, pick);
    if (pick.kind)
        gesture->anchor = item_position(level, pick.item);
    gesture->mirrors = is_handle(pick) && is_smooth(item_point(level, pick.item));
}

void split_at_pointer(Editor *editor)
{
    Document *document = editor->document;
    art_follow(editor->art, document);
    Pick pick =
        pick_edge(document->level, editor->art->decor, editor->pointer, editor_reach(editor));
    if (!pick.kind)
        return;
    edit_split(document_edit(document), document->selection, pick.item, pick.t);
    editor_commit(editor, "Add Point");
}

static void toggle_smooth(Editor *editor)
{
    Document *document = editor->document;
    bool smooth = !point_has_handles(item_point(document->level, editor->gesture.pick.item));
    select_only(document, editor->gesture.pick);
    edit_set_smooth(document_edit(document), document->selection, smooth);
    editor_commit(editor, smooth ? "Smooth" : "Make Corner");
}

/* The inside of a shape that is not selected counts as empty, so that a box can start there. */
static bool grips(const Gesture *gesture)
{
    return gesture->pick.kind == PICK_INSIDE ? gesture->was_selected
                                             : gesture->pick.kind != PICK_NOTHING;
}

static void select_press(Editor *editor)
{
    Gesture *gesture = &editor->gesture;
    begin(editor);
    if (gesture->clicks == 2 && gesture->pick.kind == PICK_EDGE) {
        split_at_pointer(editor);
        begin(editor);
        gesture->clicks = 1;
    }
    if (!gesture->was_selected && !(editor->modifiers & MODIFIER_SHIFT))
        selection_clear(editor->document->selection);
    if (grips(gesture) && !gesture->was_selected)
        set_selected(editor->document, gesture->pick, true);
}

static void drag_handle(Editor *editor)
{
    const Gesture *gesture = &editor->gesture;
    TerrainPoint *point = item_point(document_edit(editor->document), gesture->pick.item);
    bool outgoing = gesture->pick.kind == PICK_OUT_HANDLE;
    Vec2 at = gesture->anchor;
    Vec2 target = keep_to_axis(editor, at, editor->pointer);
    float length = vec2_distance(target, at);
    float other = outgoing ? hypotf((float)point->in_x, (float)point->in_y)
                           : hypotf((float)point->out_x, (float)point->out_y);
    pull_handle(point, outgoing, target, false);
    if (gesture->mirrors && length >= 1 && !(editor->modifiers & MODIFIER_CONTROL))
        pull_handle(point, !outgoing, vec2_lerp(at, target, -other / length), false);
}

static void drag_selection(Editor *editor)
{
    Gesture *gesture = &editor->gesture;
    const Selection *selection = editor->document->selection;
    TerrainLevel *level = document_edit(editor->document);
    Vec2 guides[2], at = vec2_add(gesture->anchor, vec2_sub(editor->pointer, gesture->start));
    int count = 0;
    Item neighbour;
    for (int way = -1; way <= 1 && !item_is_object(gesture->pick.item); way += 2)
        if (item_step(level, gesture->pick.item, way, &neighbour) &&
            !selection_has(selection, neighbour))
            guides[count++] = item_position(level, neighbour);
    at = keep_to_axis(editor, gesture->anchor, snap_place(editor, at, selection, guides, count));
    Vec2 by = vec2_sub(vec2_sub(at, gesture->anchor), gesture->moved);
    edit_move(level, selection, &by);
    gesture->moved = vec2_add(gesture->moved, by);
}

static void select_drag(Editor *editor)
{
    Vec2 a = editor->gesture.start, b = editor->pointer;
    if (is_handle(editor->gesture.pick))
        drag_handle(editor);
    else if (grips(&editor->gesture))
        drag_selection(editor);
    else
        editor->marquee = (Area){ (int)ceilf(MIN(a.x, b.x)), (int)ceilf(MIN(a.y, b.y)),
                                  (int)floorf(MAX(a.x, b.x)) + 1, (int)floorf(MAX(a.y, b.y)) + 1 };
}

static void select_release(Editor *editor)
{
    const Gesture *gesture = &editor->gesture;
    Document *document = editor->document;
    if (gesture->dragging && grips(gesture))
        editor_commit(editor, is_handle(gesture->pick) ? "Curve" : "Move");
    else if (gesture->dragging)
        selection_add_area(document->selection, document->level, editor->marquee);
    else if (gesture->clicks == 2 && gesture->pick.kind == PICK_POINT)
        toggle_smooth(editor);
    else if (editor->modifiers & MODIFIER_SHIFT)
        set_selected(document, gesture->pick, !gesture->was_selected);
    else
        select_only(document, gesture->pick);
}

const Tool select_tool = {
    "select",
    "Select",
    "v",
    "Click or drag a box to select, with Shift to add. Double-click an edge to add a point, or a "
    "point to curve it.",
    select_press,
    select_drag,
    select_release,
    hover,
};

static void curve_press(Editor *editor)
{
    begin(editor);
    if (!is_handle(editor->gesture.pick))
        select_only(editor->document, editor->gesture.pick);
}

/* The first move decides which handle follows the pointer: the one on that side. */
static void pull_from_point(Editor *editor)
{
    Gesture *gesture = &editor->gesture;
    TerrainLevel *level = document_edit(editor->document);
    Item item = gesture->pick.item, other;
    Vec2 at = gesture->anchor;
    Vec2 last = item_step(level, item, -1, &other) ? item_position(level, other) : at;
    Vec2 next = item_step(level, item, 1, &other) ? item_position(level, other) : at;
    if (gesture->moved.x == 0 && gesture->moved.y == 0)
        gesture->moved = vec2_sub(editor->pointer, at);
    pull_handle(item_point(level, item), vec2_dot(gesture->moved, vec2_sub(next, last)) >= 0,
                keep_to_axis(editor, at, editor->pointer), true);
}

static void curve_drag(Editor *editor)
{
    Pick pick = editor->gesture.pick;
    if (is_handle(pick))
        drag_handle(editor);
    else if (pick.kind == PICK_POINT)
        pull_from_point(editor);
    else if (pick.kind == PICK_EDGE)
        edit_bend(document_edit(editor->document), pick.item, pick.t, editor->pointer);
}

static void curve_release(Editor *editor)
{
    if (editor->gesture.dragging)
        editor_commit(editor, "Curve");
    else if (editor->gesture.pick.kind == PICK_POINT)
        toggle_smooth(editor);
    else if (editor->gesture.pick.kind == PICK_EDGE)
        split_at_pointer(editor);
}

const Tool curve_tool = {
    "curve",
    "Curve",
    "c",
    "Drag an edge to bend it, or a point to pull out handles. Click an edge to add a point, or a "
    "point to smooth it.",
    curve_press,
    curve_drag,
    curve_release,
    hover,
};

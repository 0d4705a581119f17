#include "studio/commands.h"

#include "studio/combine.h"
#include "studio/edit.h"
#include "studio/gestures.h"

enum { DUPLICATE_OFFSET = 32 };

#define COS_15 0.96592583F
#define SIN_15 0.25881905F

static bool has_selection(const Editor *editor)
{
    return !editor->trial && editor->document->selection->len > 0;
}

static bool has_points(const Editor *editor)
{
    return !editor->trial && selection_point_count(editor->document->selection) > 0;
}

static bool has_two_shapes(const Editor *editor)
{
    return !editor->trial &&
           combine_count(editor->document->level, editor->document->selection) >= 2;
}

static bool can_undo(const Editor *editor)
{
    return pen_is_drawing(editor) || history_peek(editor->document->history, HISTORY_BACK);
}

static bool can_redo(const Editor *editor)
{
    return history_peek(editor->document->history, HISTORY_FORWARD);
}

static bool can_delete(const Editor *editor)
{
    return pen_is_drawing(editor) || has_selection(editor);
}

/* Whatever was under way ends first. */
static TerrainLevel *begin(Editor *editor)
{
    editor_interrupt(editor);
    return document_edit(editor->document);
}

static void travel(Editor *editor, const EditorCommand *command)
{
    bool was_dragging = editor->gesture.dragging;
    if (pen_is_drawing(editor) && command->amount == HISTORY_BACK) {
        pen_take_back(editor);
        return;
    }
    editor_interrupt(editor);
    if (!was_dragging)
        document_travel(editor->document, command->amount);
}

static void erase(Editor *editor, const EditorCommand *command)
{
    if (pen_is_drawing(editor)) {
        pen_take_back(editor);
        return;
    }
    edit_delete(begin(editor), editor->document->selection);
    editor_commit(editor, command->label);
}

static void duplicate(Editor *editor, const EditorCommand *command)
{
    TerrainLevel *level = begin(editor);
    Selection *selection = editor->document->selection;
    g_autoptr(TerrainLevel) clip = edit_copy(level, selection);
    edit_paste(level, selection, clip);
    edit_move(level, selection, &(Vec2){ DUPLICATE_OFFSET, -DUPLICATE_OFFSET });
    editor_commit(editor, command->label);
}

static void select_all(Editor *editor, const EditorCommand *command G_GNUC_UNUSED)
{
    editor_set_tool(editor, &select_tool);
    selection_add_area(editor->document->selection, editor->document->level,
                       area_grow((Area){ 0 }, TERRAIN_MAX_COORDINATE + 1));
}

static void select_shapes(Editor *editor, const EditorCommand *command G_GNUC_UNUSED)
{
    editor_interrupt(editor);
    Document *document = editor->document;
    g_autoptr(GArray) shapes = selection_shapes(document->selection);
    for (guint i = 0; i < shapes->len; i++)
        selection_set_shape(document->selection, document->level, g_array_index(shapes, guint, i),
                            true);
}

/* Each press lets go of one thing more. */
static void escape(Editor *editor, const EditorCommand *command G_GNUC_UNUSED)
{
    bool only_hovers = editor->tool == &loop_tool && !editor->gesture.pressed && !editor->trial;
    if (editor_interrupt(editor) && !only_hovers)
        return;
    if (editor->tool != &select_tool)
        editor_set_tool(editor, &select_tool);
    else
        selection_clear(editor->document->selection);
}

static void finish(Editor *editor, const EditorCommand *command G_GNUC_UNUSED)
{
    pen_finish(editor);
}

static void split(Editor *editor, const EditorCommand *command G_GNUC_UNUSED)
{
    editor_interrupt(editor);
    split_at_pointer(editor);
}

static void smooth(Editor *editor, const EditorCommand *command)
{
    edit_set_smooth(begin(editor), editor->document->selection, command->amount);
    editor_commit(editor, command->label);
}

static void combine(Editor *editor, const EditorCommand *command)
{
    g_autoptr(GError) error = NULL;
    combine_shapes(begin(editor), editor->document->selection, command->amount,
                   document_name(editor->document), &error);
    editor_commit(editor, command->label);
    editor_report(editor, error);
}

static void restack(Editor *editor, const EditorCommand *command)
{
    edit_restack(begin(editor), editor->document->selection, command->amount);
    editor_commit(editor, command->label);
}

static void transform(Editor *editor, const EditorCommand *command)
{
    edit_transform(begin(editor), editor->document->selection, command->across, command->down);
    editor_commit(editor, command->label);
}

static void nudge(Editor *editor, const EditorCommand *command)
{
    Vec2 by = vec2_scale(command->across, command->amount ? (float)editor->grid : 1);
    edit_move(begin(editor), editor->document->selection, &by);
    editor_commit(editor, command->label);
}

static void zoom(Editor *editor, const EditorCommand *command)
{
    View *view = &editor->view;
    view_set_zoom(view, command->amount ? view_next_zoom(view, command->amount) : 1,
                  editor->has_pointer ? view_to_screen(view, editor->pointer) : view_middle(view));
}

static void fit(Editor *editor, const EditorCommand *command)
{
    const Document *document = editor->document;
    view_fit(&editor->view,
             command->amount ? area_grow(selection_area(document->selection, document->level), 64)
                             : (Area){ 0, 0, document->level->width, document->level->height });
}

static void play(Editor *editor, const EditorCommand *command)
{
    bool was_playing = editor->trial;
    editor_set_tool(editor, editor->tool);
    if (was_playing)
        return;
    g_autoptr(GError) error = NULL;
    editor->trial = trial_new(editor->document->level, command->amount ? &editor->pointer : NULL,
                              document_name(editor->document), &error);
    editor_report(editor, error);
}

/* clang-format off */
const EditorCommand editor_commands[] = {
    { "undo", "Undo", "<Control>z", travel, can_undo, .amount = HISTORY_BACK },
    { "redo", "Redo", "<Control><Shift>z|<Control>y", travel, can_redo, .amount = HISTORY_FORWARD },
    { "delete", "Delete", "Delete|BackSpace", erase, .is_possible = can_delete },
    { "duplicate", "Duplicate", "<Control>d", duplicate, .is_possible = has_selection },
    { "select-all", "Select All", "<Control>a", .run = select_all },
    { "select-shapes", "Select Whole Shapes", "a", select_shapes, .is_possible = has_points },
    { "escape", "Let Go", "Escape", .run = escape },
    { "finish", "Finish Drawing", "Return|KP_Enter", finish, .is_possible = pen_is_drawing },
    { "split", "Add Point", "i|Insert", .run = split },
    { "smooth", "Smooth", "s", smooth, has_points, .amount = true },
    { "corner", "Make Corner", "<Shift>s", smooth, has_points, .amount = false },
    { "unite", "Unite", "<Control>u", combine, has_two_shapes, .amount = COMBINE_UNITE },
    { "subtract", "Subtract", "<Control>k", combine, has_two_shapes, .amount = COMBINE_SUBTRACT },
    { "raise", "Raise", "Page_Up", restack, has_points, .amount = 1 },
    { "lower", "Lower", "Page_Down", restack, has_points, .amount = -1 },
    { "front", "Bring to Front", "Home", restack, has_points, .amount = TERRAIN_MAX_SHAPES },
    { "back", "Send to Back", "End", restack, has_points, .amount = -TERRAIN_MAX_SHAPES },
    { "mirror", "Flip Left to Right", "h", transform, has_selection, 0, { -1, 0 }, { 0, 1 } },
    { "flip", "Flip Top to Bottom", "<Shift>h", transform, has_selection, 0, { 1, 0 }, { 0, -1 } },
    { "turn-right", "Turn Right", "bracketright", transform, has_selection, 0,
      { COS_15, SIN_15 }, { -SIN_15, COS_15 } },
    { "turn-left", "Turn Left", "bracketleft", transform, has_selection, 0,
      { COS_15, -SIN_15 }, { SIN_15, COS_15 } },
    { "enlarge", "Enlarge", "period", transform, has_selection, 0, { 1.25F, 0 }, { 0, 1.25F } },
    { "shrink", "Shrink", "comma", transform, has_selection, 0, { 0.8F, 0 }, { 0, 0.8F } },
    { "left", "Nudge", "Left", nudge, has_selection, false, .across = { -1, 0 } },
    { "right", "Nudge", "Right", nudge, has_selection, false, .across = { 1, 0 } },
    { "up", "Nudge", "Up", nudge, has_selection, false, .across = { 0, -1 } },
    { "down", "Nudge", "Down", nudge, has_selection, false, .across = { 0, 1 } },
    { "far-left", "Nudge", "<Shift>Left", nudge, has_selection, true, .across = { -1, 0 } },
    { "far-right", "Nudge", "<Shift>Right", nudge, has_selection, true, .across = { 1, 0 } },
    { "far-up", "Nudge", "<Shift>Up", nudge, has_selection, true, .across = { 0, -1 } },
    { "far-down", "Nudge", "<Shift>Down", nudge, has_selection, true, .across = { 0, 1 } },
    { "zoom-in", "Zoom In", "<Control>plus|<Control>equal|plus|equal|KP_Add", zoom, .amount = 1 },
    { "zoom-out", "Zoom Out", "<Control>minus|minus|KP_Subtract", zoom, .amount = -1 },
    { "zoom-normal", "Console's Pixels", "<Control>0|1", zoom, .amount = 0 },
    { "fit", "Whole Level", "0", fit, .amount = false },
    { "fit-selection", "Selection", "f", fit, has_selection, .amount = true },
    { "play", "Play", "F5", play, .amount = false },
    { "play-here", "Play from Here", "<Shift>F5", play, .amount = true },
    { 0 },
};
/* clang-format on */

const EditorCommand *editor_command_find(const char *name)
{
    for (const EditorCommand *command = editor_commands; command->name; command++)
        if (g_str_equal(command->name, name))
            return command;
    return NULL;
}

bool editor_can(const Editor *editor, const EditorCommand *command)
{
    return !command->is_possible || command->is_possible(editor);
}

void editor_do(Editor *editor, const char *name)
{
    const EditorCommand *command = editor_command_find(name);
    /* A key in the middle of a drag acts on what the drag has done. */
    if (editor->gesture.pressed && command->run != travel && command->run != escape &&
        command->run != zoom)
        editor_release(editor);
    if (editor_can(editor, command))
        command->run(editor, command);
}

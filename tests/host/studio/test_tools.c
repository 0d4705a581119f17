/* Each tool and command, by the text that it leaves. */
#include "host/studio/hands.h"

#define BOX "shape|96 96|304 96|304 200|96 200"
#define GROUND "shape|0 400|1024 400|1024 512|0 512"

static void the_pen_draws_corners_and_curves(void)
{
    g_autoptr(Editor) editor = editor_with("");
    editor_set_tool(editor, &shape_tool);
    click(editor, 98, 301, 0);
    drag(editor, (Vec2){ 201, 103 }, (Vec2){ 250, 107 }, 0);
    click(editor, 500, 500, 0);
    editor_do(editor, "undo");
    click(editor, 303, 306, 0);
    assert_body(editor, "");
    click(editor, 97, 303, 0);
    assert_body(editor, "shape|96 304|200 104 in -50 -3 out 50 3|304 304");

    editor_do(editor, "undo");
    editor_set_tool(editor, &line_tool);
    click(editor, 101, 51, MODIFIER_CONTROL);
    click(editor, 300, 90, MODIFIER_SHIFT);
    editor_do(editor, "finish");
    assert_body(editor, "line|101 51|304 51");
}

static void points_are_added_moved_curved_and_deleted(void)
{
    g_autoptr(Editor) editor = editor_with(BOX);
    double_click(editor, 200, 98);
    assert_body(editor, "shape|96 96|200 96|304 96|304 200|96 200");
    drag(editor, (Vec2){ 201, 97 }, (Vec2){ 203, 42 }, 0);
    double_click(editor, 200, 40);
    assert_body(editor, "shape|96 96|200 40 in -39 0 out 39 0|304 96|304 200|96 200");
    drag(editor, (Vec2){ 239, 40 }, (Vec2){ 200, 80 }, 0);
    assert_body(editor, "shape|96 96|200 40 in 0 -39 out 0 40|304 96|304 200|96 200");
    editor_do(editor, "delete");
    assert_body(editor, BOX);
    drag(editor, (Vec2){ 50, 50 }, (Vec2){ 400, 120 }, 0);
    editor_do(editor, "delete");
    assert_body(editor, "");
}

static void a_bent_edge_passes_through_the_pointer(void)
{
    g_autoptr(Editor) editor = editor_with(BOX);
    editor_set_tool(editor, &curve_tool);
    drag(editor, (Vec2){ 160, 96 }, (Vec2){ 150, 30 }, 0);
    art_follow(editor->art, editor->document);
    g_assert_cmpint(
        pick_edge(editor->document->level, editor->art->decor, (Vec2){ 150, 30 }, 1).kind, ==,
        PICK_EDGE);
}

static void a_point_snaps_level_with_its_neighbour(void)
{
    g_autoptr(Editor) editor = editor_with("shape|101 99|300 150|300 300");
    drag(editor, (Vec2){ 300, 150 }, (Vec2){ 335, 102 }, 0);
    assert_body(editor, "shape|101 99|336 99|300 300");
}

static void shapes_are_selected_together_and_stacked(void)
{
    g_autoptr(Editor) editor = editor_with(BOX "|line|400 8|480 8|" GROUND);
    click(editor, 200, 150, 0);
    click(editor, 440, 8, MODIFIER_SHIFT);
    drag(editor, (Vec2){ 200, 150 }, (Vec2){ 217, 150 }, 0);
    editor_do(editor, "front");
    editor_do(editor, "down");
    assert_body(editor, GROUND "|shape|112 97|320 97|320 201|112 201|line|416 9|496 9");
}

static void escape_puts_a_drag_back(void)
{
    g_autoptr(Editor) editor = editor_with(BOX);
    editor_press(editor, (Vec2){ 96, 96 }, 0, 1);
    editor_point(editor, (Vec2){ 20, 20 }, 0);
    editor_do(editor, "escape");
    editor_release(editor);
    assert_body(editor, BOX);
    g_assert_false(document_is_modified(editor->document));
}

static void a_copy_is_pasted_at_the_pointer(void)
{
    g_autoptr(Editor) editor = editor_with(BOX "|object gem 200 152|worth = 5");
    editor_do(editor, "select-all");
    g_autofree char *text = editor_copy(editor);
    g_autoptr(Editor) other = editor_with("");
    editor_point(other, (Vec2){ 600, 148 }, 0);
    editor_paste(other, text, "Paste");
    assert_body(other, "shape|496 96|704 96|704 200|496 200|object gem 600 152|worth = 5");
    editor_paste(other, "some other text", "Paste");
    g_assert_nonnull(other->notice);
    g_assert_cmpuint(other->document->level->shapes->len, ==, 1);
}

static void objects_stand_on_the_ground(void)
{
    g_autoptr(Editor) editor = editor_with("shape|0 403|1024 403|1024 512|0 512");
    editor_set_tool(editor, &object_tool);
    click(editor, 201, 390, 0);
    editor->object_type = "start";
    click(editor, 50, 100, 0);
    click(editor, 80, 410, 0);
    assert_body(editor,
                "shape|0 403|1024 403|1024 512|0 512|object spring 200 403|object start 80 403");
}

static void an_edit_beyond_a_limit_is_refused(void)
{
    g_autoptr(Editor) editor = editor_with("line|-30000 0|30000 0");
    editor_do(editor, "select-all");
    editor_do(editor, "enlarge");
    g_assert_nonnull(strstr(editor->notice, "32000"));
    assert_body(editor, "line|-30000 0|30000 0");
}

/* Returns whether the hero was ever upside down. */
static bool run_across(Editor *editor, float from, int way)
{
    editor_point(editor, (Vec2){ from, 400 }, 0);
    editor_do(editor, "play-here");
    Trial *trial = editor->trial;
    bool was_upside_down = false;
    trial->input.x = way * DN_FIXED_ONE;
    dn_dasher_launch(&trial->hero, dn_vec2_from_ints(way * 600, 0), 0);
    for (int step = 0; step < 240; step++) {
        trial_advance(trial, G_USEC_PER_SEC / 60);
        was_upside_down |= trial->hero.on_ground && trial->hero.up.y > DN_FIX(0.9);
    }
    g_assert_cmpint(way * (dn_fixed_floor(trial->hero.position.x) - 512), >, 400);
    editor_do(editor, "escape");
    return was_upside_down;
}

static void a_loop_can_be_run_both_ways_even_mirrored(void)
{
    g_autoptr(Editor) editor = editor_with(GROUND);
    editor_set_tool(editor, &loop_tool);
    click(editor, 512, 380, 0);
    for (int pass = 0; pass < 2; pass++) {
        g_assert_true(run_across(editor, 200, 1));
        g_assert_true(run_across(editor, 824, -1));
        editor_do(editor, "mirror");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tools/pen", the_pen_draws_corners_and_curves);
    g_test_add_func("/tools/points", points_are_added_moved_curved_and_deleted);
    g_test_add_func("/tools/bend", a_bent_edge_passes_through_the_pointer);
    g_test_add_func("/tools/snap", a_point_snaps_level_with_its_neighbour);
    g_test_add_func("/tools/stack", shapes_are_selected_together_and_stacked);
    g_test_add_func("/tools/escape", escape_puts_a_drag_back);
    g_test_add_func("/tools/paste", a_copy_is_pasted_at_the_pointer);
    g_test_add_func("/tools/objects", objects_stand_on_the_ground);
    g_test_add_func("/tools/limits", an_edit_beyond_a_limit_is_refused);
    g_test_add_func("/tools/loop", a_loop_can_be_run_both_ways_even_mirrored);
    return run_with_own_folders();
}

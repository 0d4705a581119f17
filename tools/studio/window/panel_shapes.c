/* Where the selection is, and what its shapes and edges do. */
#include "studio/window/inspector.h"

#include "studio/edit.h"

static const struct {
    const char *label, *help;
    guint flag;
    bool is_inverted;
} checks[] = {
    { "Solid on layer A", "Edges that are solid on A alone are pink", EDGE_NOT_A, true },
    { "Solid on layer B", "Edges that are solid on B alone are blue", EDGE_NOT_B, true },
    { "One-way", "The hero jumps up through it, and lands on it", EDGE_ONE_WAY, false },
    { "Edge art", "The profile's grass, borders and pillars", EDGE_BARE, true },
};

static void on_position(GtkSpinButton *spinner, Inspector *inspector)
{
    TerrainLevel *level = inspector_edit(inspector);
    if (!level)
        return;
    const Selection *selection = inspector->window->editor->document->selection;
    Area area = selection_area(selection, level);
    int value = gtk_spin_button_get_value_as_int(spinner);
    Vec2 by = g_object_get_data(G_OBJECT(spinner), "is-y")
                  ? (Vec2){ 0, (float)(value - area.top) }
                  : (Vec2){ (float)(value - area.left), 0 };
    edit_move(level, selection, &by);
    inspector_commit(inspector, "Move", false);
}

void panel_position(Inspector *inspector)
{
    const Document *document = inspector->window->editor->document;
    Area area = selection_area(document->selection, document->level);
    for (int is_y = 0; is_y < 2; is_y++) {
        GtkWidget *spinner =
            inspector_number(inspector, is_y ? area.top : area.left, -TERRAIN_MAX_COORDINATE,
                             TERRAIN_MAX_COORDINATE, G_CALLBACK(on_position));
        g_object_set_data(G_OBJECT(spinner), "is-y", GINT_TO_POINTER(is_y));
        add_field(inspector->column, is_y ? "Y" : "X", spinner);
    }
}

static void on_check(GtkCheckButton *button, Inspector *inspector)
{
    TerrainLevel *level = inspector_edit(inspector);
    if (!level)
        return;
    int index = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "check"));
    bool sets = gtk_check_button_get_active(button) != checks[index].is_inverted;
    g_autoptr(GPtrArray) words =
        edit_find_flags(level, inspector->window->editor->document->selection,
                        g_object_get_data(G_OBJECT(button), "of-shapes"));
    for (guint i = 0; i < words->len; i++) {
        guint *word = words->pdata[i];
        *word = sets ? *word | checks[index].flag : *word & ~checks[index].flag;
    }
    gtk_check_button_set_inconsistent(button, FALSE);
    inspector_commit(inspector, checks[index].label, false);
}

static void add_checks(Inspector *inspector, const GPtrArray *words, bool of_shapes)
{
    GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (guint index = 0; index < G_N_ELEMENTS(checks); index++) {
        guint ticked = 0;
        for (guint i = 0; i < words->len; i++)
            ticked +=
                !(*(guint *)words->pdata[i] & checks[index].flag) == checks[index].is_inverted;
        GtkWidget *button =
            g_object_new(GTK_TYPE_CHECK_BUTTON, "label", checks[index].label, "tooltip-text",
                         checks[index].help, "active", ticked == words->len, "inconsistent",
                         ticked > 0 && ticked < words->len, "focus-on-click", FALSE, NULL);
        g_object_set_data(G_OBJECT(button), "check", GINT_TO_POINTER(index));
        g_object_set_data(G_OBJECT(button), "of-shapes", GINT_TO_POINTER(of_shapes));
        g_signal_connect(button, "toggled", G_CALLBACK(on_check), inspector);
        gtk_box_append(GTK_BOX(list), button);
    }
    gtk_box_append(inspector->column, list);
}

static void add_count(Inspector *inspector, guint count, const char *noun)
{
    g_autofree char *title = count == 1 ? g_strdup(noun) : g_strdup_printf("%u %ss", count, noun);
    add_title(inspector->column, title);
}

/* Whole shapes show their own flags, and parts of shapes those of their edges. */
void panel_shapes(Inspector *inspector)
{
    const Document *document = inspector->window->editor->document;
    g_autoptr(GArray) shapes = selection_shapes(document->selection);
    bool are_whole = true;
    for (guint i = 0; i < shapes->len; i++)
        are_whole &= selection_has_whole_shape(document->selection, document->level,
                                               g_array_index(shapes, guint, i));
    g_autoptr(GPtrArray) words = edit_find_flags(document->level, document->selection, are_whole);
    if (words->len > 0)
        add_count(inspector, words->len, are_whole ? "Shape" : "Edge");
    else
        add_count(inspector, selection_point_count(document->selection), "Point");
    panel_position(inspector);
    if (words->len > 0)
        add_checks(inspector, words, are_whole);
    if (are_whole && shapes->len == 1) {
        g_autofree char *text = g_strdup_printf(
            "%u points. Depth %u of %u, from the back.", selection_point_count(document->selection),
            g_array_index(shapes, guint, 0) + 1, document->level->shapes->len);
        gtk_box_append(inspector->column, note_new(text));
    }
}

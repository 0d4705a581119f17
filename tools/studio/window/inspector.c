#include "studio/window/inspector.h"

static char *describe(const Window *window)
{
    const Editor *editor = window->editor;
    const Selection *selection = editor->document->selection;
    g_autoptr(GBytes) items = g_bytes_new_static(selection->data, selection->len * sizeof(Item));
    return g_strdup_printf("%u %u %u %u %s %s", window->serial, editor->document->version,
                           selection->len, g_bytes_hash(items), editor->tool->name,
                           editor->object_type);
}

static bool is_current(const Inspector *inspector)
{
    g_autofree char *now = describe(inspector->window);
    return g_strcmp0(now, inspector->shown) == 0;
}

static void note_shown(Inspector *inspector)
{
    g_free(inspector->shown);
    inspector->shown = describe(inspector->window);
}

static gboolean rebuild(void *data)
{
    Inspector *inspector = data;
    Window *window = inspector->window;
    const Selection *selection = window->editor->document->selection;
    GtkWidget *focus = gtk_window_get_focus(window->top);
    inspector->rebuilder = 0;
    inspector->is_building = true;
    if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(inspector->column)))
        gtk_widget_grab_focus(window->area);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(inspector->column)));)
        gtk_box_remove(inspector->column, child);
    panel_level(inspector);
    if (window->editor->tool == &object_tool)
        panel_object_tool(inspector);
    if (selection_point_count(selection) > 0)
        panel_shapes(inspector);
    else if (selection->len > 0)
        panel_objects(inspector);
    note_shown(inspector);
    inspector->is_building = false;
    return G_SOURCE_REMOVE;
}

/* Later, as the control that caused this may still be handling its signal. */
void inspector_refresh(Inspector *inspector)
{
    if (!inspector->rebuilder && !inspector->window->editor->gesture.pressed &&
        !is_current(inspector))
        inspector->rebuilder = g_idle_add_full(G_PRIORITY_DEFAULT, rebuild, inspector, NULL);
}

Inspector *inspector_new(Window *window, GtkBox *column)
{
    Inspector *inspector = g_new(Inspector, 1);
    *inspector = (Inspector){ window, .column = column };
    return inspector;
}

TerrainLevel *inspector_edit(Inspector *inspector)
{
    if (inspector->is_building || !is_current(inspector))
        return NULL;
    editor_interrupt(inspector->window->editor);
    return document_edit(inspector->window->editor->document);
}

void inspector_commit(Inspector *inspector, const char *name, bool rebuilds)
{
    Editor *editor = inspector->window->editor;
    editor_commit(editor, name);
    if (rebuilds || editor->notice)
        g_clear_pointer(&inspector->shown, g_free);
    else
        note_shown(inspector);
    window_refresh(inspector->window);
}

static void leave_field(Inspector *inspector)
{
    gtk_widget_grab_focus(inspector->window->area);
}

GtkWidget *inspector_number(Inspector *inspector, double value, double least, double most,
                            GCallback changed)
{
    GtkWidget *spinner = gtk_spin_button_new_with_range(least, most, 1);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spinner), value);
    g_signal_connect(spinner, "value-changed", changed, inspector);
    g_signal_connect_data(gtk_editable_get_delegate(GTK_EDITABLE(spinner)), "activate",
                          G_CALLBACK(leave_field), inspector, NULL,
                          G_CONNECT_AFTER | G_CONNECT_SWAPPED);
    return spinner;
}

static void setup_choice(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    gtk_list_item_set_child(item, text_new(""));
}

static void bind_choice(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

GtkWidget *inspector_choice(Inspector *inspector, const char *const *choices, guint chosen,
                            GCallback changed)
{
    GtkWidget *list = gtk_drop_down_new_from_strings(choices);
    /* GTK's own labels would widen the sidebar for a long name. */
    g_autoptr(GtkListItemFactory) labels = gtk_signal_list_item_factory_new();
    g_signal_connect(labels, "setup", G_CALLBACK(setup_choice), NULL);
    g_signal_connect(labels, "bind", G_CALLBACK(bind_choice), NULL);
    g_object_set(list, "factory", labels, "selected", chosen, NULL);
    g_signal_connect(list, "notify::selected", changed, inspector);
    return list;
}

static void on_text_left(GtkEventController *focus, Inspector *inspector)
{
    Entered *entered = g_object_get_data(G_OBJECT(focus), "entered");
    entered(GTK_EDITABLE(gtk_event_controller_get_widget(focus)), inspector);
}

GtkWidget *inspector_text(Inspector *inspector, const char *text, Entered *entered)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "text", text, "width-chars", 5, "max-width-chars", 5, NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_object_set_data(G_OBJECT(focus), "entered", entered);
    g_signal_connect(focus, "leave", G_CALLBACK(on_text_left), inspector);
    gtk_widget_add_controller(entry, focus);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(leave_field), inspector);
    return entry;
}

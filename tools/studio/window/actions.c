#include "studio/window/window.h"

#include "import/outline.h"

static void copy(Window *window)
{
    g_autofree char *text = editor_copy(window->editor);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(window->area), text);
}

static void cut(Window *window)
{
    editor_do(window->editor, "select-shapes");
    copy(window);
    editor_do(window->editor, "delete");
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, void *data)
{
    Window *window = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (text)
        editor_paste(window->editor, text, "Paste");
    window_refresh(window);
}

static void paste(Window *window)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(window->area), NULL, on_pasted, window);
}

static void import(Window *window)
{
    files_choose(window, "Import Outline", "Drawings and silhouettes", OUTLINE_EXTENSIONS,
                 children_import);
}

static void toggle_snap(Window *window)
{
    window->editor->snaps = !window->editor->snaps;
}

static void toggle_edges(Window *window)
{
    window->editor->shows_edges = !window->editor->shows_edges;
}

typedef struct WindowCommand {
    const char *name, *label, *keys;
    void (*run)(Window *window);
    bool is_switch;
} WindowCommand;

static const WindowCommand window_commands[] = {
    { "new", "New", "<Control>n", .run = files_new },
    { "open", "Open…", "<Control>o", .run = files_open },
    { "save", "Save", "<Control>s", .run = files_save },
    { "save-as", "Save As…", "<Control><Shift>s", .run = files_save_as },
    { "import", "Import Outline…", "<Control>i", .run = import },
    { "quit", "Quit", "<Control>q|<Control>w", .run = files_quit },
    { "cut", "Cut", "<Control>x", .run = cut },
    { "copy", "Copy", "<Control>c", .run = copy },
    { "paste", "Paste", "<Control>v", .run = paste },
    { "run", "Run in Mednafen", "F6|<Control>r", .run = children_run },
    { "snap", "Snap", "g", toggle_snap, .is_switch = true },
    { "edges", "Show Edges", "w", toggle_edges, .is_switch = true },
    { 0 },
};

static const Tool *find_tool(const char *name)
{
    const Tool *const *tool = tools;
    while (*tool && !g_str_equal((*tool)->name, name))
        tool++;
    return *tool;
}

/* Tools and the editor's commands come without `run`. */
static WindowCommand describe(const char *name)
{
    const Tool *tool = find_tool(name);
    const EditorCommand *own = editor_command_find(name);
    if (tool)
        return (WindowCommand){ name, tool->label, tool->key, .is_switch = true };
    if (own)
        return (WindowCommand){ name, own->label, .keys = own->keys };
    const WindowCommand *command = window_commands;
    while (!g_str_equal(command->name, name))
        command++;
    return *command;
}

static void on_activate(GAction *action, GVariant *parameter G_GNUC_UNUSED, Window *window)
{
    const char *name = g_action_get_name(action);
    /* A field that loses the keyboard hands in what was typed. */
    gtk_widget_grab_focus(window->area);
    if (find_tool(name)) {
        editor_set_tool(window->editor, find_tool(name));
    } else if (editor_command_find(name)) {
        editor_do(window->editor, name);
    } else {
        editor_release(window->editor);
        describe(name).run(window);
    }
    window_refresh(window);
}

/* While text is being typed, only function keys and keys with Control are shortcuts. */
static gboolean on_shortcut(GtkWidget *top, GVariant *works_in_text, void *action)
{
    if (!g_variant_get_boolean(works_in_text) && GTK_IS_EDITABLE(gtk_root_get_focus(GTK_ROOT(top))))
        return FALSE;
    g_action_activate(action, NULL);
    return TRUE;
}

static void install(Window *window, GtkShortcutController *shortcuts, const char *name)
{
    WindowCommand command = describe(name);
    g_autoptr(GSimpleAction) action =
        command.is_switch ? g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(FALSE))
                          : g_simple_action_new(name, NULL);
    g_signal_connect(action, "activate", G_CALLBACK(on_activate), window);
    g_action_map_add_action(G_ACTION_MAP(window->actions), G_ACTION(action));
    g_auto(GStrv) keys = g_strsplit(command.keys, "|", -1);
    for (char **key = keys; *key; key++) {
        gboolean works_in_text = g_str_has_prefix(*key, "<Control>") || **key == 'F';
        gtk_shortcut_controller_add_shortcut(
            shortcuts, gtk_shortcut_new_with_arguments(
                           gtk_shortcut_trigger_parse_string(*key),
                           gtk_callback_action_new(on_shortcut, action, NULL), "b", works_in_text));
    }
}

void actions_install(Window *window)
{
    GtkShortcutController *shortcuts = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
    window->actions = g_simple_action_group_new();
    for (const Tool *const *tool = tools; *tool; tool++)
        install(window, shortcuts, (*tool)->name);
    for (const EditorCommand *command = editor_commands; command->name; command++)
        install(window, shortcuts, command->name);
    for (const WindowCommand *command = window_commands; command->name; command++)
        install(window, shortcuts, command->name);
    gtk_widget_insert_action_group(GTK_WIDGET(window->top), "win", G_ACTION_GROUP(window->actions));
    gtk_widget_add_controller(GTK_WIDGET(window->top), GTK_EVENT_CONTROLLER(shortcuts));
}

static GSimpleAction *find_action(Window *window, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window->actions), name));
}

static void set_state(Window *window, const char *name, bool state)
{
    g_simple_action_set_state(find_action(window, name), g_variant_new_boolean(state));
}

void actions_refresh(Window *window)
{
    const Editor *editor = window->editor;
    for (const EditorCommand *command = editor_commands; command->name; command++)
        g_simple_action_set_enabled(find_action(window, command->name),
                                    editor_can(editor, command));
    bool has_selection = editor_can(editor, editor_command_find("duplicate"));
    g_simple_action_set_enabled(find_action(window, "cut"), has_selection);
    g_simple_action_set_enabled(find_action(window, "copy"), has_selection);
    for (const Tool *const *tool = tools; *tool; tool++)
        set_state(window, (*tool)->name, *tool == editor->tool);
    set_state(window, "snap", editor->snaps);
    set_state(window, "edges", editor->shows_edges);
}

static char *first_key(const char *name)
{
    const char *keys = describe(name).keys;
    return g_strndup(keys, strcspn(keys, "|"));
}

GMenuItem *action_menu_item(const char *name)
{
    g_autofree char *action = g_strconcat("win.", name, NULL), *key = first_key(name);
    GMenuItem *item = g_menu_item_new(describe(name).label, action);
    g_menu_item_set_attribute(item, "accel", "s", key);
    return item;
}

GtkWidget *action_bind(GtkWidget *button, const char *name)
{
    g_autofree char *action = g_strconcat("win.", name, NULL), *key = first_key(name);
    guint code;
    GdkModifierType modifiers;
    gtk_accelerator_parse(key, &code, &modifiers);
    g_autofree char *key_label = gtk_accelerator_get_label(code, modifiers);
    g_autofree char *tip = g_strdup_printf("%s (%s)", describe(name).label, key_label);
    g_object_set(button, "action-name", action, "tooltip-text", tip, "focus-on-click", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   describe(name).label, -1);
    return button;
}

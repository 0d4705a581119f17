#include "studio/window/window.h"

#include "studio/window/widgets.h"

enum { FIRST_WIDTH = 1280, FIRST_HEIGHT = 800, SIDEBAR_WIDTH = 264, POLL_MILLISECONDS = 300 };

static const char style[] =
    ".tools { padding: 6px; }"
    ".tools button { padding: 6px; }"
    ".tools button:checked, .status button:checked { background: @theme_selected_bg_color; }"
    ".sidebar-column { padding: 2px 14px 12px; }"
    ".section-title { font-weight: bold; margin-top: 12px; margin-bottom: 2px; }"
    ".small { font-size: 0.85em; }"
    ".status { padding: 2px 10px; font-size: 0.85em; }"
    ".status button { min-height: 20px; padding: 1px 8px; }"
    ".banner { background: #2b2f3a; color: white; border: 1px solid #ffc42e; border-radius: 8px;"
    "  margin: 12px; padding: 6px 6px 6px 14px; }"
    "levelbar block.filled { background: #3584e4; border-color: #3584e4; }"
    "levelbar.over block.filled { background: #ed333b; border-color: #ed333b; }";

static const char play_hint[] =
    "Left and Right run, Down rolls, and Space jumps. Escape goes back to editing.";

static void set_text(GtkWidget *label, char *taken)
{
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), taken))
        gtk_label_set_text(GTK_LABEL(label), taken);
    g_free(taken);
}

static void show_notice(Window *window, const char *text)
{
    set_text(window->banner_text, g_utf8_make_valid(text, -1));
    gtk_widget_set_visible(window->banner, TRUE);
}

/* A fault in the art is told once, and goes when it is mended. */
static void refresh_notices(Window *window)
{
    Editor *editor = window->editor;
    const char *fault = editor->art->fault ? editor->art->fault->message : NULL;
    if (g_strcmp0(fault, window->fault) != 0) {
        g_free(window->fault);
        window->fault = g_strdup(fault);
        if (fault)
            show_notice(window, fault);
        else
            gtk_widget_set_visible(window->banner, FALSE);
    }
    if (editor->notice)
        show_notice(window, editor->notice);
    g_clear_pointer(&editor->notice, g_free);
}

static void refresh_title(Window *window)
{
    const Document *document = window->editor->document;
    g_autofree char *name = g_filename_display_basename(document_name(document));
    g_autofree char *title =
        g_strdup_printf("%s%s — Dione Studio", document_is_modified(document) ? "*" : "", name);
    if (g_strcmp0(title, gtk_window_get_title(window->top)) != 0)
        gtk_window_set_title(window->top, title);
}

static void name_step(const Window *window, GtkWidget *button, const char *verb, HistoryWay way)
{
    const char *name = history_peek(window->editor->document->history, way);
    g_autofree char *text = g_strjoin(" ", verb, name, NULL);
    gtk_widget_set_tooltip_text(button, text);
}

void window_refresh(Window *window)
{
    const Editor *editor = window->editor;
    art_follow(editor->art, editor->document);
    refresh_notices(window);
    refresh_title(window);
    name_step(window, window->undo, "Undo", HISTORY_BACK);
    name_step(window, window->redo, "Redo", HISTORY_FORWARD);
    set_text(window->play, g_strdup(editor->trial ? "Stop" : "Play"));
    set_text(window->run, g_strdup(window->emulator ? "Stop Mednafen" : "Run in Mednafen"));
    set_text(window->hint, g_strdup(editor->trial ? play_hint : editor->tool->hint));
    set_text(window->zoom, g_strdup_printf("%.0f%%", editor->view.zoom * 100));
    set_text(window->place, editor->has_pointer && !editor->trial
                                ? g_strdup_printf("%d, %d", (int)floorf(editor->pointer.x),
                                                  (int)floorf(editor->pointer.y))
                                : g_strdup(""));
    actions_refresh(window);
    canvas_refresh(window->canvas);
    inspector_refresh(window->inspector);
    meter_refresh(window->meter);
}

void window_report(Window *window, const GError *error)
{
    editor_report(window->editor, error);
    window_refresh(window);
}

void window_set_editor(Window *window, Editor *editor)
{
    editor_resize(editor, window->editor->view.width, window->editor->view.height);
    editor_free(window->editor);
    window->editor = editor;
    window->serial++;
    gtk_widget_set_visible(window->banner, FALSE);
    window_refresh(window);
}

static GtkWidget *icon_button(const char *icon, const char *action)
{
    return action_bind(gtk_button_new_from_icon_name(icon), action);
}

static GtkWidget *labelled_button(const char *icon, GtkWidget **label, const char *action)
{
    GtkWidget *button = gtk_button_new();
    *label = gtk_label_new("");
    gtk_button_set_child(GTK_BUTTON(button), ROW(6, gtk_image_new_from_icon_name(icon), *label));
    return action_bind(button, action);
}

static GtkWidget *make_header(Window *window)
{
    GtkHeaderBar *bar = GTK_HEADER_BAR(gtk_header_bar_new());
    window->undo = icon_button("edit-undo-symbolic", "undo");
    window->redo = icon_button("edit-redo-symbolic", "redo");
    gtk_header_bar_pack_start(bar, styled(ROW(0, icon_button("document-open-symbolic", "open"),
                                              icon_button("document-save-symbolic", "save")),
                                          "linked"));
    gtk_header_bar_pack_start(bar, styled(ROW(0, window->undo, window->redo), "linked"));

    GtkWidget *menu = gtk_menu_button_new();
    g_autoptr(GMenuModel) model = menu_main();
    gtk_menu_button_set_icon_name(GTK_MENU_BUTTON(menu), "open-menu-symbolic");
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(menu), model);
    gtk_menu_button_set_primary(GTK_MENU_BUTTON(menu), TRUE);
    gtk_widget_set_focus_on_click(menu, FALSE);
    gtk_header_bar_pack_end(bar, menu);
    gtk_header_bar_pack_end(bar, labelled_button("input-gaming-symbolic", &window->run, "run"));
    gtk_header_bar_pack_end(
        bar, styled(labelled_button("media-playback-start-symbolic", &window->play, "play"),
                    "suggested-action"));
    return GTK_WIDGET(bar);
}

static void add_tool_button(GtkWidget *column, GtkWidget *button, const char *name)
{
    gtk_button_set_child(GTK_BUTTON(button), icon_new(name));
    gtk_box_append(GTK_BOX(column), styled(action_bind(button, name), "flat"));
}

static GtkWidget *make_tools(void)
{
    static const char *const commands[] = { "unite", "subtract", "raise", "lower" };
    GtkWidget *column = styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3), "tools");
    for (const Tool *const *tool = tools; *tool; tool++)
        add_tool_button(column, gtk_toggle_button_new(), (*tool)->name);
    gtk_box_append(GTK_BOX(column), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        add_tool_button(column, gtk_button_new(), commands[i]);
    return column;
}

static GtkWidget *make_stage(Window *window)
{
    GtkWidget *stage = gtk_overlay_new();
    GtkWidget *close = styled(gtk_button_new_from_icon_name("window-close-symbolic"), "flat");
    window->canvas = canvas_new(window);
    window->banner_text = gtk_label_new("");
    gtk_label_set_wrap(GTK_LABEL(window->banner_text), TRUE);
    gtk_label_set_wrap_mode(GTK_LABEL(window->banner_text), PANGO_WRAP_WORD_CHAR);
    window->banner = styled(ROW(8, window->banner_text, close), "banner");
    g_object_set(window->banner, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START, "visible",
                 FALSE, NULL);
    g_object_set(close, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(close, "clicked", G_CALLBACK(gtk_widget_hide), window->banner);
    gtk_overlay_set_child(GTK_OVERLAY(stage), window->area);
    gtk_overlay_add_overlay(GTK_OVERLAY(stage), window->banner);
    return stage;
}

static GtkWidget *make_sidebar(Window *window)
{
    GtkWidget *upper = styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6), "sidebar-column");
    GtkWidget *lower = styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3), "sidebar-column");
    window->inspector = inspector_new(window, GTK_BOX(upper));
    window->meter = meter_new(window, GTK_BOX(lower));
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", upper, "vexpand", TRUE,
                                       "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    GtkWidget *sidebar = COLUMN(0, scroller, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), lower);
    g_object_set(sidebar, "width-request", SIDEBAR_WIDTH, "hexpand", FALSE, NULL);
    return sidebar;
}

static GtkWidget *switch_button(const char *label, const char *name)
{
    return styled(action_bind(gtk_toggle_button_new_with_label(label), name), "flat");
}

static GtkWidget *make_status(Window *window)
{
    window->hint = styled(text_new(""), "dim-label");
    window->place = g_object_new(GTK_TYPE_LABEL, "width-chars", 12, "xalign", 1.0, NULL);
    window->zoom = g_object_new(GTK_TYPE_LABEL, "width-chars", 5, "xalign", 1.0, NULL);
    return styled(ROW(6, window->hint, window->place, window->zoom, switch_button("Snap", "snap"),
                      switch_button("Edges", "edges")),
                  "status");
}

static gboolean on_poll(void *data)
{
    Window *window = data;
    if (editor_poll(window->editor))
        window_refresh(window);
    return G_SOURCE_CONTINUE;
}

static gboolean on_close(Window *window)
{
    files_quit(window);
    return TRUE;
}

Window *window_new(Editor *editor)
{
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_data(provider, style, -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", TRUE, NULL);

    Window *window = g_new0(Window, 1);
    window->editor = editor;
    window->top = GTK_WINDOW(gtk_window_new());
    actions_install(window);
    gtk_window_set_titlebar(window->top, make_header(window));
    GtkWidget *middle = ROW(0, make_tools(), make_stage(window), make_sidebar(window));
    gtk_window_set_child(
        window->top,
        COLUMN(0, middle, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), make_status(window)));

    GdkRectangle room = { .width = FIRST_WIDTH, .height = FIRST_HEIGHT };
    g_autoptr(GdkMonitor) monitor =
        g_list_model_get_item(gdk_display_get_monitors(gdk_display_get_default()), 0);
    if (monitor)
        gdk_monitor_get_geometry(monitor, &room);
    gtk_window_set_default_size(window->top, MIN(room.width, FIRST_WIDTH),
                                MIN(room.height, FIRST_HEIGHT));
    g_signal_connect_swapped(window->top, "close-request", G_CALLBACK(on_close), window);
    g_timeout_add(POLL_MILLISECONDS, on_poll, window);
    window_refresh(window);
    gtk_window_present(window->top);
    gtk_widget_grab_focus(window->area);
    return window;
}

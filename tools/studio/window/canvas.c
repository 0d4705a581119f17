/* The drawing area: passes the pointer and the game's keys to the editor, pans, and paints. */
#include "studio/window/window.h"

enum { PAINT_PATIENCE = 24 * G_TIME_SPAN_MILLISECOND, SCROLL_STEP = 64 };

typedef enum Held {
    HELD_LEFT = 1,
    HELD_RIGHT = 2,
    HELD_DOWN = 4,
    HELD_JUMP = 8,
    HELD_SPACE = 16
} Held;

struct Canvas {
    Window *window;
    GtkWidget *menu;
    Vec2 pointer, pressed_at;
    guint32 pressed_time;
    Modifiers modifiers;
    bool pans;
    double zoom_scroll;
    Held held;
    guint ticker;
    gint64 ticked_at;
};

static gboolean repaint(void *data)
{
    window_refresh(((Canvas *)data)->window);
    return G_SOURCE_REMOVE;
}

/* GTK only records what is drawn, and would copy the whole level's picture to do so. */
static void on_draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    Editor *editor = ((Canvas *)data)->window->editor;
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
    cairo_surface_t *frame =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, width * scale, height * scale);
    cairo_surface_set_device_scale(frame, scale, scale);
    cairo_t *painter = cairo_create(frame);
    bool is_first = editor->view.width == 0;
    editor_resize(editor, width, height);
    if (!editor_paint(editor, painter, PAINT_PATIENCE) || is_first)
        g_idle_add(repaint, data);
    cairo_destroy(painter);
    cairo_set_source_surface(cairo, frame, 0, 0);
    cairo_paint(cairo);
    cairo_surface_destroy(frame);
}

static gboolean on_tick(GtkWidget *area, GdkFrameClock *clock, void *data)
{
    Canvas *canvas = data;
    Trial *trial = canvas->window->editor->trial;
    gint64 now = gdk_frame_clock_get_frame_time(clock);
    if (!trial) {
        canvas->ticker = 0;
        return G_SOURCE_REMOVE;
    }
    int way = !!(canvas->held & HELD_RIGHT) - !!(canvas->held & HELD_LEFT);
    trial->input = (DnDasherInput){ way * DN_FIXED_ONE, canvas->held & (HELD_JUMP | HELD_SPACE),
                                    canvas->held & HELD_DOWN };
    trial_advance(trial, canvas->ticked_at ? now - canvas->ticked_at : 0);
    canvas->ticked_at = now;
    gtk_widget_queue_draw(area);
    return G_SOURCE_CONTINUE;
}

static const char *cursor_name(const Canvas *canvas)
{
    const Editor *editor = canvas->window->editor;
    if (editor->trial)
        return "default";
    if (canvas->pans || canvas->held & HELD_SPACE)
        return canvas->pans ? "grabbing" : "grab";
    return editor->tool == &select_tool || editor->tool == &curve_tool ? "default" : "crosshair";
}

void canvas_refresh(Canvas *canvas)
{
    GtkWidget *area = canvas->window->area;
    GdkCursor *cursor = gtk_widget_get_cursor(area);
    if (!cursor || !g_str_equal(gdk_cursor_get_name(cursor), cursor_name(canvas)))
        gtk_widget_set_cursor_from_name(area, cursor_name(canvas));
    if (canvas->window->editor->trial && !canvas->ticker) {
        canvas->ticked_at = 0;
        canvas->ticker = gtk_widget_add_tick_callback(area, on_tick, canvas, NULL);
    }
    gtk_widget_queue_draw(area);
}

static void point(Canvas *canvas, void *controller, Vec2 at)
{
    Editor *editor = canvas->window->editor;
    GdkModifierType state = gtk_event_controller_get_current_event_state(controller);
    if (canvas->pans)
        view_pan(&editor->view, vec2_sub(canvas->pointer, at));
    canvas->pointer = at;
    canvas->modifiers = (state & GDK_SHIFT_MASK ? MODIFIER_SHIFT : 0) |
                        (state & GDK_CONTROL_MASK ? MODIFIER_CONTROL : 0);
    editor_point(editor, at, canvas->modifiers);
}

static Vec2 whole(double x, double y)
{
    return (Vec2){ (float)floor(x), (float)floor(y) };
}

/* An open menu keeps the pointer where it was, for the commands that act there. */
static void on_motion(GtkEventController *controller, double x, double y, Canvas *canvas)
{
    const Editor *editor = canvas->window->editor;
    Vec2 at = whole(x, y);
    if (gtk_widget_get_visible(canvas->menu) ||
        (editor->has_pointer && vec2_distance(at, canvas->pointer) == 0))
        return;
    point(canvas, controller, at);
    window_refresh(canvas->window);
}

static void on_leave(Canvas *canvas)
{
    if (gtk_widget_get_visible(canvas->menu))
        return;
    editor_leave(canvas->window->editor);
    window_refresh(canvas->window);
}

static int count_clicks(Canvas *canvas, guint32 time)
{
    int patience, distance;
    g_object_get(gtk_settings_get_default(), "gtk-double-click-time", &patience,
                 "gtk-double-click-distance", &distance, NULL);
    bool is_second = time - canvas->pressed_time <= (guint32)patience &&
                     vec2_distance(canvas->pointer, canvas->pressed_at) <= (float)distance;
    canvas->pressed_time = is_second ? 0 : time;
    canvas->pressed_at = canvas->pointer;
    return 1 + is_second;
}

static void on_press(GtkGestureSingle *gesture, double x, double y, Canvas *canvas)
{
    Editor *editor = canvas->window->editor;
    guint button = gtk_gesture_single_get_current_button(gesture);
    guint32 time = gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(gesture));
    gtk_widget_grab_focus(canvas->window->area);
    point(canvas, gesture, whole(x, y));
    if (button == GDK_BUTTON_MIDDLE || canvas->held & HELD_SPACE) {
        canvas->pans = true;
    } else if (button == GDK_BUTTON_PRIMARY) {
        editor_press(editor, canvas->pointer, canvas->modifiers, count_clicks(canvas, time));
    } else if (button == GDK_BUTTON_SECONDARY && !editor->trial) {
        editor_set_tool(editor, editor->tool);
        editor_select_hovered(editor);
        gtk_popover_set_pointing_to(GTK_POPOVER(canvas->menu),
                                    &(GdkRectangle){ (int)x, (int)y, 1, 1 });
        gtk_popover_popup(GTK_POPOVER(canvas->menu));
    }
    window_refresh(canvas->window);
}

static void on_release(GtkGestureDrag *gesture, double across, double down, Canvas *canvas)
{
    double x, y;
    if (gtk_gesture_drag_get_start_point(gesture, &x, &y))
        point(canvas, gesture, whole(x + across, y + down));
    canvas->pans = false;
    editor_release(canvas->window->editor);
    window_refresh(canvas->window);
}

static gboolean on_scroll(GtkEventController *controller, double across, double down,
                          Canvas *canvas)
{
    View *view = &canvas->window->editor->view;
    GdkModifierType state = gtk_event_controller_get_current_event_state(controller);
    if (!(state & GDK_CONTROL_MASK)) {
        Vec2 by = state & GDK_SHIFT_MASK ? (Vec2){ (float)(across + down), 0 }
                                         : (Vec2){ (float)across, (float)down };
        view_pan(view, vec2_scale(by, SCROLL_STEP));
    } else if (fabs(canvas->zoom_scroll -= down) >= 1) {
        view_set_zoom(view, view_next_zoom(view, canvas->zoom_scroll > 0 ? 1 : -1),
                      canvas->pointer);
        canvas->zoom_scroll = 0;
    }
    point(canvas, controller, canvas->pointer);
    window_refresh(canvas->window);
    return TRUE;
}

static Held held_for(guint key)
{
    switch (gdk_keyval_to_lower(key)) {
    case GDK_KEY_Left:
        return HELD_LEFT;
    case GDK_KEY_Right:
        return HELD_RIGHT;
    case GDK_KEY_Down:
        return HELD_DOWN;
    case GDK_KEY_Up:
    case GDK_KEY_z:
    case GDK_KEY_x:
    case GDK_KEY_c:
        return HELD_JUMP;
    default:
        return key == GDK_KEY_space ? HELD_SPACE : 0;
    }
}

static gboolean on_key(Canvas *canvas, guint key, guint code G_GNUC_UNUSED, GdkModifierType state)
{
    Held held = state & GDK_CONTROL_MASK ? 0 : held_for(key);
    canvas->held |= held;
    canvas_refresh(canvas);
    return held == HELD_SPACE || (held && canvas->window->editor->trial);
}

static void on_key_up(Canvas *canvas, guint key)
{
    canvas->held &= ~held_for(key);
    canvas_refresh(canvas);
}

static void on_blur(Canvas *canvas)
{
    canvas->held = 0;
}

static void *attach(GtkWidget *area, void *controller)
{
    gtk_widget_add_controller(area, controller);
    return controller;
}

Canvas *canvas_new(Window *window)
{
    Canvas *canvas = g_new0(Canvas, 1);
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "vexpand", TRUE, "focusable", TRUE,
                     "content-width", 320, "content-height", 224, NULL);
    canvas->window = window;
    window->area = area;
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), on_draw, canvas, NULL);

    g_autoptr(GMenuModel) model = menu_context();
    canvas->menu = gtk_popover_menu_new_from_model_full(model, GTK_POPOVER_MENU_NESTED);
    g_object_set(canvas->menu, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent(canvas->menu, area);

    void *motion = attach(area, gtk_event_controller_motion_new());
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), canvas);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), canvas);
    void *drag = attach(area, g_object_new(GTK_TYPE_GESTURE_DRAG, "button", 0, NULL));
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_press), canvas);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_release), canvas);
    void *scroll =
        attach(area, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), canvas);
    void *keys = attach(area, gtk_event_controller_key_new());
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), canvas);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_up), canvas);
    g_signal_connect_swapped(window->top, "notify::is-active", G_CALLBACK(on_blur), canvas);
    return canvas;
}

/* The tools' icons, as SVG on a square of 20. */
#include "studio/window/window.h"

#include <librsvg/rsvg.h>

enum { ICON_SIDE = 20 };

#define KNOB(x, y) "<rect x='" #x "' y='" #y "' width='4' height='4' fill='#eee' stroke='none'/>"
#define TINTED "fill='#eee' fill-opacity='.3'"

static const char *const icons[][2] = {
    { "select",
      "<path d='M5 2v14l3.6-3.2 2.4 5.2 2.3-1-2.4-5.2H15.500z' fill='#eee' stroke='none'/>" },
    { "curve", "<path d='M2 17C3 2 17 2 18 17'/><path d='M2 5h16' stroke-width='1'/>"
               "<circle cx='2.5' cy='5' r='1'/><circle cx='17.5' cy='5' r='1'/>" KNOB(8, 3) },
    { "shape", "<path d='M3 17V8Q9 10 16 3l1 14z' " TINTED "/>" KNOB(1, 15) KNOB(1, 6) KNOB(14, 1)
                   KNOB(15, 15) },
    { "line", "<path d='M3 16C12 17 8 3 17 4'/>" KNOB(1, 14) KNOB(15, 2) },
    { "rectangle", "<rect x='2.75' y='4.75' width='14.5' height='10.5' " TINTED "/>" },
    { "ellipse", "<ellipse cx='10' cy='10' rx='7.5' ry='6' " TINTED "/>" },
    { "loop", "<path d='M1 17h7c10 0 9-14 2-14S2 17 12 17h7'/>" },
    { "object", "<path d='M6 3h8l4 5-8 10L2 8z' " TINTED
                "/><path d='M2 8h16M7 8l3 10 3-10' stroke-width='1'/>" },
    { "unite", "<path d='M2 2h11v5h5v11H7v-5H2z' fill='#eee' stroke='none'/>" },
    { "subtract", "<path d='M2 2h11v4H6v7H2z' fill='#eee' stroke='none'/>"
                  "<rect x='7.5' y='7.5' width='10' height='10' stroke-width='1'/>" },
    { "raise", "<path d='M10 11V3M6.5 6.5 10 3l3.5 3.5M3 14.500h14M3 18h14'/>" },
    { "lower", "<path d='M10 9v8M6.5 13.5 10 17l3.5-3.5M3 5.500h14M3 2h14'/>" },
};

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *svg)
{
    cairo_push_group(cairo);
    rsvg_handle_render_document(svg, cairo, &(RsvgRectangle){ 0, 0, width, height }, NULL);
    cairo_pattern_t *shape = cairo_pop_group(cairo);
    GdkRGBA ink;
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(area)), &ink);
    gdk_cairo_set_source_rgba(cairo, &ink);
    cairo_mask(cairo, shape);
    cairo_pattern_destroy(shape);
}

GtkWidget *icon_new(const char *name)
{
    gsize i = 0;
    while (!g_str_equal(icons[i][0], name))
        i++;
    g_autofree char *text = g_strdup_printf(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 20' fill='none' stroke='#eee' "
        "stroke-width='1.5' stroke-linecap='round' stroke-linejoin='round'>%s</svg>",
        icons[i][1]);
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", ICON_SIDE,
                                   "content-height", ICON_SIDE, NULL);
    gtk_drawing_area_set_draw_func(
        GTK_DRAWING_AREA(area), draw,
        rsvg_handle_new_from_data((const guint8 *)text, strlen(text), NULL), g_object_unref);
    return area;
}

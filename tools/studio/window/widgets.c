#include "studio/window/widgets.h"

enum { CONTROL_WIDTH = 148 };

GtkWidget *box_of(GtkOrientation way, int spacing, GtkWidget *const *children)
{
    GtkWidget *box = gtk_box_new(way, spacing);
    for (; *children; children++)
        gtk_box_append(GTK_BOX(box), *children);
    return box;
}

GtkWidget *styled(GtkWidget *widget, const char *css_class)
{
    gtk_widget_add_css_class(widget, css_class);
    return widget;
}

GtkWidget *text_new(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                        PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
}

GtkWidget *note_new(const char *text)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);
    return styled(styled(label, "dim-label"), "small");
}

void add_title(GtkBox *column, const char *title)
{
    gtk_box_append(column, styled(text_new(title), "section-title"));
}

GtkWidget *add_field(GtkBox *column, const char *label, GtkWidget *control)
{
    g_object_set(control, "width-request", CONTROL_WIDTH, "hexpand", FALSE, NULL);
    if (GTK_IS_EDITABLE(control))
        g_object_set(control, "width-chars", 5, "max-width-chars", 5, NULL);
    gtk_box_append(column, ROW(8, text_new(label), control));
    return control;
}

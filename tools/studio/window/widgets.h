/* Short ways to lay out widgets. */
#pragma once

#include "studio/window/window.h"

GtkWidget *box_of(GtkOrientation way, int spacing, GtkWidget *const *children);

#define ROW(spacing, ...)                                                                          \
    box_of(GTK_ORIENTATION_HORIZONTAL, spacing, (GtkWidget *[]){ __VA_ARGS__, NULL })
#define COLUMN(spacing, ...)                                                                       \
    box_of(GTK_ORIENTATION_VERTICAL, spacing, (GtkWidget *[]){ __VA_ARGS__, NULL })

/* Returns the widget. */
GtkWidget *styled(GtkWidget *widget, const char *css_class);

/* One line, which takes what room there is and asks for none. */
GtkWidget *text_new(const char *text);

/* Small, dim and wrapped. */
GtkWidget *note_new(const char *text);

void add_title(GtkBox *column, const char *title);

/* A label on the left, and `control` on the right. Returns the control. */
GtkWidget *add_field(GtkBox *column, const char *label, GtkWidget *control);

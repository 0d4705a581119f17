/* The panels of the sidebar, which are built afresh when what they show changes. */
#pragma once

#include "studio/window/widgets.h"

struct Inspector {
    Window *window;
    GtkBox *column;
    char *shown; /* Tells apart all that the panels could show. */
    guint rebuilder;
    bool is_building;
};

/* Starts an edit from a control, and returns the level; NULL if the control is out of date. */
TerrainLevel *inspector_edit(Inspector *inspector);

/* Ends it. Unless `rebuilds`, the control already shows the result, and stays. */
void inspector_commit(Inspector *inspector, const char *name, bool rebuilds);

/* A control, which calls back with the inspector last. */
GtkWidget *inspector_number(Inspector *inspector, double value, double least, double most,
                            GCallback changed);
GtkWidget *inspector_choice(Inspector *inspector, const char *const *choices, guint chosen,
                            GCallback changed);

/* Calls `entered` with the entry and the inspector on Enter, and when it loses the keyboard. */
typedef void Entered(GtkEditable *entry, Inspector *inspector);
GtkWidget *inspector_text(Inspector *inspector, const char *text, Entered *entered);

void panel_level(Inspector *inspector);
void panel_position(Inspector *inspector);
void panel_shapes(Inspector *inspector);
void panel_objects(Inspector *inspector);
void panel_object_tool(Inspector *inspector);

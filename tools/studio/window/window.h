/* The editor's window, and what its parts ask of each other. */
#pragma once

/* The oldest GTK that is supported, whose dialogs later ones still have. */
#define GDK_VERSION_MIN_REQUIRED GDK_VERSION_4_6
#include <gtk/gtk.h>

#include "studio/commands.h"

typedef struct Canvas Canvas;
typedef struct Inspector Inspector;
typedef struct Meter Meter;

typedef struct Window {
    Editor *editor;
    GtkWindow *top;
    GSimpleActionGroup *actions;
    GtkWidget *area; /* The canvas's. */
    GtkWidget *hint, *place, *zoom, *banner, *banner_text, *undo, *redo, *play, *run;
    Canvas *canvas;
    Inspector *inspector;
    Meter *meter;
    GSubprocess *emulator; /* While a level is being built and run. */
    guint serial;          /* Grows with each new editor. */
    char *fault;           /* Of the art, as last shown. */
    bool is_closed;
} Window;

/* window.c */
Window *window_new(Editor *editor);
void window_set_editor(Window *window, Editor *editor);

/* Brings everything shown up to date with the editor: call it after any change. */
void window_refresh(Window *window);

/* Shows the error, if there is one. */
void window_report(Window *window, const GError *error);

/* actions.c: every command, as an action named "win.NAME" and with its keys. */
void actions_install(Window *window);
void actions_refresh(Window *window);

/* An item for the command, tool or switch of that name, which shows its key. */
GMenuItem *action_menu_item(const char *name);

/* The same as a button's action and tooltip. */
GtkWidget *action_bind(GtkWidget *button, const char *name);

/* menus.c */
GMenuModel *menu_main(void);
GMenuModel *menu_context(void);

/* icons.c */
GtkWidget *icon_new(const char *name);

/* canvas.c */
Canvas *canvas_new(Window *window);
void canvas_refresh(Canvas *canvas);

/* inspector.c */
Inspector *inspector_new(Window *window, GtkBox *column);
void inspector_refresh(Inspector *inspector);

/* meter.c */
Meter *meter_new(Window *window, GtkBox *column);
void meter_refresh(Meter *meter);

/* files.c */
typedef void FileChosen(Window *window, const char *path);
void files_choose(Window *window, const char *title, const char *kind, const char *extensions,
                  FileChosen *chosen);
void files_new(Window *window);
void files_open(Window *window);
void files_save(Window *window);
void files_save_as(Window *window);
void files_quit(Window *window);

/* children.c: work that another process does. */
void children_import(Window *window, const char *path);
void children_run(Window *window);
void children_stop(Window *window);

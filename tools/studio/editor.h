/*
 * The whole editor except its window: a document, a view of it, and the tool in hand. The window
 * passes on what the user does, and shows what this draws.
 */
#pragma once

#include "studio/art.h"
#include "studio/pick.h"
#include "studio/trial.h"

typedef struct Editor Editor;

typedef enum Modifiers {
    MODIFIER_SHIFT = 1,   /* Adds to the selection; keeps to an axis or a square. */
    MODIFIER_CONTROL = 2, /* Does not snap. */
} Modifiers;

/* From a press to its release. Places are the level's. */
typedef struct Gesture {
    bool pressed, dragging;
    int clicks;
    Vec2 start;
    Pick pick;   /* What was pressed. */
    Vec2 anchor; /* Where that was, or the snapped start. */
    Vec2 moved;
    bool was_selected, mirrors;
} Gesture;

/* Any of the functions may be NULL. */
typedef struct Tool {
    const char *name, *label, *key, *hint;
    void (*press)(Editor *editor);
    void (*drag)(Editor *editor);
    void (*release)(Editor *editor);
    void (*hover)(Editor *editor);
} Tool;

extern const Tool select_tool, curve_tool, shape_tool, line_tool, rectangle_tool, ellipse_tool,
    loop_tool, object_tool;

/* Ends with NULL. */
extern const Tool *const tools[];

struct Editor {
    Document *document;
    Art *art;
    View view;
    const Tool *tool;
    const char *object_type; /* What the object tool places; interned. */
    int grid;                /* Pixels; 1 is none. */
    bool snaps, shows_edges;
    Trial *trial; /* While playing. */
    char *notice; /* For the user; the window takes it. */

    /* For the tools. */
    Vec2 pointer;
    bool has_pointer;
    Modifiers modifiers;
    Gesture gesture;
    Pick hover;
    TerrainShape *draft; /* What is being drawn, which is not yet in the level. */
    Area marquee;
};

/* Takes the document, also on failure. */
Editor *editor_new(Document *document, GError **error);
void editor_free(Editor *editor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Editor, editor_free)

/* The first size also chooses what to show. */
void editor_resize(Editor *editor, int width, int height);

/* `screen` is on the canvas. `clicks` is 2 for the second press of a double click. */
void editor_press(Editor *editor, Vec2 screen, Modifiers modifiers, int clicks);
void editor_point(Editor *editor, Vec2 screen, Modifiers modifiers);
void editor_release(Editor *editor);
void editor_leave(Editor *editor);

/* For a context menu: selects what is under the pointer, unless that is selected already. */
void editor_select_hovered(Editor *editor);

void editor_set_tool(Editor *editor, const Tool *tool);

/* Drops a drag or a draft, and ends play. Returns whether there was any. */
bool editor_interrupt(Editor *editor);

/* Ends the edit that document_edit() began. A refusal becomes the notice. */
void editor_commit(Editor *editor, const char *name);

/* Does nothing for NULL. */
void editor_report(Editor *editor, const GError *error);

/* Adds the shapes and objects of a level's text, about the pointer or the middle of the view. */
void editor_paste(Editor *editor, const char *text, const char *name);

/* The selection as a level's text, which is a new string. */
char *editor_copy(const Editor *editor);

/* For a few times a second: keeps unsaved work, and follows the art and the level on disk. Returns
 * whether there may be something new to show. */
bool editor_poll(Editor *editor);

/* Draws the canvas. Returns false if some of the terrain was not ready within `patience`
 * microseconds, and it should be drawn again. */
bool editor_paint(Editor *editor, cairo_t *cairo, gint64 patience);

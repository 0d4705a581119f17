/* What the editor's menus and keys do, apart from what needs a window. */
#pragma once

#include "studio/editor.h"

typedef struct EditorCommand EditorCommand;

struct EditorCommand {
    const char *name, *label;
    const char *keys; /* As GTK spells them, with "|" between; or NULL. */
    void (*run)(Editor *editor, const EditorCommand *command);
    bool (*is_possible)(const Editor *editor); /* NULL: always. */
    int amount;
    Vec2 across, down;
};

/* Ends with { 0 }. */
extern const EditorCommand editor_commands[];

/* NULL if there is none. */
const EditorCommand *editor_command_find(const char *name);

bool editor_can(const Editor *editor, const EditorCommand *command);

/* Does nothing if the command is not possible now. */
void editor_do(Editor *editor, const char *name);

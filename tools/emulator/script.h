/* Input scripts: what happens at which field of a run. docs/running.md has the language. */
#pragma once

#include "emulator/pads.h"

typedef enum ActionKind {
    ACTION_HOLD,
    ACTION_RELEASE,
    ACTION_STICK,
    ACTION_TRIGGERS,
    ACTION_PLUG,     /* values[0] is a PadKind. */
    ACTION_MULTITAP, /* values[0] is the port, from 0. */
    ACTION_TRAY,     /* values[0] is TRUE to open. */
    ACTION_SHOT,     /* From here on, actions only look. */
    ACTION_PRINT,
    ACTION_WATCH,
    ACTION_LIST,
} ActionKind;

/* The console's reset button, among an action's buttons. */
enum { ACTION_RESET_BUTTON = 1 << PAD_BUTTON_COUNT };

typedef struct Action {
    guint field, line;
    ActionKind kind;
    guint player; /* From 0. */
    guint buttons;
    gboolean has_8_bit_names; /* Some were called 1, 2 or pause. */
    int values[2];
    char *text; /* A file or a variable; may be NULL for a shot or a list. */
} Action;

typedef struct Script {
    char *name;      /* For messages. */
    GArray *actions; /* Of Action, by field. */
} Script;

Script *script_new(const char *name);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)

gboolean script_add_text(Script *script, const char *text, GError **error);

/* Adds one command, without the field in front. `field` is not before any action already done. */
gboolean script_add_command(Script *script, guint field, const char *command, GError **error);

/* Carries out an action that concerns only `controls` or only `ports`; FALSE for any other. */
gboolean action_move_controls(const Action *action, Controls *controls);
gboolean action_change_ports(const Action *action, Ports *ports);

/* Applies the plugging of field 0, which happens before the console is switched on. Fails if the
 * script ever uses a pad that is not there. */
gboolean script_prepare_ports(const Script *script, Ports *ports, GError **error);

/* Append the lines that lead from one state to the other. */
void script_write_ports(GString *text, guint field, const Ports *before, const Ports *after);
void script_write_controls(GString *text, guint field, const Controls *before,
                           const Controls *after);

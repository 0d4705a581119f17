/* Carries out a script's actions. */
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "emulator/expression.h"
#include "emulator/session.h"

static char *evaluate(Session *session, LiveMemory *memory, const char *expression, GError **error)
{
    if (session->symbols)
        return expression_evaluate(session->symbols, memory, expression, error);
    fail(error, expression, "variables need the game's folder, not just its disc");
    return NULL;
}

/* A mistyped name should not wait for its field to be noticed. */
gboolean session_check_script(Session *session, GError **error)
{
    const Script *script = session->script;
    for (guint i = 0; i < script->actions->len; i++) {
        const Action *action = &g_array_index(script->actions, Action, i);
        if (action->kind != ACTION_PRINT && action->kind != ACTION_WATCH)
            continue;
        g_autofree char *value = evaluate(session, NULL, action->text, error);
        if (!value) {
            g_prefix_error(error, "%s:%u: ", script->name, action->line);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean show_variable(Session *session, const Action *action, GError **error)
{
    g_autofree char *value = evaluate(session, session->machine->memory, action->text, error);
    if (!value)
        return FALSE;
    session_print(session, "[%u] %s = %s\n", session->run->fields, action->text, value);
    if (action->kind == ACTION_WATCH) {
        Watch watch = { g_strdup(action->text), g_steal_pointer(&value) };
        g_array_append_val(session->watches, watch);
    }
    return TRUE;
}

void session_report_watches(Session *session)
{
    for (guint i = 0; i < session->watches->len; i++) {
        Watch *watch = &g_array_index(session->watches, Watch, i);
        g_autofree char *value =
            evaluate(session, session->machine->memory, watch->expression, NULL);
        if (value && !g_str_equal(value, watch->value)) {
            session_print(session, "[%u] %s = %s\n", session->run->fields, watch->expression,
                          value);
            g_free(watch->value);
            watch->value = g_steal_pointer(&value);
        }
    }
}

GArray *session_read_list(Session *session, guint8 *vram)
{
    guint32 address = session->listener.mailbox.list_address;
    MemoryId id;
    gsize offset;
    if (!memory_find(address, 1, &id, &offset)) { /* The program sends its lists by itself. */
        id = MEMORY_VDP1_VRAM;
        offset = 0;
    }
    live_memory_read(session->machine->memory, memories[id].address + offset, vram,
                     MIN(memories[id].size - offset, DN_VDP1_VRAM_SIZE));
    return vdp1_list_follow(vram);
}

static gboolean show_list(Session *session, const char *path, GError **error)
{
    g_autofree guint8 *vram = g_malloc0(DN_VDP1_VRAM_SIZE);
    g_autoptr(GArray) list = session_read_list(session, vram);
    g_autofree char *text = vdp1_list_text(list, vram);
    if (path)
        return file_write(path, text, strlen(text), error);
    session_print(session, "%s", text);
    return TRUE;
}

static gboolean do_action(Session *session, const Action *action, GError **error)
{
    switch (action->kind) {
    case ACTION_TRAY:
        g_string_append_printf(session->run->input, "%u tray %s\n", session->run->fields,
                               action->values[0] ? "open" : "close");
        netplay_set_tray(session->machine->netplay, action->values[0]);
        return TRUE;
    case ACTION_SHOT:
        return session_take_shot(session, action->text, error);
    case ACTION_PRINT:
    case ACTION_WATCH:
        return show_variable(session, action, error);
    case ACTION_LIST:
        return show_list(session, action->text, error);
    default:
        action_move_controls(action, &session->scripted);
        return TRUE;
    }
}

gboolean session_do_due_actions(Session *session, GError **error)
{
    const GArray *actions = session->script->actions;
    Ports ports = session->settings.ports;
    while (session->actions_done < actions->len) {
        const Action *action = &g_array_index(actions, Action, session->actions_done);
        if (action->field > session->run->fields)
            break;
        session->actions_done++;
        if (!action_change_ports(action, &ports) && !do_action(session, action, error))
            return FALSE;
    }
    return session_change_ports(session, &ports, error);
}

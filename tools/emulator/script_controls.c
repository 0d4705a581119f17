/* What a script's actions do to pads and ports, and the lines that would do the same. */
#include <string.h>

#include "base/error.h"
#include "emulator/script.h"

gboolean action_move_controls(const Action *action, Controls *controls)
{
    Pad *pad = &controls->pads[action->player];
    switch (action->kind) {
    case ACTION_HOLD:
        pad->buttons |= action->buttons & ~ACTION_RESET_BUTTON;
        controls->reset_button |= (action->buttons & ACTION_RESET_BUTTON) != 0;
        return TRUE;
    case ACTION_RELEASE:
        pad->buttons &= ~action->buttons;
        controls->reset_button &= (action->buttons & ACTION_RESET_BUTTON) == 0;
        return TRUE;
    case ACTION_STICK:
        memcpy(pad->stick, action->values, sizeof pad->stick);
        return TRUE;
    case ACTION_TRIGGERS:
        memcpy(pad->triggers, action->values, sizeof pad->triggers);
        return TRUE;
    default:
        return FALSE;
    }
}

/* The pad that was in the port moves to the multitap's first socket; the others are empty. */
static void add_multitap(Ports *ports, int port)
{
    if (port == 0 && !ports->multitap[0]) {
        memmove(ports->kinds + PADS_ON_MULTITAP, ports->kinds + 1,
                PADS_ON_MULTITAP * sizeof(PadKind));
        memset(ports->kinds + 1, 0, (PADS_ON_MULTITAP - 1) * sizeof(PadKind));
    }
    ports->multitap[port] = TRUE;
}

gboolean action_change_ports(const Action *action, Ports *ports)
{
    if (action->kind == ACTION_PLUG)
        ports->kinds[action->player] = action->values[0];
    else if (action->kind == ACTION_MULTITAP)
        add_multitap(ports, action->values[0]);
    return action->kind == ACTION_PLUG || action->kind == ACTION_MULTITAP;
}

static gboolean check_action(const Script *script, const Action *action, const Ports *ports,
                             GError **error)
{
    guint player = action->player + 1;
    PadKind kind = ports->kinds[action->player];
    if (action->has_8_bit_names && ports->console == CONSOLE_SATURN)
        return fail_at(error, script->name, action->line,
                       "a Saturn's pad has no button 1, 2 or pause; a length is written 'for 2'");
    if (player > ports_socket_count(ports))
        return fail_at(error, script->name, action->line,
                       "there is no socket for p%u; put '0 multitap %d' first", player,
                       ports->multitap[0] ? 2 : 1);
    if (action->kind == ACTION_HOLD && action->buttons != ACTION_RESET_BUTTON && kind == PAD_NONE)
        return fail_at(error, script->name, action->line,
                       "p%u has no pad; put '0 p%u plug pad' first", player, player);
    if ((action->kind == ACTION_STICK || action->kind == ACTION_TRIGGERS) && kind != PAD_3D)
        return fail_at(error, script->name, action->line,
                       "p%u has no 3D pad; put '0 p%u plug 3d' first", player, player);
    return TRUE;
}

gboolean script_prepare_ports(const Script *script, Ports *ports, GError **error)
{
    Ports later = *ports;
    for (guint i = 0; i < script->actions->len; i++) {
        const Action *action = &g_array_index(script->actions, Action, i);
        if (!check_action(script, action, &later, error))
            return FALSE;
        action_change_ports(action, &later);
        if (action->field == 0)
            *ports = later;
    }
    return TRUE;
}

static void start_line(GString *text, guint field, guint player, const char *command)
{
    g_string_append_printf(text, "%u ", field);
    if (player > 0)
        g_string_append_printf(text, "p%u ", player + 1);
    g_string_append(text, command);
}

void script_write_ports(GString *text, guint field, const Ports *before, const Ports *after)
{
    static const char *const commands[] = { "unplug\n", "plug pad\n", "plug 3d\n" };
    Ports ports = *before;
    for (int port = 0; port < 2; port++) {
        if (after->multitap[port] && !ports.multitap[port]) {
            g_string_append_printf(text, "%u multitap %d\n", field, port + 1);
            add_multitap(&ports, port);
        }
    }
    for (guint player = 0; player < PADS_MAX; player++)
        if (after->kinds[player] != ports.kinds[player])
            start_line(text, field, player, commands[after->kinds[player]]);
}

static void write_buttons(GString *text, guint field, guint player, const char *command,
                          guint buttons)
{
    if (!buttons)
        return;
    start_line(text, field, player, command);
    for (guint button = 0; button < PAD_BUTTON_COUNT; button++)
        if (buttons >> button & 1)
            g_string_append_printf(text, " %s", pad_button_names[button]);
    g_string_append_c(text, '\n');
}

static void write_axes(GString *text, guint field, guint player, const char *command,
                       const int before[2], const int after[2])
{
    if (before[0] == after[0] && before[1] == after[1])
        return;
    start_line(text, field, player, command);
    g_string_append_printf(text, " %d %d\n", after[0], after[1]);
}

void script_write_controls(GString *text, guint field, const Controls *before,
                           const Controls *after)
{
    for (guint player = 0; player < PADS_MAX; player++) {
        const Pad *old = &before->pads[player], *new = &after->pads[player];
        write_buttons(text, field, player, "release", old->buttons & ~new->buttons);
        write_buttons(text, field, player, "hold", new->buttons & ~old->buttons);
        write_axes(text, field, player, "stick", old->stick, new->stick);
        write_axes(text, field, player, "triggers", old->triggers, new->triggers);
    }
    if (before->reset_button != after->reset_button)
        start_line(text, field, 0, after->reset_button ? "hold reset\n" : "release reset\n");
}

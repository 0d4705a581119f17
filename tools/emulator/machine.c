#include "emulator/machine.h"

enum { START_PATIENCE_SECONDS = 60, MAX_FIELDS_BEHIND = 3 };

/* The sound card sets the pace where there is one, so our own clock must run a little faster. */
static const double PACE_MARGIN = 0.995;

double fields_per_second(const Settings *settings)
{
    if (settings->rom)
        return 59.923;
    return settings->pal ? 49.92 : 59.826;
}

static gboolean connect_to_process(Machine *machine)
{
    gint64 deadline = g_get_monotonic_time() + START_PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
    while (!netplay_is_called(machine->netplay))
        if (!process_is_running(machine->process) || g_get_monotonic_time() > deadline)
            return FALSE;
    return netplay_accept(machine->netplay);
}

Machine *machine_start(const Settings *settings, GError **error)
{
    g_autoptr(Machine) machine = g_new0(Machine, 1);
    machine->settings = *settings;
    machine->netplay = netplay_new(controls_size(&settings->ports), error);
    if (!machine->netplay)
        return NULL;
    machine->process = process_start(settings, netplay_port(machine->netplay), error);
    if (!machine->process ||
        !(connect_to_process(machine) || process_fail(machine->process, error)))
        return NULL;
    return g_steal_pointer(&machine);
}

gboolean machine_attach(Machine *machine, GBytes *state, GError **error)
{
    g_autoptr(GBytes) start = state ? g_bytes_ref(state) : machine_save_state(machine, error);
    if (!start)
        return FALSE;
    GError *cause = NULL;
    machine->memory = live_memory_open(machine->process->id, machine->netplay, start, &cause);
    if (cause)
        g_propagate_error(error, cause);
    else if (!machine->memory)
        process_fail(machine->process, error);
    return machine->memory != NULL;
}

static void keep_pace(Machine *machine)
{
    gint64 field = PACE_MARGIN * G_TIME_SPAN_SECOND / fields_per_second(&machine->settings);
    gint64 now = g_get_monotonic_time();
    if (machine->next_field_due > now)
        g_usleep(machine->next_field_due - now);
    machine->next_field_due = MAX(machine->next_field_due, now - MAX_FIELDS_BEHIND * field) + field;
}

gboolean machine_run_field(Machine *machine, const Controls *controls, Controls *keyboard,
                           GError **error)
{
    const Settings *settings = &machine->settings;
    g_autofree guint8 *input = g_malloc(controls_size(&settings->ports));
    controls_encode(controls, &settings->ports, input);
    if (!netplay_run_field(machine->netplay, input, !settings->window)) {
        process_stop(machine->process, FALSE);
        gboolean closed = settings->window && machine->process->status == 0;
        return closed ? FALSE : process_fail(machine->process, error);
    }
    machine->fields_run++;
    if (keyboard)
        *keyboard = controls_decode(&settings->ports, input);
    if (settings->window)
        keep_pace(machine);
    return TRUE;
}

GBytes *machine_save_state(Machine *machine, GError **error)
{
    GBytes *state = netplay_save_state(machine->netplay);
    if (!state)
        process_fail(machine->process, error);
    return state;
}

gboolean machine_load_state(Machine *machine, GBytes *state, GError **error)
{
    return netplay_load_state(machine->netplay, state) || process_fail(machine->process, error);
}

void machine_stop(Machine *machine)
{
    const Settings *settings = &machine->settings;
    process_stop(machine->process, !settings->capture && !settings->saves && !settings->window);
}

void machine_free(Machine *machine)
{
    if (machine->process)
        machine_stop(machine);
    g_clear_pointer(&machine->memory, live_memory_free);
    g_clear_pointer(&machine->process, process_free);
    g_clear_pointer(&machine->netplay, netplay_free);
    g_free(machine);
}

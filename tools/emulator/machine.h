/* An emulated console that runs only when it is told to, a field at a time. */
#pragma once

#include "emulator/live_memory.h"
#include "emulator/process.h"

typedef struct Machine {
    Settings settings; /* Its strings are the caller's. */
    Process *process;
    Netplay *netplay;
    LiveMemory *memory; /* After machine_attach. */
    guint fields_run;
    gint64 next_field_due;
} Machine;

/* The console is switched on, and has not run yet. */
Machine *machine_start(const Settings *settings, GError **error);

/* Makes `memory` usable. With a state, which other pads may have made, it goes on from there. */
gboolean machine_attach(Machine *machine, GBytes *state, GError **error);

/* Runs a field, at the console's pace if there is a window. `keyboard` may be NULL. Returns FALSE
 * without an error if the user closed the window. */
gboolean machine_run_field(Machine *machine, const Controls *controls, Controls *keyboard,
                           GError **error);

GBytes *machine_save_state(Machine *machine, GError **error);
gboolean machine_load_state(Machine *machine, GBytes *state, GError **error);

/* Ends Mednafen, leaving its saves and its movie whole. The movie lasts until machine_free. */
void machine_stop(Machine *machine);

void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

double fields_per_second(const Settings *settings);

/*
 * Emulators draw about twice as fast as a console is reported to. So that a level shows there what
 * it would on a console, a sample of its commands says by how much, and the governor is told that
 * VDP1 took so much longer.
 */
#pragma once

#include "format/vdp1.h"

#include <dn/fixed.h>

/* Of the commands sampled, as format/vdp1_costs.h counts. */
typedef struct DnPaceSample {
    int32_t emulated, console;
} DnPaceSample;

typedef struct DnPace {
    DnPaceSample samples[2]; /* One for each CPU. */
    DnFixed slowness;        /* A console's time over an emulator's; 0 until it is known. */
} DnPace;

/* From a work item. */
void dn_pace_sample(DnPace *pace, const DnCommand *commands, int count);

/* From the master, between frames: takes in the samples, and returns the slowness. */
DnFixed dn_pace_update(DnPace *pace);

/* base/pads.h: from a report in each field to a state in each simulation step. */
#pragma once

#include "base/pad_report.h"

/** Takes a report from the SMPC, and returns how many of its bytes matter. */
size_t dn_pads_receive(const uint8_t *report, size_t size);

/**
 * The first half of a step, which dn_pads_receive may not interrupt. False if the step would change
 * nothing, so that the rest can be left out.
 */
bool dn_pads_sample(void);

/** The second half: updates what dn_pad and dn_pad_live give. */
void dn_pads_advance(void);

/** Whether a player completed A+B+C+Start at this step. */
bool dn_pads_reset_chord(void);

/** Called in each step with the samples that the game is about to see, which it may replace. */
typedef void (*DnPadFilter)(DnPadSample samples[DN_PORT_COUNT]);

/** NULL for none. */
void dn_pads_set_filter(DnPadFilter filter);

/** The samples behind dn_pad. */
const DnPadSample *dn_pads_samples(void);

/** Makes these the game's pads at once, as if they had been so for a while. */
void dn_pads_force(const DnPadSample samples[DN_PORT_COUNT]);

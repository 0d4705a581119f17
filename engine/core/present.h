/* Takes finished lists through VDP1 to the screen, under interrupts. Master only. */
#pragma once

#include "gfx/list/list.h"

#include <dn/frame.h>

/* Starts VDP1, VDP2 and the interrupts. */
void dn_present_init(void);

/* The first line that the vertical blank leaves unerased in the buffer for frame `number`. */
int dn_present_first_dirty_line(uint32_t number);

/* Waits until no more than `frames` of those sent are still to be shown. */
void dn_present_wait_shown(uint32_t frames);

/*
 * Starts a list on its way, once VDP1 is done with the last, and returns. `stats` is the CPUs' part
 * of the record that is published when the frame shows; it is shown `rate` fields or more after the
 * one before.
 */
void dn_present_send(DnListExtent list, const DnFrameStats *stats, DnFrameRate rate);

/* Fields by which frames have been late, in all. */
uint32_t dn_present_late_fields(void);

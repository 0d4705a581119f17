/* dn/cycles.h: a stopwatch, for timing code. Games keep time by their steps instead. */
#pragma once

#include <stdint.h>

/** At 320 pixels, NTSC. PAL is 0.7% slower. */
#define DN_CYCLES_PER_SECOND 26874100
#define DN_MICROSECONDS(count) ((uint32_t)((count) * (uint64_t)DN_CYCLES_PER_SECOND / 1000000))
#define DN_MILLISECONDS(count) DN_MICROSECONDS((count) * (uint64_t)1000)

/**
 * The calling CPU's cycle count, in steps of 32; wraps after 160 s, so subtract unsigned. The two
 * CPUs count from different origins. Within a job, call it at least every 78 ms or lose time.
 */
uint32_t dn_cycles(void);

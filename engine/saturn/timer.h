/* saturn/timer.h: time, from each SH-2's free-running timer. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/** At 320 pixels, NTSC. PAL is 0.7% slower. */
#define DN_CYCLES_PER_SECOND 26874100
#define DN_MICROSECONDS(count) ((uint32_t)((count) * (uint64_t)DN_CYCLES_PER_SECOND / 1000000))
#define DN_MILLISECONDS(count) DN_MICROSECONDS((count) * (uint64_t)1000)

/** Starts the calling CPU's timer. Start-up does this on both. */
void dn_timer_init(void);

/**
 * The calling CPU's cycle count, in steps of 32; wraps after 160 s, so subtract unsigned. The two
 * CPUs count from different origins. Time is lost if over 78 ms pass between calls; the master's
 * field interrupt and dn_signal_wait make such calls.
 */
uint32_t dn_cycles(void);

/** Whether dn_cycles has reached `deadline`, which is less than 80 s away. */
static inline bool dn_cycles_reached(uint32_t deadline)
{
    return (int32_t)(dn_cycles() - deadline) >= 0;
}

void dn_delay(uint32_t cycles);

/** Raises the master's alarm interrupt once, `cycles` from now: at least 128, less than 78 ms. */
void dn_timer_set_alarm(uint32_t cycles);

/** Withdraws the alarm, raised or not. */
void dn_timer_clear_alarm(void);

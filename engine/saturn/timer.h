/* saturn/timer.h: time, from each SH-2's free-running timer. */
#pragma once

#include <dn/cycles.h>
#include <stdbool.h>

/** Starts the calling CPU's timer. Start-up does this on both. */
void dn_timer_init(void);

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

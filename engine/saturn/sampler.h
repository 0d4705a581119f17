/* saturn/sampler.h: the console's end of `dione run --profile`. Each CPU's watchdog, as an interval
 * timer, interrupts it, and the handler notes where it was in format/samples.h. */
#pragma once

#define DN_SAMPLER_VECTOR 0x4F /* Leads to dn_sampler_interrupt. */

/* Counter and control are written as one word, with a key in its high byte, and read as bytes. */
#define SH2_WATCHDOG 0xFFFFFE80
#define SH2_WATCHDOG_COUNT_KEY 0x5A00
#define SH2_WATCHDOG_CONTROL_KEY 0xA500
#define SH2_WATCHDOG_RUN_AT_256 0x3B /* Interval timer, enabled, at a 256th of the clock. */

#ifndef __ASSEMBLER__
/** Starts sampling the calling CPU if the host wants it; otherwise it does nothing. */
void dn_sampler_start(void);
#endif

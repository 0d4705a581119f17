/* saturn/clock.h: the system's clock, which the wide video modes need quicker. Master only. */
#pragma once

/*
 * Has the BIOS change to the clock of 352 pixels, a fifteenth quicker. That takes 0.1 s, resets the
 * SCU and the video and sound chips, stops the slave, and spoils low work RAM. Interrupts are set
 * up afresh.
 */
void dn_clock_quicken(void);

/* saturn/bios.h: giving the console back to its BIOS. Master only. */
#pragma once

#include <stdbool.h>

/** Stops interrupts and sound for good. Works in any machine state. */
void dn_machine_quiet(void);

/** Goes to the CD player. */
_Noreturn void dn_bios_exit_to_player(void);

/** The same, unless it is held off: then it returns, and happens when the hold ends. */
void dn_bios_request_exit(void);
void dn_bios_hold_exit(bool held);

/** Does what the BIOS does when the reset button is pressed. */
_Noreturn void dn_bios_reset(void);

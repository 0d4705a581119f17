/* saturn/bios.h: giving the console back to its BIOS. Master only. */
#pragma once

/** Stops interrupts and sound for good. Works in any machine state. */
void dn_machine_quiet(void);

/** Goes to the CD player. */
_Noreturn void dn_bios_exit_to_player(void);

/** Does what the BIOS does when the reset button is pressed. */
_Noreturn void dn_bios_reset(void);

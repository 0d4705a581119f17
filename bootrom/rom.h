/* Dione's free boot ROM: it loads a disc as a retail BIOS does, but asks for no boot code. */
#pragma once

#include <stdint.h>

/* start.S */
_Noreturn void rom_restart(void);
_Noreturn void rom_enter(uint32_t address);
_Noreturn void rom_halt(void);
void rom_ignore_interrupt(void);

_Noreturn void rom_boot(void);

/* Fills in the vector tables and the pointers of format/bios.h. */
void rom_install_services(void);

void rom_change_clock(uint32_t mode);

/* Leaves rubbish in memory and in the video and sound chips, as a console's start-up show does,
 * so that a program which counts on zeros fails here too. The screen stays black. */
void rom_leave_dirt(void);

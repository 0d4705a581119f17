/* The service that changes the system's clock. */
#include "format/bios.h"
#include "format/memory_map.h"
#include "rom.h"
#include "saturn/sh2.h"

#define SMPC_COMREG DN_REG8(0x2010001F)
#define SMPC_SF DN_REG8(0x20100063)
#define NMI_VECTOR DN_REG32(DN_BIOS_MASTER_VECTORS + 4 * 11)

enum { SF_BUSY = 1, COMMAND_CLOCK_352 = 0x0E, COMMAND_CLOCK_320 = 0x0F };

void rom_change_clock(uint32_t mode)
{
    uint32_t status = dn_interrupts_disable();
    uint32_t on_reset_button = NMI_VECTOR;
    NMI_VECTOR = (uintptr_t)rom_ignore_interrupt;
    while (SMPC_SF & SF_BUSY) {
    }
    SMPC_SF = SF_BUSY;
    SMPC_COMREG = mode == DN_BIOS_CLOCK_352 ? COMMAND_CLOCK_352 : COMMAND_CLOCK_320;
    __asm__ volatile("sleep"); /* The SMPC sends an NMI when it has done. */
    NMI_VECTOR = on_reset_button;
    DN_REG32(DN_BIOS_CLOCK) = mode;

    /* A console's low RAM goes unrefreshed meanwhile: programs must not count on it. */
    for (uint32_t address = DN_LOW_RAM_START; address < DN_LOW_RAM_END; address += 256)
        DN_REG32(address | DN_CACHE_THROUGH) = ~address;
    dn_interrupts_restore(status);
}

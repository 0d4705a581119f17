#include "backup.h"
#include "format/bios.h"
#include "rom.h"
#include "saturn/sh2.h"

enum {
    VECTOR_COUNT = 128,
    VECTOR_NMI = 11,
    FIRST_INTERRUPT_VECTOR = 64,
};

static void install_vectors(uint32_t table)
{
    for (int vector = 0; vector < VECTOR_COUNT; vector++) {
        bool is_fault = vector < FIRST_INTERRUPT_VECTOR;
        DN_REG32(table + 4 * vector) =
            is_fault ? (uintptr_t)rom_halt : (uintptr_t)rom_ignore_interrupt;
    }
}

void rom_install_services(void)
{
    install_vectors(DN_BIOS_MASTER_VECTORS);
    install_vectors(DN_BIOS_SLAVE_VECTORS);
    DN_REG32(DN_BIOS_MASTER_VECTORS + 4 * VECTOR_NMI) = (uintptr_t)rom_restart; /* Reset button. */
    DN_REG32(DN_BIOS_BACKUP_INIT) = (uintptr_t)dn_backup_init;
    DN_REG32(DN_BIOS_CHANGE_CLOCK) = (uintptr_t)rom_change_clock;
    DN_REG32(DN_BIOS_CLOCK) = 0;
    DN_REG32(DN_BIOS_SLAVE_ENTRY) = (uintptr_t)rom_halt;
    DN_REG32(DN_BIOS_EXIT_TO_PLAYER) = (uintptr_t)rom_restart;
}

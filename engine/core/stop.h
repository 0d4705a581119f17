/* core/stop.h: the ways in which a program ends: by crashing or by exiting. */
#pragma once

#include <stdint.h>

/** As start.S leaves them. r[15] points at the PC and SR that the exception stacked. */
typedef struct DnRegisters {
    uint32_t r[16];
    uint32_t pr;
} DnRegisters;

/** Guards the stacks, and has the master look after them and after a stopped slave each field. */
void dn_stop_init(void);

/** For start.S. */
_Noreturn void dn_crash_exception(uint32_t vector, const DnRegisters *registers);

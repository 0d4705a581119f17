#include "saturn/bios.h"

#include "format/bios.h"
#include "saturn/interrupt.h"
#include "saturn/scsp_registers.h"
#include "saturn/sh2.h"

enum { VECTOR_NMI = 11 };

void dn_machine_quiet(void)
{
    dn_interrupts_disable();
    dn_interrupt_stop();
    SCSP_MASTER = SCSP_MASTER_4_MBIT;
}

/* `service` holds the address of a function, which expects the BIOS's own surroundings. */
static _Noreturn void leave_through(uint32_t service)
{
    dn_machine_quiet();
    dn_cache_set_mode(DN_CACHE_4K);
    __asm__ volatile("ldc %0, vbr" : : "r"(DN_BIOS_MASTER_VECTORS));
    ((void (*)(void))DN_REG32(service))();
    for (;;)
        dn_signal_wait();
}

void dn_bios_exit_to_player(void)
{
    leave_through(DN_BIOS_EXIT_TO_PLAYER);
}

void dn_bios_reset(void)
{
    leave_through(DN_BIOS_MASTER_VECTORS + 4 * VECTOR_NMI);
}

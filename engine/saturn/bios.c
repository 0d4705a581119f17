#include "saturn/bios.h"

#include "format/bios.h"
#include "saturn/interrupt.h"
#include "saturn/scsp_registers.h"
#include "saturn/sh2.h"
#include "saturn/smpc.h"

enum { VECTOR_NMI = 11 };

static volatile bool exit_held, exit_wanted;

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
    /* Its code is about to be overwritten. */
    dn_smpc_stop_slave_at_exit();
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

void dn_bios_request_exit(void)
{
    exit_wanted = true;
    if (!exit_held)
        dn_bios_exit_to_player();
}

void dn_bios_hold_exit(bool held)
{
    exit_held = held;
    if (exit_wanted)
        dn_bios_request_exit();
}

void dn_bios_reset(void)
{
    leave_through(DN_BIOS_MASTER_VECTORS + 4 * VECTOR_NMI);
}

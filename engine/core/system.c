#include "core/system.h"

#include "base/lifetimes.h"
#include "base/pads.h"
#include "core/mailbox.h"
#include "core/slave.h"
#include "core/stop.h"
#include "saturn/bios.h"
#include "saturn/dma.h"
#include "saturn/drive.h"
#include "saturn/interrupt.h"
#include "saturn/sampler.h"
#include "saturn/sh2.h"
#include "saturn/smpc.h"
#include <dn/assert.h>
#include <dn/log.h>
#include <string.h>

/* From link.ld. */
extern char dn_bss_start[], dn_high_free[], dn_low_free[];

int main(void);

static size_t span(const void *start, uintptr_t end)
{
    return end - (uintptr_t)start;
}

/* Not inlined: no variable may be touched, or kept in a register, until it has returned. */
static __attribute__((noinline)) void clear_variables(void)
{
    void *low = (void *)DN_LOW_RAM_START;
    memset(dn_bss_start, 0, span(dn_bss_start, (uintptr_t)dn_high_free));
    memset(low, 0, span(low, (uintptr_t)dn_low_free));
    DN_BARRIER();
}

/* Where start.S sends the master. */
_Noreturn void dn_master_main(void)
{
    clear_variables();
    dn_sh2_init();
    dn_timer_init();
    dn_mailbox_init();
    dn_lifetimes_set_memory(DN_RAM_HIGH, dn_high_free, span(dn_high_free, DN_HIGH_ARENA_END));
    dn_lifetimes_set_memory(DN_RAM_LOW, dn_low_free, span(dn_low_free, DN_LOW_ARENA_END));
    dn_interrupt_init();
    dn_dma_init();
    dn_sampler_start();
    dn_interrupts_enable();

    /* A loader may have left the slave running code that the program has replaced. */
    dn_smpc_command(DN_SMPC_SLAVE_OFF);
    dn_stop_init();
    dn_exit(main());
}

static void leave_without_disc(void)
{
    dn_log("dione: the lid was opened; leaving for the CD player");
    dn_bios_request_exit();
}

DnResult dn_system_init(size_t frame_arena_size)
{
    static bool done;
    if (done)
        return DN_ERR_STATE;
    done = true;

    DnResult result = dn_lifetimes_reserve_frame(frame_arena_size);
    if (result == DN_OK)
        result = dn_slave_init();
    if (result == DN_OK)
        result = dn_smpc_command(DN_SMPC_RESET_ENABLE);
    if (result != DN_OK)
        return result;
    dn_smpc_poll_ports(dn_pads_receive);
    dn_drive_init(leave_without_disc);
    return DN_OK;
}

#include "saturn/clock.h"

#include "format/bios.h"
#include "saturn/dma.h"
#include "saturn/interrupt.h"
#include "saturn/sampler.h"
#include "saturn/sh2.h"
#include "saturn/timer.h"

void dn_clock_quicken(void)
{
    uint32_t status = dn_interrupts_disable();
    dn_interrupt_stop();
    /* The BIOS sleeps through the change, and its own handler must take the NMI that ends it. */
    uint32_t vectors;
    __asm__ volatile("stc vbr, %0" : "=r"(vectors));
    __asm__ volatile("ldc %0, vbr" : : "r"(DN_BIOS_MASTER_VECTORS));
    ((void (*)(uint32_t))DN_REG32(DN_BIOS_CHANGE_CLOCK))(DN_BIOS_CLOCK_352);
    dn_interrupts_disable();
    __asm__ volatile("ldc %0, vbr" : : "r"(vectors));

    dn_cache_purge();
    dn_sh2_init();
    dn_timer_init();
    dn_interrupt_init();
    dn_dma_init();
    dn_sampler_start();
    dn_interrupts_restore(status);
}

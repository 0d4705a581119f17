#include "saturn/interrupt.h"

#include "saturn/field.h"
#include "saturn/sh2.h"

#define SCU_DSP_CONTROL DN_REG32(0x25FE0080)
#define SCU_TIMER_MODE DN_REG32(0x25FE0098)
#define SCU_INTERRUPT_MASK DN_REG32(0x25FE00A0)
#define SCU_INTERRUPT_STATUS DN_REG32(0x25FE00A4)

#define SH2_IPRB DN_REG16(0xFFFFFE60)
#define SH2_VCRC DN_REG16(0xFFFFFE66)
#define SH2_ICR DN_REG16(0xFFFFFEE0)

#define LONGEST_FIELD DN_MILLISECONDS(21)

enum {
    MASK_ALL = 0xBFFF,
    ICR_VECTOR_FROM_SCU = 0x0001,
    IPRB_TIMER_LOWEST = 0x0100,
};

static DnInterruptHandler handlers[DN_INTERRUPT_COUNT];
static uint32_t mask = MASK_ALL; /* The register cannot be read. */

void dn_interrupt_set(DnInterrupt source, DnInterruptHandler handler)
{
    uint32_t status = dn_interrupts_disable();
    handlers[source] = handler;
    if (handler || source == DN_INTERRUPT_VBLANK_IN)
        mask &= ~(1U << source);
    else
        mask |= 1U << source;
    SCU_INTERRUPT_MASK = mask;
    dn_interrupts_restore(status);
}

void dn_interrupt_init(void)
{
    dn_interrupt_stop();
    SCU_TIMER_MODE = 0;
    SCU_DSP_CONTROL = 0;
    SCU_INTERRUPT_STATUS = 0;

    SH2_ICR |= ICR_VECTOR_FROM_SCU;
    SH2_VCRC = DN_ALARM_VECTOR;
    SH2_IPRB = IPRB_TIMER_LOWEST;
    dn_interrupt_set(DN_INTERRUPT_VBLANK_IN, NULL);
}

void dn_interrupt_stop(void)
{
    mask = MASK_ALL;
    SCU_INTERRUPT_MASK = MASK_ALL;
    dn_timer_clear_alarm();
}

void dn_interrupt_poll_vblank_in(void)
{
    SCU_INTERRUPT_STATUS = 0;
    uint32_t deadline = dn_cycles() + LONGEST_FIELD;
    while (!(SCU_INTERRUPT_STATUS & 1U << DN_INTERRUPT_VBLANK_IN) && !dn_cycles_reached(deadline)) {
    }
}

void dn_interrupt_dispatch(DnInterrupt source)
{
    if (source == DN_INTERRUPT_VBLANK_IN)
        dn_field_begin();
    dn_interrupt_count_depth(1);
    if (handlers[source])
        handlers[source]();
    dn_interrupt_count_depth(-1);
    /* The SCU masks everything when an interrupt is accepted. */
    SCU_INTERRUPT_MASK = mask;
}

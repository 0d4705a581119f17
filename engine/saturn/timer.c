#include "saturn/timer.h"

#include "saturn/sh2.h"

#define FRT_TIER DN_REG8(0xFFFFFE10)
#define FRT_FRC_HIGH DN_REG8(0xFFFFFE12)
#define FRT_FRC_LOW DN_REG8(0xFFFFFE13)
#define FRT_OCR_HIGH DN_REG8(0xFFFFFE14)
#define FRT_OCR_LOW DN_REG8(0xFFFFFE15)
#define FRT_TCR DN_REG8(0xFFFFFE16)
#define FRT_TOCR DN_REG8(0xFFFFFE17)

enum {
    TIER_NONE = 0x01,
    TIER_COMPARE_A = 0x09,
    TCR_CLOCK_32 = 0x01,
    TOCR_SELECT_A = 0xE0,
    CYCLES_PER_TICK = 32,
    FLAGS = SH2_FTCSR_CAPTURE | SH2_FTCSR_COMPARE_A | SH2_FTCSR_OVERFLOW,
};

/* The cycle count at each CPU's last overflow. */
static uint32_t lap_start[DN_CPU_COUNT];

/* A flag falls when it has been read as 1 and is then written as 0. */
static void clear_flags(uint8_t flags)
{
    (void)SH2_FTCSR;
    SH2_FTCSR = FLAGS & ~flags;
}

/* Reading the high byte latches the low one. */
static uint32_t read_ticks(void)
{
    uint32_t high = FRT_FRC_HIGH;
    return high << 8 | FRT_FRC_LOW;
}

void dn_timer_init(void)
{
    FRT_TIER = TIER_NONE;
    FRT_TCR = TCR_CLOCK_32;
    FRT_TOCR = TOCR_SELECT_A;
    clear_flags(FLAGS);
}

uint32_t dn_cycles(void)
{
    uint32_t status = dn_interrupts_disable();
    uint32_t *start = &lap_start[dn_cpu()];
    uint32_t ticks = read_ticks();
    if (DN_UNLIKELY(SH2_FTCSR & SH2_FTCSR_OVERFLOW)) {
        clear_flags(SH2_FTCSR_OVERFLOW);
        *start += 0x10000 * CYCLES_PER_TICK;
        ticks = read_ticks();
    }
    uint32_t cycles = *start + ticks * CYCLES_PER_TICK;
    dn_interrupts_restore(status);
    return cycles;
}

void dn_delay(uint32_t cycles)
{
    uint32_t deadline = dn_cycles() + cycles;
    while (!dn_cycles_reached(deadline)) {
    }
}

void dn_timer_set_alarm(uint32_t cycles)
{
    uint32_t status = dn_interrupts_disable();
    uint32_t when = read_ticks() + cycles / CYCLES_PER_TICK;
    FRT_OCR_HIGH = (uint8_t)(when >> 8);
    FRT_OCR_LOW = (uint8_t)when;
    clear_flags(SH2_FTCSR_COMPARE_A);
    FRT_TIER = TIER_COMPARE_A;
    dn_interrupts_restore(status);
}

void dn_timer_clear_alarm(void)
{
    FRT_TIER = TIER_NONE;
}

#include "saturn/sh2.h"

#include <dn/assert.h>
#include <dn/fixed.h>

#define SH2_IPRB DN_REG16(0xFFFFFE60)
#define SH2_WTCSR DN_REG16(0xFFFFFE80)
#define SH2_IPRA DN_REG16(0xFFFFFEE2)
#define SH2_DMAOR DN_REG32(0xFFFFFFB0)

enum {
    CCR_ENABLE = 0x01,
    CCR_PURGE = 0x10,
    WTCSR_STOPPED = 0xA518, /* The key, and the bits that are always set. */
    /* Beyond this, emptying the whole cache costs less than visiting each line. */
    PURGE_RANGE_MAX = 4096,
};

volatile int dn_interrupt_depth;

void dn_sh2_init(void)
{
    SH2_DMAOR = 0;
    SH2_WTCSR = WTCSR_STOPPED;
    SH2_DVCR = 0;
    SH2_IPRA = 0;
    SH2_IPRB = 0;
}

void dn_cache_set_mode(DnCacheMode mode)
{
    uint32_t status = dn_interrupts_disable();
    /* The mode may change only while the cache is off. */
    SH2_CCR = SH2_CCR & ~CCR_ENABLE;
    SH2_CCR = (mode & ~CCR_ENABLE) | CCR_PURGE;
    SH2_CCR = mode;
    dn_interrupts_restore(status);
}

void dn_cache_purge(void)
{
    dn_cache_set_mode(SH2_CCR);
}

void dn_cache_purge_range(const void *start, size_t size)
{
    if (size > PURGE_RANGE_MAX) {
        dn_cache_purge();
        return;
    }
    uintptr_t end = (uintptr_t)start + size;
    for (uintptr_t line = (uintptr_t)start & -DN_CACHE_LINE; line < end; line += DN_CACHE_LINE)
        dn_cache_purge_line((const void *)line);
}

int32_t dn_divide_wide(int64_t dividend, int32_t divisor)
{
    DN_RULE("divider-in-interrupt", dn_cpu() == DN_CPU_SLAVE || dn_interrupt_depth == 0,
            "a handler or field task divided, which spoils the division that it interrupted");
    dn_divu_start((int32_t)(dividend >> 32), (uint32_t)dividend, divisor);
    return dn_divu_quotient();
}

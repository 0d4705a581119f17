/* saturn/sh2.h: the calling CPU's own cache, interrupt mask, divider and signal flag. */
#pragma once

#include "saturn/bus.h"
#include "saturn/timer.h"
#include <dn/job.h>
#include <stddef.h>

#define SH2_FTCSR DN_REG8(0xFFFFFE11)
#define SH2_CCR DN_REG8(0xFFFFFE92)
#define SH2_DVSR DN_REG32(0xFFFFFF00)
#define SH2_DVDNT DN_REG32(0xFFFFFF04)
#define SH2_DVCR DN_REG32(0xFFFFFF08)
#define SH2_DVDNTH DN_REG32(0xFFFFFF10)
#define SH2_DVDNTL DN_REG32(0xFFFFFF14)
#define SH2_BCR1 DN_REG32(0xFFFFFFE0)
#define SH2_SIGNAL_SLAVE DN_REG16(0x21000000)
#define SH2_SIGNAL_MASTER DN_REG16(0x21800000)

enum {
    SH2_FTCSR_CAPTURE = 0x80,
    SH2_FTCSR_COMPARE_A = 0x08,
    SH2_FTCSR_OVERFLOW = 0x02,
    SH2_BCR1_SLAVE = 0x8000,
    SH2_SR_MASK_ALL = 0xF0,
    SH2_PURGE_AREA = 0x40000000,
};

typedef enum DnCpu { DN_CPU_MASTER, DN_CPU_SLAVE, DN_CPU_COUNT } DnCpu;

DN_INLINE DnCpu dn_cpu(void)
{
    return SH2_BCR1 & SH2_BCR1_SLAVE ? DN_CPU_SLAVE : DN_CPU_MASTER;
}

/** Stops the on-chip devices that a loader may have left running. Start-up does this on both. */
void dn_sh2_init(void);

/* ---- Interrupt mask ---- */

DN_INLINE uint32_t dn_sh2_status(void)
{
    uint32_t status;
    __asm__ volatile("stc sr, %0" : "=r"(status));
    return status;
}

DN_INLINE void dn_interrupts_restore(uint32_t status)
{
    __asm__ volatile("ldc %0, sr" : : "r"(status) : "t", "memory");
}

DN_INLINE bool dn_interrupts_masked(void)
{
    return dn_sh2_status() & SH2_SR_MASK_ALL;
}

DN_INLINE void dn_interrupts_enable(void)
{
    dn_interrupts_restore(0);
}

/** Masks interrupts and returns what dn_interrupts_restore needs. Nests. */
DN_INLINE uint32_t dn_interrupts_disable(void)
{
    uint32_t status = dn_sh2_status();
    dn_interrupts_restore(status | SH2_SR_MASK_ALL);
    return status;
}

/** Brackets an interrupt on the master, so that debug builds can keep the divider out of it. */
DN_INLINE void dn_interrupt_count_depth(int change)
{
    extern volatile int dn_interrupt_depth;
    if (DN_DEBUG)
        dn_interrupt_depth += change;
}

/* ---- Cache: 4 KiB, write-through, blind to the other CPU and to DMA ---- */

#define DN_CACHE_LINE 16
#define DN_CACHE_RAM ((void *)0xC0000000)
#define DN_CACHE_RAM_SIZE 2048

typedef enum DnCacheMode {
    DN_CACHE_4K = 0x01,     /* Four ways. */
    DN_CACHE_2K_RAM = 0x09, /* Two ways, and DN_CACHE_RAM, private to this CPU and off the bus. */
} DnCacheMode;

/** Also empties the cache. DN_CACHE_RAM loses its contents in DN_CACHE_4K. */
void dn_cache_set_mode(DnCacheMode mode);

/** Empties the cache. Keeps the mode and DN_CACHE_RAM. */
void dn_cache_purge(void);

DN_INLINE void dn_cache_purge_line(const void *address)
{
    DN_BARRIER();
    DN_REG32(((uintptr_t)address & 0x1FFFFFF0) | SH2_PURGE_AREA) = 0;
    DN_BARRIER();
}

/** Forgets the lines that hold any of these bytes. */
void dn_cache_purge_range(const void *start, size_t size);

/* ---- Divider: signed, 39 cycles alongside other work. Not in handlers or field tasks. ---- */

/** Starts (high:low) / divisor. Overflow saturates. */
DN_INLINE void dn_divu_start(int32_t high, uint32_t low, int32_t divisor)
{
    /* One base register reaches all three. */
    __asm__ volatile("mov.l %3, @%0\n\t"
                     "mov.l %1, @(16, %0)\n\t"
                     "mov.l %2, @(20, %0)"
                     :
                     : "r"(&SH2_DVSR), "r"(high), "r"(low), "r"(divisor));
}

/** Stalls until the quotient is ready. Read it before starting the next division. */
DN_INLINE int32_t dn_divu_quotient(void)
{
    int32_t quotient;
    __asm__ volatile("mov.l @(20, %1), %0" : "=r"(quotient) : "r"(&SH2_DVSR));
    return quotient;
}

/* ---- Signals: one flag on each CPU, polled without the bus ---- */

/** Raises `cpu`'s flag. Jobs use it too, so a signal only means "look again". */
DN_INLINE void dn_signal_send(DnCpu cpu)
{
    DN_BARRIER();
    if (cpu == DN_CPU_SLAVE)
        SH2_SIGNAL_SLAVE = 0xFFFF;
    else
        SH2_SIGNAL_MASTER = 0xFFFF;
}

/** Lowers this CPU's flag and says whether it was up. */
DN_INLINE bool dn_signal_take(void)
{
    if (!(SH2_FTCSR & SH2_FTCSR_CAPTURE))
        return false;
    /* Writing 1 leaves a flag alone. */
    SH2_FTCSR = SH2_FTCSR_COMPARE_A | SH2_FTCSR_OVERFLOW;
    DN_BARRIER();
    return true;
}

/** Waits for the flag and lowers it. */
DN_INLINE void dn_signal_wait(void)
{
    while (!dn_signal_take()) {
        if (SH2_FTCSR & SH2_FTCSR_OVERFLOW)
            dn_cycles();
    }
}

/* ---- Locks between the CPUs ---- */

/** Sets the byte and says whether it was clear, in one bus cycle. Store 0 uncached to unlock. */
DN_INLINE bool dn_try_lock(volatile uint8_t *lock)
{
    uint32_t taken;
    __asm__ volatile("tas.b @%1\n\tmovt %0" : "=r"(taken) : "r"(dn_uncached(lock)) : "t", "memory");
    return taken;
}

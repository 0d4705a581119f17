/* dn/compiler.h: attributes that say where code and data go. */
#pragma once

#ifndef DN_DEBUG
#define DN_DEBUG 0
#endif

#define DN_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define DN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define DN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define DN_INLINE static inline __attribute__((always_inline))
#define DN_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define DN_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))

/** Keeps the compiler from moving memory accesses across this point. */
#define DN_BARRIER() __asm__ volatile("" ::: "memory")

#ifdef __sh__
/**
 * Places a function beside the others of its `group` (a bare word), on a cache line. Code that
 * runs together then cannot evict itself while it is smaller than the cache.
 */
#define DN_HOT(group) __attribute__((section(".hot." #group), aligned(16), noinline))
/** Puts a variable in low work RAM: slower, out of DMA's reach, zero at start, no initialiser. */
#define DN_LOW_RAM __attribute__((section(".bss.dn.low")))
#else
#define DN_HOT(group)
#define DN_LOW_RAM
#endif

/*
 * saturn/dma.h: the SCU's DMA. Master only. It moves data between high work RAM and VDP1, VDP2
 * or the SCSP, and cannot touch low work RAM or read VDP2. Addresses, cached or not, and sizes are
 * multiples of 4. Both CPUs stall while it uses work RAM. Debug builds check every rule.
 */
#pragma once

#include "saturn/bus.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Level 2 is left out: only two may run at once, and it may not start during level 1. */
typedef enum DnDmaLevel {
    DN_DMA_0, /* Up to 1 MiB directly. The renderer's. */
    DN_DMA_1, /* Up to 4 KiB directly. dn_dma_copy's. */
    DN_DMA_LEVEL_COUNT,
} DnDmaLevel;

/** One transfer of a table: up to 1 MiB at either level. Fill it with dn_dma_entry. */
typedef struct DnDmaEntry {
    uint32_t size;
    uint32_t destination;
    uint32_t source;
} DnDmaEntry;

static inline DnDmaEntry dn_dma_entry(volatile void *destination, const void *source, size_t size)
{
    return (DnDmaEntry){ size, dn_bus_address(destination), dn_bus_address(source) };
}

/** Starts a transfer on an idle level. A size of 0 does nothing. Allowed in handlers. */
void dn_dma_start(DnDmaLevel level, volatile void *destination, const void *source, size_t size);

/**
 * Starts `count` transfers from high work RAM to the video and sound chips, none of size 0, and
 * marks the last entry as such. The table is in high work RAM, aligned to its size rounded up to a
 * power of two, at least 32. Allowed in handlers.
 */
void dn_dma_start_table(DnDmaLevel level, DnDmaEntry *table, size_t count);

/** Needs interrupts on, so not in handlers. */
void dn_dma_wait(DnDmaLevel level);

/** `handler` runs in the interrupt that ends each transfer of `level`; NULL for none. */
void dn_dma_on_end(DnDmaLevel level, void (*handler)(void));

/**
 * Copies any even size, between even addresses, from either work RAM to a video or sound chip, and
 * waits: by DMA where that is allowed, else by 16-bit stores. Safe in handlers and field tasks.
 */
void dn_dma_copy(volatile void *destination, const void *source, size_t size);

/** Start-up does this. */
void dn_dma_init(void);

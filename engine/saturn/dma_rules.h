/* saturn/dma_rules.h: what the SCU's DMA cannot do. Debug builds stop with the rule's name. */
#pragma once

#include "saturn/dma.h"

#define DN_DMA_LARGE_MAX 0x100000
#define DN_DMA_SMALL_MAX 0x1000

void dn_dma_check_direct(DnDmaLevel level, DnDmaEntry transfer);

/** `address` is where the bus finds `table`. */
void dn_dma_check_table(uint32_t address, const DnDmaEntry *table, size_t count);

/** Set in the source of a table's last entry. */
#define DN_DMA_LAST_ENTRY 0x80000000U

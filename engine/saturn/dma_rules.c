#include "saturn/dma_rules.h"

#include <dn/assert.h>

#define CHECK(name, holds)                                                                         \
    DN_RULE(name, holds, "%u bytes from %08X to %08X", transfer.size, transfer.source,             \
            transfer.destination)

static void check_transfer(DnDmaEntry transfer, uint32_t size_limit)
{
    uint32_t last_source = transfer.source + transfer.size - 1;
    uint32_t last_destination = transfer.destination + transfer.size - 1;
    DnBus from = dn_bus_of(transfer.source), to = dn_bus_of(transfer.destination);

    /* The hardware takes a size of 0 as the largest. */
    CHECK("dma-size", transfer.size > 0 && transfer.size <= size_limit);
    CHECK("dma-alignment", (transfer.source | transfer.destination | transfer.size) % 4 == 0);
    CHECK("dma-low-ram", from != DN_BUS_LOW_RAM && to != DN_BUS_LOW_RAM);
    CHECK("dma-range", from != DN_BUS_NONE && from == dn_bus_of(last_source) && to != DN_BUS_NONE &&
                           to == dn_bus_of(last_destination));
    CHECK("dma-same-bus", from != to);
    CHECK("dma-write-a-bus", to != DN_BUS_A);
    CHECK("dma-read-vdp2", from != DN_BUS_B || last_source < DN_VDP2_START);
    CHECK("dma-vdp1-registers",
          last_destination < DN_VDP1_REGISTERS_START || transfer.destination >= DN_VDP2_START);
    /* Neither CPU could touch either bus meanwhile, and the slave cannot be told so. */
    CHECK("dma-a-to-b-bus", from != DN_BUS_A || to != DN_BUS_B);
}

void dn_dma_check_direct(DnDmaLevel level, DnDmaEntry transfer)
{
    check_transfer(transfer, level == DN_DMA_0 ? DN_DMA_LARGE_MAX : DN_DMA_SMALL_MAX);
}

void dn_dma_check_table(uint32_t address, const DnDmaEntry *table, size_t count)
{
    uint32_t alignment = 32;
    while (alignment < count * sizeof *table)
        alignment *= 2;
    DN_RULE("dma-table-place", dn_bus_of(address) == DN_BUS_HIGH_RAM, "the table is at %08X",
            address);
    DN_RULE("dma-table-alignment", address % alignment == 0, "%08X is not a multiple of %u",
            address, alignment);

    for (size_t i = 0; i < count; i++) {
        DnDmaEntry transfer = table[i];
        DN_RULE("dma-table-end", i == count - 1 || !(transfer.source & DN_DMA_LAST_ENTRY),
                "entry %zu of %zu is marked as the last", i, count);
        transfer.source &= ~DN_DMA_LAST_ENTRY;
        check_transfer(transfer, DN_DMA_LARGE_MAX);
        CHECK("dma-table-direction", dn_bus_of(transfer.destination) == DN_BUS_B);
    }
}

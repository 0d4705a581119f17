#include "saturn/dma.h"

#include "saturn/dma_rules.h"
#include "saturn/field.h"
#include "saturn/interrupt.h"
#include "saturn/sh2.h"
#include "saturn/vdp1.h"
#include <dn/assert.h>

typedef struct Registers {
    uint32_t read, write, count, add, enable, mode, unused[2];
} Registers;

#define SCU_DMA ((volatile Registers *)0x25FE0000)

enum {
    HARDWARE_LEVELS = 3,
    ADD_TO_B_BUS = 0x101, /* Read +4; write +2, twice for each longword. */
    ADD_TO_RAM = 0x102,   /* Read +4; write +4. */
    MODE_START_BY_REGISTER = 7,
    MODE_TABLE = 1 << 24,
    ENABLE_AND_GO = 0x101,
    /* Below this, the interrupt costs more than the stores. */
    COPY_BY_DMA_MIN = 128,
};

static volatile bool busy[DN_DMA_LEVEL_COUNT];
static void (*end_handlers[DN_DMA_LEVEL_COUNT])(void);

static void end(DnDmaLevel level)
{
    busy[level] = false;
    if (end_handlers[level])
        end_handlers[level]();
}

static void end_level_0(void)
{
    end(DN_DMA_0);
}

static void end_level_1(void)
{
    end(DN_DMA_1);
}

void dn_dma_init(void)
{
    for (int level = 0; level < HARDWARE_LEVELS; level++)
        SCU_DMA[level].enable = 0;
    dn_interrupt_set(DN_INTERRUPT_DMA_0_END, end_level_0);
    dn_interrupt_set(DN_INTERRUPT_DMA_1_END, end_level_1);
}

static void launch(DnDmaLevel level, DnDmaEntry transfer, uint32_t add, uint32_t mode)
{
    DN_RULE("dma-master", dn_cpu() == DN_CPU_MASTER, "the slave started a transfer");
    DN_RULE("dma-busy", !busy[level], "level %d was started while it was running", level);
    /* First, since the end interrupt may come at once. */
    busy[level] = true;
    DN_BARRIER();

    volatile Registers *registers = &SCU_DMA[level];
    registers->read = transfer.source;
    registers->write = transfer.destination;
    registers->count = transfer.size;
    registers->add = add;
    registers->mode = mode | MODE_START_BY_REGISTER;
    registers->enable = ENABLE_AND_GO;
}

void dn_dma_start(DnDmaLevel level, volatile void *destination, const void *source, size_t size)
{
    if (size == 0)
        return;
    DnDmaEntry transfer = dn_dma_entry(destination, source, size);
    if (DN_DEBUG)
        dn_dma_check_direct(level, transfer);
    /* Level 0 carries the list itself. */
    if (DN_DEBUG && level != DN_DMA_0)
        dn_vdp1_check_write(destination, size);
    launch(level, transfer, transfer.destination < DN_HIGH_RAM_START ? ADD_TO_B_BUS : ADD_TO_RAM,
           0);
}

void dn_dma_start_table(DnDmaLevel level, DnDmaEntry *table, size_t count)
{
    if (count == 0)
        return;
    if (DN_DEBUG)
        dn_dma_check_table(dn_bus_address(table), table, count);
    table[count - 1].source |= DN_DMA_LAST_ENTRY;
    launch(level, (DnDmaEntry){ .destination = dn_bus_address(table) }, ADD_TO_B_BUS, MODE_TABLE);
}

void dn_dma_wait(DnDmaLevel level)
{
    DN_RULE("dma-wait-masked", !busy[level] || !dn_interrupts_masked(),
            "the end of level %d cannot be seen while interrupts are masked", level);
    while (busy[level]) {
    }
    DN_BARRIER();
}

void dn_dma_on_end(DnDmaLevel level, void (*handler)(void))
{
    end_handlers[level] = handler;
}

/* The slave's interrupts are always masked, so it never qualifies. */
static bool suits_dma(DnDmaEntry transfer)
{
    return transfer.size >= COPY_BY_DMA_MIN && (transfer.source | transfer.destination) % 4 == 0 &&
           dn_bus_of(transfer.source) == DN_BUS_HIGH_RAM && !dn_interrupts_masked();
}

void dn_dma_copy(volatile void *destination, const void *source, size_t size)
{
    DN_RULE("dma-copy-odd", ((uintptr_t)destination | (uintptr_t)source | size) % 2 == 0,
            "%zu bytes from %p to %p", size, source, destination);
    if (DN_DEBUG)
        dn_vdp1_check_write(destination, size);
    volatile uint16_t *to = dn_uncached(destination);
    const uint16_t *from = source;

    while (suits_dma(dn_dma_entry(to, from, size))) {
        size_t piece = size < DN_DMA_SMALL_MAX ? size & ~3U : DN_DMA_SMALL_MAX;
        dn_field_tasks_lock();
        dn_dma_wait(DN_DMA_1);
        dn_dma_start(DN_DMA_1, to, from, piece);
        dn_dma_wait(DN_DMA_1);
        dn_field_tasks_unlock();
        to += piece / 2;
        from += piece / 2;
        size -= piece;
    }
    for (size_t words = size / 2; words; words--)
        *to++ = *from++;
}

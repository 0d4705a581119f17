/* saturn/bus.h: reaching registers, and telling which bus an address is on. */
#pragma once

#include "format/memory_map.h"
#include <stdint.h>

#define DN_REG8(address) (*(volatile uint8_t *)(address))
#define DN_REG16(address) (*(volatile uint16_t *)(address))
#define DN_REG32(address) (*(volatile uint32_t *)(address))

typedef enum DnBus {
    DN_BUS_NONE, /* The ROM, the SMPC, the SCU itself, or memory inside the CPU. */
    DN_BUS_LOW_RAM,
    DN_BUS_HIGH_RAM,
    DN_BUS_A, /* The cartridge and the CD block. */
    DN_BUS_B, /* The SCSP, VDP1 and VDP2. */
} DnBus;

enum {
    DN_A_BUS_START = 0x02000000,
    DN_A_BUS_END = 0x05900000,
    DN_B_BUS_START = 0x05A00000,
    DN_VDP1_REGISTERS_START = 0x05D00000,
    DN_VDP2_START = 0x05E00000,
    DN_B_BUS_END = 0x05FC0000,
    DN_CACHE_THROUGH = 0x20000000,
};

/** The address as the bus sees it, whether `pointer` is cached or not. */
static inline uint32_t dn_bus_address(const volatile void *pointer)
{
    return (uint32_t)(uintptr_t)pointer & ~(uint32_t)DN_CACHE_THROUGH;
}

static inline DnBus dn_bus_of(uint32_t address)
{
    if (address >= DN_HIGH_RAM_START && address < DN_HIGH_RAM_END)
        return DN_BUS_HIGH_RAM;
    if (address >= DN_B_BUS_START && address < DN_B_BUS_END)
        return DN_BUS_B;
    if (address >= DN_LOW_RAM_START && address < DN_LOW_RAM_END)
        return DN_BUS_LOW_RAM;
    return address >= DN_A_BUS_START && address < DN_A_BUS_END ? DN_BUS_A : DN_BUS_NONE;
}

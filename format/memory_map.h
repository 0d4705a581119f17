/* format/memory_map.h: who has which work RAM. Plain defines, so that assembly can use it too. */
#pragma once

#define DN_LOW_RAM_START 0x00200000
#define DN_LOW_RAM_END 0x00300000
#define DN_HIGH_RAM_START 0x06000000
#define DN_HIGH_RAM_END 0x06100000

/* The BIOS's vectors, service pointers and stacks come first, then format/mailbox.h. */

/* Code, data and zeroed data. The arenas have the rest, from the symbol dn_high_free up. */
#define DN_PROGRAM_ADDRESS 0x06004000

#define DN_MASTER_STACK_BOTTOM 0x060F8000
#define DN_MASTER_STACK_TOP 0x060FE000
#define DN_SLAVE_STACK_BOTTOM DN_MASTER_STACK_TOP
#define DN_SLAVE_STACK_TOP DN_HIGH_RAM_END

/* In low RAM the arenas have everything from the symbol dn_low_free up. */
#define DN_HIGH_ARENA_END DN_MASTER_STACK_BOTTOM
#define DN_LOW_ARENA_END DN_LOW_RAM_END

/* A CPU exception moves to the stack that the BIOS has finished with. */
#define DN_MASTER_CRASH_STACK_TOP 0x06002000
#define DN_SLAVE_CRASH_STACK_TOP 0x06001800

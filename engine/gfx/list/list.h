/*
 * The frame's command list. It is built in work RAM as an image of the start of VDP1's memory:
 * commands rise from the bottom, Gouraud tables fall from the top, and both CPUs take from it.
 * Commands are never moved; their links give the order.
 */
#pragma once

#include "gfx/view.h"

#include <stddef.h>

extern char *dn_list_image;

/* The VDP1 address, for `link` or `gouraud`, of a command or table in the list. */
DN_INLINE uint32_t dn_list_address(const void *entry)
{
    return (uint32_t)((const char *)entry - dn_list_image) / DN_VDP1_ADDRESS_UNIT;
}

DN_INLINE DnCommand *dn_list_command(uint32_t address)
{
    return (DnCommand *)(dn_list_image + address * DN_VDP1_ADDRESS_UNIT);
}

/* A command as longwords. Each store holds the shared bus, so write only those that VDP1 reads. */
typedef struct DnCommandWords {
    uint32_t control_link;
    uint32_t mode_colour;
    uint32_t texture_size; /* Not read without a texture. */
    uint32_t corners[4];
    uint16_t gouraud; /* Not read without DN_MODE_GOURAUD. */
    uint16_t unused;
} DnCommandWords;

/* Consecutive commands and consecutive tables, not cleared. */
typedef struct DnRoom {
    DnCommandWords *commands;
    DnGouraud *tables;
} DnRoom;

/*
 * Takes room from either CPU, for about 60 cycles. If it does not fit, returns false and counts
 * `commands` as dropped; all later requests then fail too, so that nothing far fills the gap.
 */
bool dn_list_take(int commands, int tables, DnRoom *room);

/* Counts quads that were left out for another reason. Either CPU. */
void dn_list_drop(int quads);

/* Whether a request has failed in this frame. */
bool dn_list_is_full(void);

/* Draws `more` after `chain`. */
void dn_chain_append(DnChain *chain, DnChain more);

/* `count` consecutive commands, at least one, that VDP1 is to take in turn. */
DN_INLINE DnChain dn_chain_of(const void *commands, int count)
{
    return (DnChain){ dn_list_address(commands),
                      dn_list_address((const DnCommand *)commands + count - 1) };
}

/* ---- For the frame loop; master only ---- */

/* The parts of the image that are in use, in bytes from its start. */
typedef struct DnListExtent {
    uint32_t commands_end, tables_start, size;
    uint32_t dropped; /* Quads. */
} DnListExtent;

/* Takes an image of `size` bytes from the scene arena. False if it does not fit. */
bool dn_list_allocate(uint32_t size);

/* Empties the list, but for `reserved` commands at its start. */
void dn_list_reset(int reserved);

/* Waits until the previous frame has left the image. Call before writing to it. */
void dn_list_wait_writable(void);

DnListExtent dn_list_extent(void);

/* How many more quads are sure to fit. */
int dn_list_room(void);

/* Whether half the list is taken. Either CPU. */
bool dn_list_is_half_full(void);

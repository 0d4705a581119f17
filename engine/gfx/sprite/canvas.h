/* A canvas is a stretch of a layer's list that grows in the middle: before its last command. */
#pragma once

#include "gfx/list/compose.h"

#include <dn/sprite.h>

struct DnCanvas {
    int32_t x, y; /* To add to the world's pixels, for those of the screen's layers. */
    int32_t left, top, right, bottom; /* What shows, in VDP1's pixels; the last two are outside. */
    uint32_t mode_colour;             /* Bits that each palette sprite takes. */
    uint32_t jump;                    /* The control_link of whichever command is the newest. */
    DnCommandWords *newest;
    DnCommandWords *room, *room_end; /* Taken from the list, and not yet used. */
    int32_t batch;                   /* How many were taken last. */
    DnFrame *frame;
    uint32_t halved; /* DN_FLIP_X and DN_FLIP_Y, for axes on which VDP1 has half the pixels. */
};

/* A pixel of the screen's layers as one of VDP1's. `axis` is DN_FLIP_X or DN_FLIP_Y. */
DN_INLINE int32_t dn_canvas_pixel(const DnCanvas *canvas, int32_t pixel, uint32_t axis)
{
    return canvas->halved & axis ? pixel >> 1 : pixel;
}

/* False if the list is full. */
bool dn_canvas_take_room(DnCanvas *canvas);

/* Makes `command`, which is the first of the canvas's room, its newest. */
DN_INLINE void dn_canvas_link(DnCanvas *canvas, DnCommandWords *command, uint32_t control)
{
    ((DnCommand *)canvas->newest)->link = (uint16_t)dn_list_address(command);
    canvas->room = command + 1;
    canvas->newest = command;
    command->control_link = control << 16 | canvas->jump;
    dn_layer_quads++;
}

/* Adds a command, for the caller to fill in from `mode_colour` on. NULL if the list is full. */
DN_INLINE DnCommandWords *dn_canvas_add(DnCanvas *canvas, uint32_t control)
{
    if (DN_UNLIKELY(canvas->room == canvas->room_end) && !dn_canvas_take_room(canvas))
        return NULL;
    DnCommandWords *command = canvas->room;
    dn_canvas_link(canvas, command, control);
    return command;
}

/* Whether VDP2's second priority for sprites is free to make them translucent. */
bool dn_sprites_can_blend(void);

/* A style's scale with its defaults filled in, and negative where it flips. */
DnVec2 dn_style_scale(const DnSpriteStyle *style);

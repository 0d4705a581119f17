/* The colours in which a style shows a sprite. */
#pragma once

#include "format/sprite.h"
#include "gfx/sprite/canvas.h"

DN_INLINE uint32_t dn_sprite_plain_paint(const DnCanvas *canvas, const DnSprite *sprite)
{
    return *(const uint32_t *)&sprite->mode | canvas->mode_colour;
}

DN_INLINE bool dn_style_paints(const DnSpriteStyle *style)
{
    return style->tint || style->flash_amount || style->see_through || style->checkerboard;
}

/* A command's `mode_colour`. Call only for what shows: a tint takes one of the frame's few banks.
 */
uint32_t dn_sprite_paint(const DnCanvas *canvas, const DnSprite *sprite,
                         const DnSpriteStyle *style);

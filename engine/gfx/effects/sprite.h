/* What billboards, particles and shadows share. */
#pragma once

#include "gfx/lens.h"
#include "gfx/list/work.h"
#include "saturn/sh2.h"

#include <dn/vdp1.h>

enum { DN_SPRITE_MAX_PIXELS = 400 };

/* Where a point of the world lies in a view. */
typedef struct DnAnchor {
    int32_t x, y;   /* Pixels from the viewport's centre. */
    DnFixed depth;  /* Metres. */
    DnFixed pixels; /* In a metre, at that depth. */
} DnAnchor;

/* False if it is nearer than the near plane or beyond the far one. */
DN_INLINE bool dn_anchor(const DnView *view, DnVec3 position, DnAnchor *out)
{
    DnVec3 seen = dn_matrix_point(&view->matrix, position);
    if (seen.z < view->camera.near || seen.z > view->camera.far)
        return false;
    dn_divu_start(view->focal_length, 0, seen.z);
    out->depth = seen.z;
    out->pixels = dn_divu_quotient();
    out->x = (int32_t)((int64_t)seen.x * out->pixels >> 32);
    out->y = (int32_t)((int64_t)seen.y * out->pixels >> 32);
    if (view->lens_rate && dn_max(dn_abs(out->x), dn_abs(out->y)) <= DN_GUARD_BAND) {
        DnFixed factor = 2 * dn_lens_factor(view->lens_rate, (int16_t)out->x, (int16_t)out->y);
        out->x = dn_fixed_round(out->x * factor);
        out->y = dn_fixed_round(out->y * factor);
        out->pixels = dn_fixed_mul(out->pixels, factor);
    }
    return true;
}

/* A length at the anchor's depth, in pixels from 1 to DN_SPRITE_MAX_PIXELS. */
DN_INLINE int dn_anchor_pixels(const DnAnchor *anchor, DnFixed metres)
{
    int32_t pixels = (int32_t)(((int64_t)metres * anchor->pixels + (1LL << 31)) >> 32);
    return dn_clamp(pixels, 1, DN_SPRITE_MAX_PIXELS);
}

/* Whether anything within `reach` pixels of the anchor is in the viewport. */
DN_INLINE bool dn_anchor_shows(const DnAnchor *anchor, const DnView *view, int reach)
{
    return dn_abs(anchor->x) - reach <= view->half_width &&
           dn_abs(anchor->y) - reach <= view->half_height;
}

DN_INLINE int dn_texture_height_for(const DnTexture *texture, int width)
{
    int texels_across = (texture->size >> 8) * 8;
    int texels_down = texture->size & 0xFF;
    if (texels_across == texels_down)
        return width;
    return dn_clamp(dn_mul_div(width, texels_down, texels_across), 1, DN_SPRITE_MAX_PIXELS);
}

/* Only RGB pixels can be shaded. */
DN_INLINE bool dn_texture_takes_light(const DnTexture *texture)
{
    int colour_mode = texture->mode & DN_MODE_COLOUR_MASK;
    return colour_mode == DN_MODE_TABLE_16 || colour_mode == DN_MODE_RGB;
}

/* Fills in all but `control_link` and `gouraud` of a DN_CMD_SCALED_SPRITE. */
DN_INLINE void dn_sprite_fill(DnCommandWords *command, const DnTexture *texture, uint32_t mode,
                              int left, int top, int width, int height)
{
    command->mode_colour = (texture->mode | mode) << 16 | texture->colour;
    command->texture_size = (uint32_t)texture->texture << 16 | texture->size;
    command->corners[0] = dn_pack_point(left, top);
    command->corners[2] = dn_pack_point(left + width - 1, top + height - 1);
}

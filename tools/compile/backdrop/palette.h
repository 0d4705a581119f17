/* Palettes as colour RAM holds them. */
#pragma once

#include "base/bytes.h"
#include "compile/texture/palette.h"

/* Appends `count` 15-bit colours; those that the palette lacks are black. */
static inline void palette_put(GByteArray *out, const Palette *palette, guint count)
{
    for (guint i = 0; i < count; i++)
        put_u16(out, i < palette->count ? rgba_to_rgb555(palette->colours[i]) : 0);
}

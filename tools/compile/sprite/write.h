#pragma once

#include "compile/sprite/texels.h"
#include "compile/sprite/timeline.h"

/* A DnSprite. `timeline` is NULL for a font's. NULL if anything is too far from its pivot. */
GByteArray *sprite_write(const Sheet *sheet, const Timeline *timeline, const SpriteColours *colours,
                         const Texels *texels, GError **error);

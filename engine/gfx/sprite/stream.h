/* Bringing a streamed sprite's textures from low work RAM to VDP1. */
#pragma once

#include "format/sprite.h"

/* The VDP1 address at which a piece's texels are for frame `number`; 0 if there is no room. */
uint32_t dn_sprite_stream(const DnSprite *sprite, const DnSpritePiece *piece, uint32_t number);

/* The engine's one texture, a round spot, which lies just after the list in VRAM. */
#pragma once

#include <dn/vdp1.h>

enum {
    DN_SPOT_SIDE = 32,
    DN_SPOT_BYTES = 32 + DN_SPOT_SIDE * DN_SPOT_SIDE / 2, /* Its look-up table, then its texels. */
    DN_SPOT_TEXEL = 0xE,                                  /* The low bits of VDP2's shadow code. */
};

/* Mid grey, so that a Gouraud table gives it that table's own colour. */
extern DnTexture dn_spot;

void dn_spot_upload(uint32_t offset);

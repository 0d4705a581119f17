/* A compiled picture for billboards, particles and raw commands: one or more frames in VDP1's
 * memory. Big-endian. */
#pragma once

#include "format/vdp1.h"

#define DN_TEXTURE_MAGIC 0x444E5458U /* "DNTX" */

enum { DN_TEXTURE_VERSION = 1 };

typedef struct DnTextureSet {
    uint32_t magic;
    uint16_t version;
    uint16_t frame_count; /* At least 1. */
    DnTexture frames[];
} DnTextureSet;

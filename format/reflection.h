/* A picture whose 32x32 window streams into an environment map. Big-endian, in low work RAM. */
#pragma once

#include "format/scene.h"

#define DN_REFLECTION_MAGIC DN_MAGIC('D', 'R', 'F', 'L')

enum {
    DN_REFLECTION_VERSION = 1,
    DN_PALETTE_MAP_SIDE = 32, /* What five bits of Gouraud shading can reach. */
    DN_REFLECTION_MAX_WIDTH = 256,
    DN_REFLECTION_MAX_HEIGHT = 128,
};

typedef struct DnReflection {
    uint32_t magic;
    uint16_t version;
    uint16_t first_colour; /* Of the window. */
    uint16_t width, height;
    /*
     * Rows of width + DN_PALETTE_MAP_SIDE colours, so that no window wraps. They are mirrored, and
     * turned so that the window for yaw 0 starts at column 0.
     */
    uint16_t colours[];
} DnReflection;

/*
 * format/scene.h: how the console's memories are shared out, and how scenes lie on the disc.
 */
#pragma once

#include <stdint.h>

#define DN_MAGIC(a, b, c, d) ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (d))

/* Addresses in the last four are byte offsets from the start of that memory. */
typedef enum DnMemory {
    DN_MEMORY_HIGH,
    DN_MEMORY_LOW,
    DN_MEMORY_VDP1,
    DN_MEMORY_VDP2,
    DN_MEMORY_COLOUR,
    DN_MEMORY_SOUND,
    DN_MEMORY_COUNT,
} DnMemory;

/* Each part of an asset in work RAM starts on a cache line. */
#define DN_ASSET_ALIGNMENT 16

/* A `data` asset is the bytes of its file and nothing else. */
#define DN_DATA_MAGIC DN_MAGIC('D', 'A', 'T', 'A')
#define DN_DATA_VERSION 1

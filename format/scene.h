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

/*
 * One file holds all scenes: a DnSceneDirectory, a DnBundle for [always] and one for each scene,
 * then each bundle's chunks. The chunks of [always] follow at once, and every other bundle starts
 * on a sector. A bundle's chunks for the video and sound chips come first, then those for work RAM.
 * All is big-endian.
 */
#define DN_SCENES_FILE "SCENES.DN"
#define DN_SCENES_MAGIC DN_MAGIC('D', 'N', 'S', 'C')
#define DN_SCENES_VERSION 1

/* Fletcher's sums, over 32-bit words. They start at 1 and 0, so that zeros do not pass. */
typedef struct DnChecksum {
    uint32_t sum, sum_of_sums;
} DnChecksum;

#define DN_CHECKSUM_START ((DnChecksum){ 1, 0 })

static inline DnChecksum dn_checksum_add(DnChecksum checksum, uint32_t word)
{
    checksum.sum += word;
    checksum.sum_of_sums += checksum.sum;
    return checksum;
}

typedef struct DnSceneDirectory {
    DnChecksum checksum; /* Of the rest, and of the DnBundles. */
    uint32_t magic;
    uint32_t version;
    uint32_t stamp; /* DnGame's. */
} DnSceneDirectory;

typedef struct DnBundle {
    uint32_t offset, size; /* Of its chunks, in the file. */
    uint32_t
        ram_size[2]; /* Its image in high and low RAM. The first starts with the asset table. */
    uint32_t asset_count;            /* Entries in that table. */
    uint32_t quads;                  /* In the command list. */
    uint32_t vdp1_free_end;          /* From the list up to here, that memory is the game's. */
    uint32_t sound_start, sound_end; /* The sound RAM that it overwrites. */
} DnBundle;

/* The table is sorted by id. */
typedef struct DnAssetEntry {
    uint16_t id, version;
    uint32_t magic;
    uint32_t offset[2]; /* In the high and low images; DN_NO_PART if it has none there. */
    uint32_t size[2];
} DnAssetEntry;

#define DN_NO_PART 0xFFFFFFFF

/*
 * Its bytes follow it, padded to a multiple of 4: one LZ4 block, or if that is no smaller the bytes
 * themselves. Blocks are independent, so that they can be unpacked in fast RAM and then copied.
 */
typedef struct DnChunk {
    DnChecksum checksum; /* Of the rest, and of the padded bytes. */
    uint32_t memory;     /* A DnMemory. */
    uint32_t address;    /* In that memory, or for work RAM in the bundle's image. */
    uint16_t size, packed_size;
} DnChunk;

#define DN_CHUNK_MAX_SIZE 0x4000
#define DN_LOADER_BUFFER_SIZE (2 * DN_CHUNK_MAX_SIZE)

/* What a build tells the engine about the game, in generated C. */
typedef struct DnGame {
    uint32_t stamp;        /* A hash of assets.h: tells this program's disc from another's. */
    uint32_t bundle_count; /* 0 if the game has no assets or scenes, and so no DN_SCENES_FILE. */
    uint32_t quads;        /* In the command list, until a scene is loaded. */
} DnGame;

/*
 * A compiled level: a kd tree whose nodes hold clusters of quads at several levels of detail.
 *
 * The part in high RAM starts with DnLevelHeader. What does not fit there, or is seldom read, is in
 * the part in low RAM. Geometry is in "units": 16-bit steps of 2^unit_log2 in 16.16 metres, counted
 * from `origin`.
 */
#pragma once

#include "format/link.h"
#include "format/scene.h"

#define DN_LEVEL_MAGIC DN_MAGIC('L', 'E', 'V', 'L')
#define DN_LEVEL_VERSION 2

enum {
    DN_LEVEL_CLUSTER_VERTICES = 128,
    DN_LEVEL_CLUSTER_FACES = 127,
    DN_LEVEL_ALIGNMENT = 16, /* Of clusters and faces: a cache line. */
    /* A face's facing is 2 * axis, plus 1 for the positive way, for the axis nearest its normal. */
    DN_LEVEL_FACINGS = 6,
    DN_LEVEL_MAX_SHADES = 256,
    DN_LEVEL_TOUR_KEYS_PER_SECOND = 4,

    /*
     * A texture is followed in VRAM by copies of itself cut into 2, then 4 columns, for as long as
     * columns are this wide, so that the pieces of a subdivided quad can point into them.
     */
    DN_LEVEL_COLUMN_WIDTH = 16,
    DN_LEVEL_SMALLEST_MIPMAP = 8, /* Texels wide. */
};

typedef struct DnLevelPose {
    int32_t position[3]; /* 16.16 metres. */
    uint16_t yaw, pitch;
} DnLevelPose;

typedef struct DnLevelHeader {
    int32_t origin[3];
    int32_t to_light[3];
    uint16_t unit_log2;
    uint16_t node_count, leaf_count, tour_count, entity_count;
    /* A shade is a palette under one colour of light. This is the first one's look-up table. */
    uint16_t shade_tables;
    uint16_t far_colours; /* The colour RAM entry of untextured faces' first shade. */
    uint16_t flat_light;  /* Whether to draw without Gouraud shading by default. */

    DnLink nodes;    /* DnLevelNode, each before its children. */
    DnLink clusters; /* DnLevelCluster */
    /* CMDSRCA and CMDSIZE of 4-bit textures. Each is followed by its mipmaps. */
    DnLink textures;
    DnLink far_banks;  /* For each shade, the colour RAM entry of the bank most like it. */
    DnLink visibility; /* format/visibility.h. A set has a byte for each leaf: its facings. */
    DnLink tour;       /* DnLevelPose */
    DnLink entities;   /* DnLevelEntity */
    DnLink sky, floor; /* format/backdrop.h */
    DnLink collision;  /* format/collision.h */
    DnLink cache;      /* DnLevelCache, if any cluster is in low RAM. */
} DnLevelHeader;

typedef struct DnLevelNode {
    int16_t centre[3], half_size[3]; /* Of everything at and below it. */
    int16_t split;
    uint8_t axis;
    uint8_t cluster_count; /* Finest first. At least 1 in a leaf. */
    uint16_t first_cluster;
    uint16_t above; /* The child above the plane; the one below is the next node. 0 in a leaf. */
    uint16_t first_leaf, last_leaf;
} DnLevelNode;

typedef struct DnLevelCluster {
    /*
     * Its faces; three int16_t for each vertex; a byte for each face with the bit of its facing;
     * and its drawing orders, of a byte a face each.
     */
    DnLink data;
    uint8_t face_count, vertex_count;
    uint8_t detail;   /* 0 is the finest. */
    uint8_t upright;  /* A bit for each facing whose faces are all square to their axis. */
    int32_t distance; /* From which it may stand for finer ones, at the nominal detail. */
    /*
     * Which order to use, in four bits for each octant, the first highest. Bit 0, 1 or 2 of an
     * octant is set if the eye is at or past the node's centre along x, y or z.
     */
    uint8_t orders[4];
} DnLevelCluster;

/* Room in high RAM for copies of clusters. Blocks follow it and fill it, at first one free one. */
typedef struct DnLevelCache {
    _Alignas(DN_LEVEL_ALIGNMENT) uint32_t size; /* Bytes of blocks. */
    uint32_t next;                              /* The offset of the oldest. */
} DnLevelCache;

/* A block's header. The cluster's data follows. */
typedef struct DnLevelCopy {
    _Alignas(DN_LEVEL_ALIGNMENT) uint32_t size; /* With the header. */
    DnLink home;                                /* 0 if it is free. */
    uint32_t cluster;
} DnLevelCopy;

/* DnLevelFace.flags. Widened to 16 bits, each is its own bit of CMDCTRL or CMDPMOD. */
enum {
    DN_FACE_SHADED = 0x04, /* Without it, `light` adds nothing. */
    DN_FACE_FLIPPED = 0x10,
    DN_FACE_OPAQUE = 0x40,
    DN_FACE_CHECKERBOARD = -0x80,
};

#define DN_FACE_PLAIN 0x8000

/* How a face names a vertex: a signed byte that takes one shift to become an offset. */
#define DN_LEVEL_MIDDLE_VERTEX (DN_LEVEL_CLUSTER_VERTICES / 2)
#define DN_LEVEL_CORNER(vertex) (2 * ((vertex)-DN_LEVEL_MIDDLE_VERTEX))

/* Counter-clockwise from the front. A triangle repeats a corner. */
typedef struct DnLevelFace {
    int8_t corners[4]; /* DN_LEVEL_CORNER */
    uint16_t paint;    /* An index into the textures, or DN_FACE_PLAIN and an RGB colour. */
    uint8_t shade;
    int8_t flags;
    uint32_t light[2]; /* Its Gouraud table: what the shade or colour leaves to be added. */
} DnLevelFace;

typedef struct DnLevelEntity {
    DnLevelPose pose;
    int32_t min[3], max[3];
    DnLink type, name; /* Text. */
    DnLink properties; /* DnProperty */
    uint16_t property_count;
    uint16_t is_trigger;
} DnLevelEntity;

_Static_assert(sizeof(DnLevelFace) == DN_LEVEL_ALIGNMENT, "a face is one cache line");

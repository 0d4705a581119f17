/*
 * What is solid in a level: a simplified mesh in a tree of boxes. On a 16-byte boundary: the
 * header, the nodes, the faces, then three int16_t for each vertex. Positions count from `origin`,
 * in units.
 */
#pragma once

#include <stdint.h>

enum {
    DN_COLLISION_DEEPEST = 32,      /* Nodes, from the root to a leaf. */
    DN_COLLISION_LONGEST_EDGE = 32, /* Metres, so that products of edges fit. */
};

#define DN_COLLISION_NO_GROUND INT32_MIN

typedef struct DnCollision {
    int32_t origin[3]; /* 16.16 metres, as are the next two. */
    int32_t unit;      /* A power of two. */
    int32_t ground;    /* The height of an endless floor. */
    uint16_t node_count, face_count;
    uint32_t padding[2]; /* So that each node is one line of the cache. */
} DnCollision;

typedef struct DnCollisionNode {
    int16_t min[3], max[3];
    uint16_t first;      /* A face; or the second child, the first being the next node. */
    uint16_t face_count; /* 0 unless it is a leaf. */
} DnCollisionNode;

/* The triangles 0 1 2 and, unless the last corner repeats, 0 2 3. Solid from both sides. */
typedef struct DnCollisionFace {
    uint16_t corners[4];
    uint16_t surface; /* Counts from 1 in the option `surfaces`; 0 for the rest. */
} DnCollisionFace;

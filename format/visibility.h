/*
 * Precomputed visibility: a tree of planes leads from a position to a set of visible targets.
 *
 * Big-endian, on a 4-byte boundary: the header, planes, nodes, then the packed sets.
 */
#pragma once

#include <stdint.h>

enum {
    DN_VISIBILITY_MAX_TARGETS = 16384,
    /* A link is a node's index, or this bit with a quarter of a set's offset from the first set. */
    DN_VISIBILITY_SET = 0x8000,
    DN_VISIBILITY_EVERYTHING = 0xFFFF,
    DN_VISIBILITY_MAX_SET_BYTES = 0x1FFF8,
};

typedef struct DnVisibilityTree {
    uint16_t target_count;
    uint16_t plane_count;
    uint16_t node_count;
    uint16_t root; /* A link. */
} DnVisibilityTree;

/* A point is in front if dot(normal, point) >= distance. All are 16.16. */
typedef struct DnVisibilityPlane {
    int32_t normal[3];
    int32_t distance;
} DnVisibilityPlane;

typedef struct DnVisibilityNode {
    uint16_t plane;
    uint16_t links[2]; /* Behind, in front. */
} DnVisibilityNode;

/*
 * A set has target n in bit n % 8 of byte n / 8. Packed, a byte of 0x00 or 0xFF is followed by how
 * many times it occurs, from 1 to 255; other bytes stand for themselves.
 */
#define DN_VISIBILITY_BYTES(target_count) (((target_count) + 7) / 8)

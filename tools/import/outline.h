/* The silhouette of a drawing or picture, as curves. */
#pragma once

#include "base/vec.h"

#include <glib.h>

#define OUTLINE_EXTENSIONS "svg svgz png"

enum {
    OUTLINE_MIN_SIDE = 1024,  /* A smaller picture is enlarged by a whole factor to reach this. */
    OUTLINE_MAX_SIDE = 16384, /* A larger drawing is reduced to this, */
    OUTLINE_MAX_AREA = 64 << 20, /* and to this. */
    OUTLINE_MAX_POINTS = 20000,
};

/* In pixels, y down. The cubic handles are relative to the point, and zero on a straight edge. */
typedef struct OutlinePoint {
    Vec2 at, in, out;
    bool begins_ring;
    bool is_hole; /* Of the last ring that is not one. */
} OutlinePoint;

/*
 * Returns an array of OutlinePoint, ring after ring, and sets `size` to the picture's at that
 * scale; or returns NULL with `error` set.
 *
 * What is opaque is solid. In a picture with no transparency, the top row shows whether light or
 * dark is the sky.
 */
GArray *outline_load(const char *path, Vec2 *size, GError **error);

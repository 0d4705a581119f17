/* Fewer quads for the same shape, across materials and UV seams. */
#pragma once

#include "compile/level/quads.h"

typedef struct SimplifyOptions {
    const GArray *materials;
    guint baked_material; /* A plain one, for quads with TAG_BAKED. */
    float cell;           /* Metres. */
    float error;          /* Metres that the surface may move. */
} SimplifyOptions;

/*
 * Returns new quads of up to `cell` for up to a few thousand old ones. The outline of each
 * connected piece stays exactly where it was, so the result meets its neighbours at any level of
 * detail.
 */
GArray *quads_simplify(const GArray *quads, SimplifyOptions options);

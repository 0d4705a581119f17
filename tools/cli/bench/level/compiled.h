/* A compiled level's quads, read back from the console's memory. */
#pragma once

#include "base/vec.h"
#include "emulator/run.h"
#include "format/visibility.h"

#define COMPILED_DEFINE "LEVEL_LOG_PARTS" /* The viewer that ran must be built with it. */

typedef struct CompiledFace {
    Vec3 corners[4]; /* Metres, in the order of its command's. */
    int leaf;        /* -1 in a distant model. */
    guint8 facing;   /* Its bit in that leaf's byte of a visible set. */
    bool is_plain;
} CompiledFace;

/* Every CompiledFace of every level of detail. */
GArray *compiled_faces(const Run *run, const State *state);

/* A copy to free with g_free(), or NULL if the level has none. */
DnVisibilityTree *compiled_visibility(const Run *run, const State *state);

/* A compiled level's quads, read back from the console's memory. */
#pragma once

#include "base/vec.h"
#include "emulator/state.h"

typedef struct CompiledFace {
    Vec3 corners[4]; /* Metres, in the order of its command's. */
    int detail;
    bool is_plain;
} CompiledFace;

/* Every CompiledFace of every level of detail. `high` and `low` are where the asset's parts are. */
GArray *compiled_faces(const State *state, guint32 high, guint32 low);

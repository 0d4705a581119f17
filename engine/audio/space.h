/* audio/space.h: how a sound at a place is heard. */
#pragma once

#include <dn/vector.h>

typedef struct DnEars {
    DnVec3 position, right;
} DnEars;

typedef struct DnSource {
    DnVec3 position;
    DnFixed range;
    int32_t inverse_range;
} DnSource;

typedef struct DnHeard {
    DnFixed gain, pan;
} DnHeard;

/** Divides. */
DnSource dn_source_make(DnVec3 position, DnFixed range);

/** Does not divide, so the tick may call it. */
DnHeard dn_source_hear(const DnSource *source, const DnEars *ears);

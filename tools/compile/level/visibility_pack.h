/* Writes format/visibility.h within a size. Whatever it gives up only makes more visible. */
#pragma once

#include "compile/level/rooms.h"

#define NO_ZONE (-1)

typedef struct ZoneSets {
    const Rooms *rooms;
    const int *zone_of_room; /* NO_ZONE: everything is visible from it. */
    guint zone_count;        /* Neighbours in number are mostly neighbours in space. */
    guint target_count;
    const guint8 *sets; /* DN_VISIBILITY_BYTES(target_count) for each zone. */
} ZoneSets;

/* With no zones, only `target_count` is read. */
GByteArray *visibility_pack(const ZoneSets *zones, gsize max_bytes);

guint bits_count(const guint8 *bits, gsize bytes);

/* Raw CD sectors, as ECMA-130 defines them. */
#pragma once

#include <glib.h>

enum {
    SECTOR_RAW_SIZE = 2352,
    SECTOR_MODE_OFFSET = 15,
    SECTOR_DATA_OFFSET = 16,
    SECTORS_PER_SECOND = 75,
    SECTORS_IN_GAP = 2 * SECTORS_PER_SECOND,
    SECTORS_IN_SHORTEST_TRACK = 4 * SECTORS_PER_SECOND,
};

typedef struct Msf {
    guint minutes, seconds, frames;
} Msf;

Msf msf_from_sectors(guint32 sectors);

gboolean sector_has_sync(const guint8 *raw);

/* Wraps 2048 bytes as mode 1 sector number `sector`: sync, address, EDC and ECC. */
void sector_encode(guint8 raw[SECTOR_RAW_SIZE], guint32 sector, const guint8 *data);

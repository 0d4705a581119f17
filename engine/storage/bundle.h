/* storage/bundle.h: reads the bundles of format/scene.h, unpacking them while they arrive. */
#pragma once

#include <dn/file.h>

#include "format/scene.h"

typedef struct DnBundleLoad {
    DnReader reader;
    const DnBundle *bundle;
    uint8_t *images[2]; /* In high and low RAM. */
    uint8_t *buffer;    /* DN_LOADER_BUFFER_SIZE bytes of high RAM. */
    DnChunk chunk;
    uint32_t chunk_done; /* Bytes of it that have arrived, with its header. */
    uint32_t done;       /* Bytes of the bundle that are unpacked. */
} DnBundleLoad;

/*
 * Reads and checks the directory from the start of the file; the chunks of [always] come next.
 * Blocks. DN_ERR_FORMAT if it is damaged or belongs to another program.
 */
DnResult dn_bundle_read_directory(DnReader *reader, const DnGame *game, DnBundle *bundles);

/*
 * Unpacks at most one chunk from the open reader. With `wait` it blocks until that has arrived.
 * Returns DN_BUSY, DN_OK after the last, DN_ERR_FORMAT or the drive's error.
 */
DnResult dn_bundle_step(DnBundleLoad *load, bool wait);

/* Packed cells, as format/map.h describes them. No hardware. */
#pragma once

#include "format/map.h"

/* A row of holes, which the first row looks up to, and then a byte for each pixel. */
typedef union DnCellBuffer {
    uint8_t bytes[DN_CELL_SIDE + DN_CELL_PIXELS];
    uint32_t words[(DN_CELL_SIDE + DN_CELL_PIXELS) / 4];
} DnCellBuffer;

/* Returns the pixels, which are in `buffer`. Reads up to two words past the cell's last. */
const uint32_t *dn_cell_unpack(const uint16_t *packed, const DnPackCode *codes,
                               const uint32_t *patterns, DnCellBuffer *buffer);

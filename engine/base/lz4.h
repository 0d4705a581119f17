/* base/lz4.h: unpacks LZ4 blocks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/*
 * True if the block is well formed and gives exactly `out_size` bytes. Whatever it holds, nothing
 * outside the two buffers is touched.
 */
bool dn_lz4_unpack(const uint8_t *in, size_t in_size, uint8_t *out, size_t out_size);

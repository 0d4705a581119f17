/* Looks up what can be seen from a position. No hardware: it runs on the host too. */
#pragma once

#include "format/visibility.h"

#include <dn/vector.h>
#include <stdbool.h>

/* Names the set for `eye`. Equal names mean equal sets, so unpack only when it changes. */
uint16_t dn_visibility_find(const DnVisibilityTree *visibility, DnVec3 eye);

/* Fills DN_VISIBILITY_BYTES(target_count) bytes. */
void dn_visibility_unpack(const DnVisibilityTree *visibility, uint16_t set, uint8_t *bits);

DN_INLINE bool dn_visibility_has(const uint8_t *bits, unsigned target)
{
    static const uint8_t masks[8] = { 1, 2, 4, 8, 16, 32, 64, 128 }; /* No variable shifts. */
    return bits[target / 8] & masks[target % 8];
}

/* What hides what, asked of a level's faces themselves. Points are in the level's units. */
#pragma once

#include "gfx/level/level.h"

/* The vertex of a cluster that a face names. */
DN_INLINE const DnMeshVector *dn_corner_position(const DnMeshVector *vertices, int corner)
{
    return (const DnMeshVector *)((const char *)(vertices + DN_LEVEL_MIDDLE_VERTEX) +
                                  corner * (int)(sizeof(DnMeshVector) / 2));
}

/* Whether `point` is on the side that `face` shows to. */
bool dn_level_face_sees(const DnMeshVector *vertices, const DnLevelFace *face,
                        const int32_t point[3]);

/*
 * Whether an item from `first` up to `end` has an opaque face between the eye and `point`. Once the
 * pass's allowance is spent, none has.
 */
bool dn_level_hides(DnLevelPass *pass, int first, int end, const int32_t point[3], int32_t depth);

/*
 * What a work item works out from an instance before it touches a vertex. All inline: for a small
 * mesh, saving registers over the shared bus would cost more than the arithmetic.
 */
#pragma once

#include "gfx/mesh/instance.h"
#include "saturn/sh2.h"

enum {
    /* An instance's extent becomes this z, times 65536: as much as keeps the rows within 16 bits.
     */
    DN_EXTENT_DEPTH = 8000,
    /* Textures are stretched over what is left of a clipped face, so clipping to the screen would
     * bend them; but VDP1 spends time on all that it is given. */
    DN_MESH_GUARD_BAND = 400,
};

/* How a projector's z becomes view z, as dn_sort_key takes it for the sum of two `depth`s. */
typedef struct DnDepthScale {
    int32_t step;
    DnFixed origin;
} DnDepthScale;

/* Every part of an instance gets the same projector, so they meet without cracks. */
DN_INLINE DnDepthScale dn_instance_project(DnProjector *projector, const DnView *view,
                                           const DnInstance *instance)
{
    /* The gain takes 16.16 metres to the projector's units, and is itself 16.16. */
    dn_divu_start(DN_EXTENT_DEPTH, 0, instance->extent);
    projector->guard = DN_MESH_GUARD_BAND;
    projector->lens_rate = view->lens_rate;
    DnFixed focal = view->focal_length * (DN_FIXED_ONE / DN_PROJECT_NUMERATOR);
    DnFixed x = dn_fixed_mul(instance->seen.x, focal);
    DnFixed y = dn_fixed_mul(instance->seen.y, focal);
    int32_t gain = dn_divu_quotient();
    dn_divu_start(1 << 7, 0, gain);

    projector->offsets[DN_ROW_Z] = dn_fixed_mul(instance->seen.z, gain);
    projector->offsets[DN_ROW_X] = dn_fixed_mul(x, gain);
    projector->offsets[DN_ROW_Y] = dn_fixed_mul(y, gain);
    DnFixed near = dn_min(view->camera.near, instance->extent + 1);
    projector->near = dn_max(dn_fixed_mul(near, gain), DN_PROJECT_MIN_NEAR);

    int32_t row_gain = dn_fixed_mul(gain, instance->unit);
    int16_t *entry = projector->rows[0];
    const int32_t *row = view->projection[0];
    for (int i = 3; i; i--, row += 3) {
        const DnFixed *axis = instance->axes[0];
        for (int j = 3; j; j--, axis += 3)
            *entry++ = (int16_t)dn_mul_high(dn_dot3(row, axis), row_gain);
    }
    return (DnDepthScale){ dn_divu_quotient(), instance->style ? -instance->style->depth_bias : 0 };
}

/* The eye in a scaled mesh's space, and its weight, brought within 31 bits together. */
void dn_instance_scaled_eye(const DnInstance *instance, const DnFixed way[3], int32_t wide[4]);

/*
 * Writes the vector whose dot product with a DnMeshPlane is positive if the face shows. `room` is
 * for the working.
 */
DN_INLINE void dn_instance_eye(const DnInstance *instance, const DnView *view, int32_t room[7],
                               int16_t eye[4])
{
    enum { LIMIT = 16384 };
    int32_t *wide = room;
    DnFixed *way = room + 4;
    way[0] = view->camera.position.x - instance->centre.x;
    way[1] = view->camera.position.y - instance->centre.y;
    way[2] = view->camera.position.z - instance->centre.z;
    wide[3] = -instance->unit * (DN_MESH_NORMAL_ONE >> DN_UNIT_FRACTION_BITS);
    if (DN_UNLIKELY(instance->inverse_scale)) {
        dn_instance_scaled_eye(instance, way, wide);
    } else {
        const DnFixed *axis = instance->axes[0];
        for (int j = 0; j < 3; j++, axis += 3)
            wide[j] = dn_dot3(axis, way);
    }

    /* The test is homogeneous, so any common factor that brings all four to 16 bits will do. */
    int32_t bound = 4 * LIMIT;
    for (int j = 0; j < 4; j++)
        bound |= dn_abs(wide[j]);
    dn_divu_start(LIMIT, 0, bound);
    int32_t factor = dn_divu_quotient();
    for (int j = 0; j < 4; j++)
        eye[j] = (int16_t)dn_mul_high(wide[j], factor);
}

/* Turns a unit vector in the world into the mesh's space, with a length of at most 32767. */
DN_INLINE void dn_instance_direction(const DnInstance *instance, const DnVec3 *direction,
                                     int32_t length, int16_t out[3])
{
    const DnFixed *axis = instance->axes[0];
    for (int j = 0; j < 3; j++, axis += 3) {
        DnFixed along = dn_dot3(axis, &direction->x);
        if (DN_UNLIKELY(instance->inverse_scale))
            along = dn_clamp(dn_fixed_mul(along, instance->inverse_scale[j]), -DN_FIXED_ONE,
                             DN_FIXED_ONE);
        out[j] = (int16_t)((uint32_t)(along * length) >> 16);
    }
}

/* Turns normals into Gouraud colours. The light goes into the mesh's space; normals stay put. */
#pragma once

#include "gfx/mesh/part.h"

enum {
    /* A dot product runs over 64 steps of 2^24. The margin takes the rounding of both vectors. */
    DN_SHADE_STEP_LOG2 = 24,
    DN_SHADE_LENGTH_PER_STEP = 507,
};

/* Makes vector `index` spread the normals over steps `low` to `high`, along `direction`. */
DN_INLINE void dn_shade_set_range(DnPartWork *work, int index, const DnVec3 *direction, int low,
                                  int high)
{
    int steps = high - low + 1;
    dn_instance_direction(work->job->instance, direction, steps * DN_SHADE_LENGTH_PER_STEP,
                          &work->vectors[3 * index]);
    work->biases[index] = (2 * low + steps) << (DN_SHADE_STEP_LOG2 - 1);
}

/* Leaves `normal` past the one that it reads. */
DN_INLINE uint32_t dn_shade_step(int32_t bias, const int16_t **normal, const int16_t *vector)
{
    return (uint32_t)dn_mac3(bias, normal, &vector) >> DN_SHADE_STEP_LOG2;
}

void dn_shade_tint(const DnStyle *style);

/* Prepares for DN_VERTEX_SHADE_LIGHT, or for flat shading. */
DN_INLINE void dn_shade_prepare_light(void)
{
    DnPartWork *work = dn_part_work();
    const DnView *view = DN_WORKER->view;
    work->ramp = view->ramp.colours;
    dn_shade_set_range(work, 0, &view->to_light, 0, DN_RAMP_STEPS - 1);
    if (DN_UNLIKELY(work->job->instance->style))
        dn_shade_tint(work->job->instance->style);
}

/* Prepares for any kind. */
void dn_shade_prepare(DnVertexShade kind);

/* Writes a shade for each of 1 or more normals, to every `stride`th byte from `out`. */
void dn_shade_normals(DnVertexShade kind, const DnMeshVector *normals, int count, uint16_t *out,
                      int stride);

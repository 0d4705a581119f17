/* Turns normals into Gouraud colours. The light goes into the mesh's space; normals stay put. */
#pragma once

#include "gfx/mesh/part.h"

enum {
    /* A dot product runs over 64 steps of 2^24. The margin takes the rounding of both vectors. */
    DN_SHADE_STEP_LOG2 = 24,
    DN_SHADE_LENGTH_PER_STEP = 507,
};

/* Spreads the normals over steps `low` to `high`, by how much they face the light. */
DN_INLINE void dn_shade_set_range(DnPartWork *work, int low, int high)
{
    int steps = high - low + 1;
    dn_instance_direction(work->job.instance, &DN_WORKER->view->to_light,
                          steps * DN_SHADE_LENGTH_PER_STEP, work->vectors[0]);
    work->biases[0] = (2 * low + steps) << (DN_SHADE_STEP_LOG2 - 1);
}

/* Leaves `normal` past the one that it reads. */
DN_INLINE uint32_t dn_shade_step(int32_t bias, const int16_t **normal, const int16_t *vector)
{
    return (uint32_t)dn_mac3(bias, normal, &vector) >> DN_SHADE_STEP_LOG2;
}

void dn_shade_tint(const DnStyle *style);

/* Prepares for DN_VERTEX_SHADE_LIGHT, or for flat shading. False if that was done already. */
DN_INLINE bool dn_shade_prepare_light(void)
{
    DnPartWork *work = dn_part_work();
    if (work->shader == DN_VERTEX_SHADE_LIGHT)
        return false;
    work->shader = DN_VERTEX_SHADE_LIGHT;
    work->ramp = DN_WORKER->view->ramp.colours;
    dn_shade_set_range(work, 0, DN_RAMP_STEPS - 1);
    if (DN_UNLIKELY(work->job.instance->style))
        dn_shade_tint(work->job.instance->style);
    return true;
}

/* Gives each of the worker's `count` vertices its shade. */
void dn_shade_vertices(DnVertexShade kind, const DnMeshVector *normals, int count);

/* Makes six numbers, for the two keys, that add up to the three of `vector`. `out` may be that. */
DN_INLINE void dn_split_vector(const int16_t *vector, int16_t between, int16_t *out)
{
    for (int j = 3; j; j--, out++) {
        int16_t whole = *vector++;
        uint32_t second = (uint32_t)(whole * between * 2) >> 16;
        out[0] = (int16_t)(whole - second);
        out[3] = (int16_t)second;
    }
}

/* A model's normals, between two keys. */
typedef struct DnKeyNormals {
    const DnMeshVector *table;
    const uint8_t *from, *to;
    int16_t between; /* As in DnPose. */
} DnKeyNormals;

/* The same for a model. */
void dn_shade_keyed_vertices(DnVertexShade kind, const DnKeyNormals *normals, int count);

/* Fills in a model's face_shades. */
void dn_shade_keyed_faces(const DnKeyNormals *normals);

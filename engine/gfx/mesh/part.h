/*
 * The steps that draw one part, on either CPU: cull, project, shade, emit. Each is a short loop
 * that leaves its result in the on-chip RAM. Rigid meshes and models differ in the first three.
 */
#pragma once

#include "gfx/mesh/instance.h"

/* Lies in DnWorker.spare. */
typedef struct DnPartWork {
    const DnPartJob *job;
    const DnMeshBatch *batches;
    const DnMeshFace *faces;
    DnDepthScale depth;
    const uint16_t *ramp; /* For the part's normals, once dn_part_light has run. */
    int16_t vectors[6];   /* The eye, or what normals are multiplied by. */
    int32_t biases[2];

    /* The faces that show, batch after batch, as byte offsets into `faces`. */
    uint16_t shown[DN_PART_MAX_FACES];
    uint8_t counts[DN_PART_MAX_BATCHES];
    uint8_t crossing[DN_PART_MAX_BATCHES]; /* How many, at the end of each batch, need clipping. */
    int shown_count, crossing_count;

    uint16_t face_shades[DN_PART_MAX_FACES]; /* Beside `shown`, for the flat shadings. */
    DnRamp own_ramp;
} DnPartWork;

_Static_assert(sizeof(DnPartWork) <= DN_WORKER_SPARE_SIZE, "it must fit the on-chip RAM");

DN_INLINE DnPartWork *dn_part_work(DnWorker *worker)
{
    return (DnPartWork *)worker->spare;
}

DN_INLINE DnPartWork *dn_part_begin(DnWorker *worker, const DnPartJob *job)
{
    DnPartWork *work = dn_part_work(worker);
    const DnMesh *mesh = job->instance->mesh;
    work->job = job;
    work->batches = dn_mesh_data(mesh, job->part->batches);
    work->faces = dn_mesh_data(mesh, job->part->faces);
    work->crossing_count = 0;
    return work;
}

DN_INLINE const DnMeshFace *dn_part_face(const DnMeshFace *faces, int offset)
{
    return (const DnMeshFace *)((const char *)faces + offset);
}

/* ---- Culling ---- */

/* Lists the faces whose planes look towards the eye. Needs no vertices. */
void dn_cull_by_planes(DnWorker *worker);

/* Lists the faces by the way that their projected corners turn. `checked`: they have outcodes. */
void dn_cull_by_winding(DnWorker *worker, bool checked);

/* Strikes off the faces that are out of view, and sets aside those that need clipping. */
void dn_cull_by_outcodes(DnWorker *worker);

/* ---- Shading ---- */

/* Prepares `vectors`, `biases` and `ramp` for one kind of shade. */
void dn_part_light(DnWorker *worker, DnVertexShade kind);

/* Writes a shade for each of 1 or more normals, to every `stride`th byte from `out`. */
void dn_shade_normals(const DnPartWork *work, DnVertexShade kind, const DnMeshVector *normals,
                      int count, uint16_t *out, int stride);

/* Fills in face_shades from the planes, for the batches that need them. */
void dn_shade_planes(DnWorker *worker);

DN_INLINE bool dn_shading_is_flat(int shading)
{
    return shading == DN_SHADING_FLAT || shading == DN_SHADING_FLAT_GOURAUD;
}

/* ---- Commands ---- */

/* Writes and sorts the commands of the faces that need no clipping. */
void dn_part_emit(DnWorker *worker);

/* The same for the rest. `positions` are those that were projected. */
void dn_part_emit_clipped(DnWorker *worker, const DnMeshVector *positions);

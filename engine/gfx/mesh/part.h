/*
 * The steps that draw one part, on either CPU: cull, project, shade, emit. Each is a short loop
 * that leaves its result in the on-chip RAM. Rigid meshes and models differ in the first three.
 */
#pragma once

#include "gfx/mesh/instance.h"

enum { DN_PART_NORMALS = 16 };

/* Lies in DnWorker.spare. */
typedef struct DnPartWork {
    const DnPartJob *job;
    const DnMeshBatch *batches;
    const DnMeshFace *faces;
    DnDepthScale depth;
    const uint16_t *ramp; /* For the part's normals, once dn_part_light has run. */
    int16_t vectors[6];   /* The eye, or what normals are multiplied by. */
    int32_t biases[2];

    uint8_t counts[DN_PART_MAX_BATCHES];   /* Of each batch's faces in `shown`. */
    uint8_t crossing[DN_PART_MAX_BATCHES]; /* How many of those, at the end, need clipping. */
    int shown_count, crossing_count;

    union {
        DnMeshVector positions[DN_PART_MAX_VERTICES]; /* A model's pose, until it is projected. */
        struct {
            /* The faces that show, batch after batch, as byte offsets into `faces`. */
            uint16_t shown[DN_PART_MAX_FACES];
            uint16_t face_shades[DN_PART_MAX_FACES]; /* Beside them, for the flat shadings. */
            DnRamp own_ramp;
            DnMeshVector normals[DN_PART_NORMALS]; /* Some of a model's. */
        };
    };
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

enum { DN_PART_HIDDEN = UINT16_MAX };

/* Fills worker->vertices. Returns the OR of their outcodes, if they have any, or DN_PART_HIDDEN. */
DN_INLINE uint32_t dn_part_project(DnWorker *worker, const DnMeshVector *positions)
{
    DnPartWork *work = dn_part_work(worker);
    int count = work->job->part->vertex_count;
    work->depth = dn_instance_project(worker, work->job->instance);
    if (work->job->whole) {
        dn_project(&worker->projector, positions, count, worker->vertices);
        return 0;
    }
    DnOutcodes outcodes =
        dn_project_checked(&worker->projector, worker->view, positions, count, worker->vertices);
    return outcodes.all & DN_OUT_HIDING ? DN_PART_HIDDEN : outcodes.any;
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

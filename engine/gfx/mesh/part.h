/*
 * The steps that draw one part, on either CPU: cull, project, shade, emit. Each is a short loop
 * that leaves its result in the on-chip RAM. Rigid meshes and models differ in the first three.
 */
#pragma once

#include "gfx/mesh/setup.h"

enum { DN_PART_NORMALS = 16 };

/* Lies in DnWorker.spare. A load reaches only 60 bytes past its pointer, so the busy come first. */
typedef struct DnPartWork {
    const DnPartJob *job;
    const DnMeshBatch *batches, *batches_end;
    const DnMeshFace *faces;
    int shown_count, crossing_count;
    int table_count; /* Of the shown faces that need no clipping. */
    DnDepthScale depth;
    const uint16_t *ramp; /* These three say how normals become shades. */
    int32_t biases[2];
    int16_t vectors[6];
    int16_t eye[4];
    uint8_t counts[DN_PART_MAX_BATCHES]; /* Each batch's faces in `shown` that need no clipping, */
    uint8_t crossing[DN_PART_MAX_BATCHES]; /* and after them, those that do. */

    union {
        int32_t room[7];
        DnMeshVector positions[DN_PART_MAX_VERTICES]; /* A model's pose, until it is projected. */
        struct {
            /* The faces that show, batch after batch, as byte offsets into `faces`. */
            int16_t shown[DN_PART_MAX_FACES];
            uint16_t face_shades[DN_PART_MAX_FACES]; /* By face, for the flat shadings. */
            union {
                uint8_t aside[DN_PART_MAX_FACES]; /* While culling by outcodes. */
                struct {
                    DnRamp own_ramp;
                    DnMeshVector normals[DN_PART_NORMALS]; /* Some of a model's. */
                };
            };
        };
    };
} DnPartWork;

_Static_assert(sizeof(DnPartWork) <= DN_WORKER_SPARE_SIZE, "it must fit the on-chip RAM");

/* Constants, unlike an item's argument: no register has to keep them from one step to the next. */
#define DN_WORKER ((DnWorker *)DN_CACHE_RAM)
#define DN_PART ((DnPartWork *)DN_WORKER->spare)

/* DN_PART as a pointer that the compiler must keep as one, and reach the fields from. */
DN_INLINE DnPartWork *dn_part_work(void)
{
    DnPartWork *work = DN_PART;
    __asm__ volatile("" : "+r"(work) : : "memory");
    return work;
}

DN_INLINE void dn_part_begin(const DnPartJob *job)
{
    DnPartWork *work = dn_part_work();
    const DnMesh *mesh = job->instance->mesh;
    const DnMeshBatch *batches = dn_mesh_data(mesh, job->part->batches);
    work->faces = dn_mesh_data(mesh, job->part->faces);
    work->batches_end = batches + job->part->batch_count;
    work->batches = batches;
    work->job = job;
    work->crossing_count = 0;
    work->table_count = 0;
}

DN_INLINE const DnMeshFace *dn_part_face(const DnMeshFace *faces, int offset)
{
    return (const DnMeshFace *)((const char *)faces + offset);
}

DN_INLINE uint16_t *dn_face_shade(uint16_t *shades, uint32_t offset)
{
    return (uint16_t *)((char *)shades + offset / (sizeof(DnMeshFace) / sizeof *shades));
}

DN_INLINE bool dn_shading_is_flat(int shading)
{
    return shading == DN_SHADING_FLAT || shading == DN_SHADING_FLAT_GOURAUD;
}

DN_INLINE bool dn_shading_has_table(int shading)
{
    return shading >= DN_SHADING_FLAT_GOURAUD;
}

/* Notes that `count` faces of a batch show, besides any that need clipping. */
DN_INLINE void dn_part_count(DnPartWork *work, const DnMeshBatch *batch, int count)
{
    work->counts[batch - work->batches] = (uint8_t)count;
    if (dn_shading_has_table(batch->shading))
        work->table_count += count;
}

enum { DN_PART_HIDDEN = UINT16_MAX };

/* Fills the worker's vertices. Returns the OR of their outcodes, if any, or DN_PART_HIDDEN. */
DN_INLINE uint32_t dn_part_project(const DnMeshVector *positions)
{
    DnWorker *worker = DN_WORKER;
    DnProjector *projector = &worker->projector;
    __asm__("" : "+r"(projector));
    DnPartWork *work = dn_part_work();
    work->depth = dn_instance_project(projector, worker->view, work->job->instance);
    const DnPartJob *job = dn_part_work()->job;
    if (DN_LIKELY(job->whole)) {
        dn_project_straight(projector, positions, job->part->vertex_count, worker->vertices);
        return 0;
    }
    DnOutcodes outcodes = dn_project_checked(projector, worker->view, positions,
                                             job->part->vertex_count, worker->vertices);
    return outcodes.all & DN_OUT_HIDING ? DN_PART_HIDDEN : outcodes.any;
}

/* Lists the faces by the way that their projected corners turn. `checked`: they have outcodes. */
void dn_cull_by_winding(bool checked);

/* Strikes off the faces that are out of view, and sets aside those that need clipping. */
void dn_cull_by_outcodes(void);

/* Writes and sorts the commands of the faces that need no clipping. */
void dn_part_emit(void);

/* The same for the rest. `positions` are those that were projected. */
void dn_part_emit_clipped(const DnMeshVector *positions);

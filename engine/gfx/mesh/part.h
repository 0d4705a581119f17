/*
 * The steps that draw one part, on either CPU: cull, project, shade, emit. Each is a short loop
 * that leaves its result in the on-chip RAM. Rigid meshes and models differ in the first three.
 */
#pragma once

#include "gfx/mesh/setup.h"

/* Lies in DnWorker.spare. A load reaches only 60 bytes past its pointer, so the busy come first. */
typedef struct DnPartWork {
    DnPartJob job;
    const DnMeshBatch *batches, *batches_end;
    const DnMeshFace *faces;
    int shown_count, crossing_count;
    int table_count; /* Of the shown faces that need no clipping. */
    DnDepthScale depth;
    const uint16_t *ramp; /* These and `vectors` say how normals become shades. */
    int32_t biases[2];
    /* What an earlier part of the same instance has left ready. */
    uint32_t shader; /* Names what the shading fields are set for; 0 for nothing. */
    bool has_eye, has_projector;
    int16_t vectors[2][6];               /* A rigid mesh uses the first half of each. */
    uint8_t counts[DN_PART_MAX_BATCHES]; /* Each batch's faces in `shown` that need no clipping. */
    union {
        struct {
            int16_t eye[4];
            uint8_t crossing[DN_PART_MAX_BATCHES]; /* Those after them that do. */
        };
        int16_t key_rows[3][6]; /* For a model that is wholly in view. */
    };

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
                    int32_t loop_room[13]; /* For the arguments of a loop. */
                };
            };
        };
    };
} DnPartWork;

_Static_assert(sizeof(DnPartWork) <= DN_WORKER_SPARE_SIZE, "it must fit the on-chip RAM");

#define DN_PART ((DnPartWork *)DN_WORKER->spare)

/* DN_PART as a pointer that the compiler must keep as one, and reach the fields from. */
DN_INLINE DnPartWork *dn_part_work(void)
{
    DnPartWork *work = DN_PART;
    __asm__ volatile("" : "+r"(work) : : "memory");
    return work;
}

/* The DnWorkFunction of every instance. `data` is a DnPartsJob. */
void dn_parts_run(DnWorker *worker, const void *data);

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

DN_INLINE bool dn_part_has_flat_faces(const DnPartWork *work)
{
    const DnMeshBatch *batch = work->batches;
    while (!dn_shading_is_flat(batch->shading)) {
        if (++batch == work->batches_end)
            return false;
    }
    return true;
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

DN_INLINE int dn_part_position_count(const DnMeshPart *part)
{
    return part->vertex_count - part->copy_count;
}

/* For each vertex without a position of its own, the one that it repeats. */
DN_INLINE const uint8_t *dn_part_sources(const DnPartWork *work)
{
    return (const uint8_t *)work->batches_end;
}

DN_INLINE void dn_part_copy_vertices(void)
{
    const DnPartWork *work = dn_part_work();
    const DnMeshPart *part = work->job.part;
    const int8_t *source = (const int8_t *)dn_part_sources(work);
    DnVertex *vertices = DN_WORKER->vertices;
    __asm__("" : "+r"(vertices));
    DnVertex *out = vertices + dn_part_position_count(part);
    for (int count = part->copy_count; count; count--)
        *out++ = vertices[*source++];
}

DN_INLINE DnProjector *dn_part_make_projector(void)
{
    DnProjector *projector = &DN_WORKER->projector;
    __asm__("" : "+r"(projector));
    DnPartWork *work = dn_part_work();
    if (!work->has_projector) {
        work->has_projector = true;
        work->depth = dn_instance_project(projector, DN_WORKER->view, work->job.instance);
    }
    return projector;
}

enum { DN_PART_HIDDEN = UINT16_MAX };

/* Fills the worker's vertices. Returns the OR of their outcodes, if any, or DN_PART_HIDDEN. */
DN_INLINE uint32_t dn_part_project(const DnProjector *projector, const DnMeshVector *positions)
{
    DnWorker *worker = DN_WORKER;
    const DnPartJob *job = &dn_part_work()->job;
    int count = dn_part_position_count(job->part);
    DnOutcodes outcodes = { 0 };
    if (DN_LIKELY(job->whole))
        dn_project_straight(projector, positions, count, worker->vertices);
    else
        outcodes = dn_project_checked(projector, worker->view, positions, count, worker->vertices);
    dn_part_copy_vertices();
    return outcodes.all & DN_OUT_HIDING ? DN_PART_HIDDEN : outcodes.any;
}

/* Lists the faces by the way that their projected corners turn. */
void dn_cull_by_winding(void);

/* The same when some corners are DN_OUT_UNUSABLE. */
void dn_cull_crossing_by_winding(void);

/* Strikes off the faces that are out of view, and sets aside those that need clipping. */
void dn_cull_by_outcodes(void);

/* Writes and sorts the commands of the faces that need no clipping. */
void dn_part_emit(void);

/* The same for the rest. `positions` are those that were projected. */
void dn_part_emit_clipped(const DnMeshVector *positions);

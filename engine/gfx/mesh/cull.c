#include "gfx/mesh/part.h"

enum { FACE = sizeof(DnMeshFace) };

/* Leaves `plane` at the next one. */
DN_INLINE bool faces_eye(const int16_t **plane, const int16_t *eye)
{
    int32_t side;
    __asm__ volatile("clrmac\n\t"
                     "mac.w @%1+, @%2+\n\t"
                     "mac.w @%1+, @%2+\n\t"
                     "mac.w @%1+, @%2+\n\t"
                     "mac.w @%1+, @%2+\n\t"
                     "sts macl, %0"
                     : "=r"(side), "+&r"(*plane), "+&r"(eye)
                     :
                     : "mach", "macl", "memory");
    return side > 0;
}

DN_INLINE uint16_t *list_all(uint16_t *out, int offset, int end)
{
    for (; offset != end; offset += FACE)
        *out++ = (uint16_t)offset;
    return out;
}

DN_HOT(mesh) void dn_cull_by_planes(DnWorker *worker)
{
    DnPartWork *work = dn_part_work(worker);
    const DnPartJob *job = work->job;
    dn_instance_eye(job->instance, worker->view, work->vectors);

    const int16_t *plane = dn_mesh_data(job->instance->mesh, job->part->planes);
    const int batch_count = job->part->batch_count;
    uint16_t *out = work->shown;
    int offset = 0;
    for (int i = 0; i < batch_count; i++) {
        const DnMeshBatch *batch = &work->batches[i];
        const int end = offset + batch->face_count * FACE;
        const uint16_t *first = out;
        if (batch->flags & DN_BATCH_TWO_SIDED) {
            out = list_all(out, offset, end);
            plane += batch->face_count * (sizeof(DnMeshPlane) / sizeof *plane);
            offset = end;
        } else {
            do {
                if (faces_eye(&plane, work->vectors))
                    *out++ = (uint16_t)offset;
                offset += FACE;
            } while (offset != end);
        }
        work->counts[i] = (uint8_t)(out - first);
    }
    work->shown_count = out - work->shown;
}

DN_INLINE const DnVertex *corner(DnVertex *vertices, const DnMeshFace *face, int index)
{
    return dn_vertex_at(vertices, (int16_t)face->corners[index]);
}

DN_INLINE uint32_t any_outcode(DnVertex *vertices, const DnMeshFace *face)
{
    return corner(vertices, face, 0)->outcode | corner(vertices, face, 1)->outcode |
           corner(vertices, face, 2)->outcode | corner(vertices, face, 3)->outcode;
}

/* Twice the face's area on the screen; positive if its corners run clockwise. */
DN_INLINE int32_t signed_area(DnVertex *vertices, const DnMeshFace *face)
{
    const DnPoint *a = (const DnPoint *)corner(vertices, face, 0);
    const DnPoint *b = (const DnPoint *)corner(vertices, face, 1);
    const DnPoint *c = (const DnPoint *)corner(vertices, face, 2);
    const DnPoint *d = (const DnPoint *)corner(vertices, face, 3);
    return (int16_t)(c->x - a->x) * (int16_t)(d->y - b->y) -
           (int16_t)(c->y - a->y) * (int16_t)(d->x - b->x);
}

DN_HOT(model) void dn_cull_by_winding(DnWorker *worker, bool checked)
{
    DnPartWork *work = dn_part_work(worker);
    const DnMeshFace *faces = work->faces;
    const bool mirrored = dn_instance_is_mirrored(work->job->instance);
    uint16_t *out = work->shown;
    int offset = 0;
    for (int i = 0; i < work->job->part->batch_count; i++) {
        const DnMeshBatch *batch = &work->batches[i];
        const int end = offset + batch->face_count * FACE;
        const uint16_t *first = out;
        const int32_t flip = !(batch->flags & DN_BATCH_COUNTER_CLOCKWISE) == mirrored ? -1 : 0;
        if (batch->flags & DN_BATCH_TWO_SIDED) {
            out = list_all(out, offset, end);
            offset = end;
        }
        for (; offset != end; offset += FACE) {
            const DnMeshFace *face = dn_part_face(faces, offset);
            /* A face with no area may still be all there is of a thin limb. One that needs
             * clipping has no winding yet, and is culled afterwards. */
            if ((signed_area(worker->vertices, face) ^ flip) >= flip ||
                (checked && (any_outcode(worker->vertices, face) & DN_OUT_UNUSABLE)))
                *out++ = (uint16_t)offset;
        }
        work->counts[i] = (uint8_t)(out - first);
    }
    work->shown_count = out - work->shown;
}

DN_HOT(checked) void dn_cull_by_outcodes(DnWorker *worker)
{
    DnPartWork *work = dn_part_work(worker);
    const DnMeshFace *faces = work->faces;
    DnVertex *vertices = worker->vertices;
    uint16_t *aside = work->face_shades; /* Not yet in use. */
    const uint16_t *in = work->shown;
    uint16_t *out = work->shown;
    for (int i = 0; i < work->job->part->batch_count; i++) {
        const uint16_t *first = out;
        int crossing = 0;
        for (const uint16_t *end = in + work->counts[i]; in != end; in++) {
            const DnMeshFace *face = dn_part_face(faces, (int16_t)*in);
            uint32_t a = corner(vertices, face, 0)->outcode;
            uint32_t b = corner(vertices, face, 1)->outcode;
            uint32_t c = corner(vertices, face, 2)->outcode;
            uint32_t d = corner(vertices, face, 3)->outcode;
            if (a & b & c & d & DN_OUT_HIDING)
                continue;
            if ((a | b | c | d) & DN_OUT_UNUSABLE)
                aside[crossing++] = *in;
            else
                *out++ = *in;
        }
        for (int j = 0; j < crossing; j++)
            *out++ = aside[j];
        work->counts[i] = (uint8_t)(out - first);
        work->crossing[i] = (uint8_t)crossing;
        work->crossing_count += crossing;
    }
    work->shown_count = out - work->shown;
}

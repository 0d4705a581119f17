/* Culling by projected corners. */
#pragma GCC optimize("no-ivopts")

#include "gfx/mesh/part.h"

enum { FACE = sizeof(DnMeshFace) };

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
    /* The half added keeps a negative y from borrowing from x. */
    uint32_t u = corner(vertices, face, 2)->xy - corner(vertices, face, 0)->xy;
    uint32_t v = corner(vertices, face, 3)->xy - corner(vertices, face, 1)->xy;
    return (int16_t)((u + 0x8000) >> 16) * (int16_t)v - (int16_t)u * (int16_t)((v + 0x8000) >> 16);
}

DN_HOT(model) void dn_cull_by_winding(bool checked)
{
    DnPartWork *work = dn_part_work();
    DnVertex *vertices = DN_WORKER->vertices;
    const DnMeshFace *face = work->faces;
    const bool mirrored = dn_instance_is_mirrored(work->job->instance);
    int16_t *out = work->shown;
    int offset = 0;
    for (const DnMeshBatch *batch = work->batches; batch != work->batches_end; batch++) {
        const int16_t *first = out;
        const int32_t flip = !(batch->flags & DN_BATCH_COUNTER_CLOCKWISE) == mirrored ? -1 : 0;
        /* A face with no area may still be all there is of a thin limb. */
        const int32_t least = batch->flags & DN_BATCH_TWO_SIDED ? INT32_MIN : flip;
        int count = batch->face_count;
        do {
            /* One that needs clipping has no winding yet, and is culled afterwards. */
            if ((signed_area(vertices, face) ^ flip) >= least ||
                (DN_UNLIKELY(checked) && (any_outcode(vertices, face) & DN_OUT_UNUSABLE)))
                *out++ = (int16_t)offset;
            offset += FACE;
            face++;
        } while (--count);
        dn_part_count(work, batch, out - first);
    }
    work->shown_count = out - work->shown;
}

DN_HOT(checked) void dn_cull_by_outcodes(void)
{
    DnPartWork *work = dn_part_work();
    const DnMeshFace *faces = work->faces;
    DnVertex *vertices = DN_WORKER->vertices;
    const int16_t *in = work->shown;
    int16_t *out = work->shown;
    work->table_count = 0;
    for (int i = 0; work->batches + i != work->batches_end; i++) {
        const int16_t *first = out;
        uint8_t *aside = work->aside;
        for (int count = work->counts[i]; count; count--) {
            int offset = *in++;
            const DnMeshFace *face = dn_part_face(faces, offset);
            uint32_t a = (int16_t)corner(vertices, face, 0)->outcode;
            uint32_t b = (int16_t)corner(vertices, face, 1)->outcode;
            uint32_t c = (int16_t)corner(vertices, face, 2)->outcode;
            uint32_t d = (int16_t)corner(vertices, face, 3)->outcode;
            if (a & b & c & d & DN_OUT_HIDING)
                continue;
            if (DN_UNLIKELY((a | b | c | d) & DN_OUT_UNUSABLE))
                *aside++ = (uint8_t)((uint32_t)offset / FACE);
            else
                *out++ = (int16_t)offset;
        }
        dn_part_count(work, &work->batches[i], out - first);
        work->crossing[i] = (uint8_t)(aside - work->aside);
        work->crossing_count += work->crossing[i];
        while (aside != work->aside)
            *out++ = (int16_t)(*--aside * FACE);
    }
    work->shown_count = out - work->shown;
}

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

/*
 * Twice the area on the screen of the face at `*face`, which is moved on; positive if its corners
 * run clockwise. `half` is 0x8000: added to a packed difference, it keeps y from borrowing from x.
 */
DN_INLINE int32_t signed_area(const DnVertex *vertices, const DnMeshFace **face, uint32_t half)
{
    int32_t u, v, a, b;
    __asm__ volatile("mov.w @%4+, r0\n\t"
                     "mov.l @(r0, %5), %2\n\t"
                     "mov.w @%4+, r0\n\t"
                     "mov.l @(r0, %5), %3\n\t"
                     "mov.w @%4+, r0\n\t"
                     "mov.l @(r0, %5), %0\n\t"
                     "mov.w @%4+, r0\n\t"
                     "sub %2, %0\n\t" /* The diagonal from A to C. */
                     "mov.l @(r0, %5), %1\n\t"
                     "mov %0, %2\n\t"
                     "add %6, %2\n\t"
                     "sub %3, %1\n\t" /* From B to D. */
                     "shlr16 %2\n\t"
                     "muls.w %2, %1\n\t"
                     "add %6, %1\n\t"
                     "shlr16 %1\n\t"
                     "sts macl, %2\n\t"
                     "muls.w %0, %1\n\t"
                     "add #8, %4\n\t"
                     "sts macl, %3"
                     : "=&r"(u), "=&r"(v), "=&r"(a), "=&r"(b), "+&r"(*face)
                     : "r"(vertices), "r"(half)
                     : "r0", "macl", "memory");
    return a - b;
}

DN_INLINE void cull_by_winding(bool checked)
{
    DnVertex *vertices = DN_WORKER->vertices;
    uint32_t half = 0x8000;
    __asm__("" : "+r"(vertices), "+r"(half));
    const DnMeshFace *face = dn_part_work()->faces;
    int16_t *out = DN_PART->shown;
    int offset = 0;
    const DnMeshBatch *batch = dn_part_work()->batches;
    do {
        DnPartWork *work = dn_part_work();
        work->shown_count = out - work->shown;
        const int32_t flip =
            !(batch->flags & DN_BATCH_COUNTER_CLOCKWISE) == work->job.instance->mirrored ? -1 : 0;
        const int32_t least =
            batch->flags & DN_BATCH_TWO_SIDED ? INT32_MIN : flip + work->job.instance->least_area;
        int count = batch->face_count;
        do {
            *out = (int16_t)offset;
            /* One that needs clipping has no winding yet, and is culled afterwards. */
            bool unknown = checked && (any_outcode(vertices, face) & DN_OUT_UNUSABLE);
            out += ((signed_area(vertices, &face, half) ^ flip) >= least) | unknown;
            offset += FACE;
        } while (--count);
        work = dn_part_work();
        dn_part_count(work, batch, out - work->shown - work->shown_count);
    } while (++batch != dn_part_work()->batches_end);
    DN_PART->shown_count = out - DN_PART->shown;
}

DN_HOT(model) void dn_cull_by_winding(void)
{
    cull_by_winding(false);
}

void dn_cull_crossing_by_winding(void)
{
    cull_by_winding(true);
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

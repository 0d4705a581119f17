/* Rigid meshes. */
#pragma GCC optimize("no-ivopts")

#include "gfx/mesh/shade.h"

enum { FACE = sizeof(DnMeshFace), PLANE_WORDS = sizeof(DnMeshPlane) / sizeof(int16_t) };

/* Positive if the face shows. Leaves `plane` at the next one. */
DN_INLINE int32_t side_of(const int16_t **plane, const int16_t *eye)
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
    return side;
}

typedef struct Cursor {
    const int16_t *plane;
    int16_t *out;
    int offset;
} Cursor;

/* `lit` also shades each face that shows, while its plane is in the cache. */
DN_INLINE void cull_batch(DnPartWork *work, Cursor *at, int count, int32_t threshold, bool lit)
{
    const int16_t *eye = work->eye;
    const uint16_t *ramp = work->ramp;
    do {
        /* Storing before knowing leaves the test nothing to skip but an addition. */
        *at->out = (int16_t)at->offset;
        bool shows = side_of(&at->plane, eye) > threshold;
        if (lit && shows) {
            const int16_t *normal = at->plane - PLANE_WORDS;
            *dn_face_shade(DN_PART->face_shades, at->offset) =
                ramp[dn_shade_step(work->biases[0], &normal, work->vectors[0])];
            at->out++;
        } else if (!lit) {
            at->out += shows;
        }
        at->offset += FACE;
    } while (--count);
}

/* Lists the faces whose planes look towards the eye, before any vertex is transformed. */
DN_INLINE void cull_by_planes(void)
{
    DnPartWork *work = dn_part_work();
    if (!work->has_eye) {
        work->has_eye = true;
        dn_instance_eye(work->job.instance, DN_WORKER->view, work->room, work->eye);
    }
    if (dn_part_has_flat_faces(work))
        dn_shade_prepare_light();

    work = dn_part_work();
    Cursor at = { dn_mesh_data(work->job.instance->mesh, work->job.part->planes), work->shown, 0 };
    const DnMeshBatch *batch = work->batches;
    do {
        const int16_t *first = at.out;
        int32_t threshold = batch->flags & DN_BATCH_TWO_SIDED ? INT32_MIN : 0;
        if (dn_shading_is_flat(batch->shading))
            cull_batch(work, &at, batch->face_count, threshold, true);
        else
            cull_batch(work, &at, batch->face_count, threshold, false);
        dn_part_count(work, batch, at.out - first);
    } while (++batch != work->batches_end);
    work->shown_count = at.out - work->shown;
}

DN_INLINE const DnMeshVector *part_vectors(const DnPartJob *job, uint32_t offset)
{
    return dn_mesh_data(job->instance->mesh, offset);
}

DN_HOT(mesh) static void draw_part(void)
{
    cull_by_planes();
    const DnPartWork *work = dn_part_work();
    if (!work->shown_count)
        return;

    const DnProjector *projector = dn_part_make_projector();
    work = dn_part_work();
    uint32_t outcodes =
        dn_part_project(projector, part_vectors(&work->job, work->job.part->positions));
    if (DN_UNLIKELY(outcodes)) {
        if (outcodes == DN_PART_HIDDEN)
            return;
        dn_cull_by_outcodes();
    }

    work = dn_part_work();
    const DnMeshPart *part = work->job.part;
    if (part->vertex_shade != DN_VERTEX_SHADE_NONE && work->shown_count)
        dn_shade_vertices(part->vertex_shade, part_vectors(&work->job, part->normals),
                          part->vertex_count);
    dn_part_emit();
    if (DN_UNLIKELY(work->crossing_count))
        dn_part_emit_clipped(part_vectors(&work->job, part->positions));
}

void dn_mesh_draw(DnView *view, const DnMesh *mesh, const DnMatrix *transform)
{
    dn_instance_submit(view, mesh, transform, NULL, draw_part);
}

void dn_mesh_draw_styled(DnView *view, const DnMesh *mesh, const DnMatrix *transform,
                         const DnStyle *style)
{
    dn_instance_submit(view, mesh, transform, style, draw_part);
}

DnSphere dn_mesh_bounds(const DnMesh *mesh)
{
    return (DnSphere){ { mesh->centre[0], mesh->centre[1], mesh->centre[2] }, mesh->radius };
}

int dn_mesh_quad_count(const DnMesh *mesh)
{
    return (int)mesh->face_count;
}

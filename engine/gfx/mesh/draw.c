/* Rigid meshes. */
#include "gfx/mesh/part.h"

DN_HOT(mesh) static void draw_part(DnWorker *worker, const void *data)
{
    const DnPartJob *job = data;
    const DnMesh *mesh = job->instance->mesh;
    const DnMeshPart *part = job->part;
    DnPartWork *work = dn_part_begin(worker, job);
    dn_cull_by_planes(worker);
    if (!work->shown_count)
        return;

    const DnMeshVector *positions = dn_mesh_data(mesh, part->positions);
    uint32_t outcodes = dn_part_project(worker, positions);
    if (outcodes == DN_PART_HIDDEN)
        return;
    if (outcodes)
        dn_cull_by_outcodes(worker);

    if (part->vertex_shade != DN_VERTEX_SHADE_NONE) {
        dn_part_light(worker, part->vertex_shade);
        dn_shade_normals(work, part->vertex_shade, dn_mesh_data(mesh, part->normals),
                         part->vertex_count, &worker->vertices->shade, sizeof(DnVertex));
    }
    dn_shade_planes(worker);
    dn_part_emit(worker);
    if (work->crossing_count)
        dn_part_emit_clipped(worker, positions);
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

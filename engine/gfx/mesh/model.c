/* Animated models: keys are blended into the on-chip RAM, and from there on it is the mesh path. */
#pragma GCC optimize("no-ivopts")

#include "format/model.h"
#include "gfx/mesh/shade.h"

#include <dn/model.h>

/* A simpler version is drawn where it strays by no more than this many pixels. */
#define DETAIL_TOLERANCE DN_FIX(1.5)

typedef struct Pose {
    const char *keys[4];
    const DnMeshVector *normals;
    int16_t between[2], fading;
} Pose;

DN_INLINE int32_t blend(int32_t from, int32_t to, int16_t t)
{
    return from + ((int16_t)(to - from) * t * 2 >> 16);
}

/* `from` and `to` have `count` vectors; `out` may be either. */
DN_HOT(model)
static void blend_vectors(const void *from, const void *to, int16_t t, int count, DnMeshVector *out)
{
    const int16_t *a = from;
    const int16_t *b = to;
    int16_t *result = &out->x;
    do {
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            *result++ = (int16_t)blend(*a++, *b++, t);
    } while (--count);
}

DN_HOT(model)
static void blend_normals(const DnMeshVector *table, const char *from, const char *to, int16_t t,
                          int count, DnMeshVector *out)
{
    int16_t *result = &out->x;
    do {
        const int16_t *a = &table[(uint8_t)*from++].x;
        const int16_t *b = &table[(uint8_t)*to++].x;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            *result++ = (int16_t)blend(*a++, *b++, t);
    } while (--count);
}

/* `spare` has room for as many vectors as `out`. */
static void pose_positions(const Pose *pose, const DnMeshPart *part, DnMeshVector *out,
                           DnMeshVector *spare)
{
    uint32_t at = part->positions;
    int count = part->vertex_count;
    blend_vectors(pose->keys[0] + at, pose->keys[1] + at, pose->between[0], count, out);
    if (pose->fading) {
        blend_vectors(pose->keys[2] + at, pose->keys[3] + at, pose->between[1], count, spare);
        blend_vectors(out, spare, pose->fading, count, out);
    }
}

/* Shades the normals at offset `at` in the keys, a few at a time. */
static void shade_keys(const Pose *pose, DnVertexShade kind, uint32_t at, int count, uint16_t *out,
                       int stride)
{
    DnMeshVector *normals = DN_PART->normals;
    const int most = pose->fading ? DN_PART_NORMALS / 2 : DN_PART_NORMALS;
    while (count) {
        int few = dn_min(count, most);
        blend_normals(pose->normals, pose->keys[0] + at, pose->keys[1] + at, pose->between[0], few,
                      normals);
        if (pose->fading) {
            blend_normals(pose->normals, pose->keys[2] + at, pose->keys[3] + at, pose->between[1],
                          few, normals + most);
            blend_vectors(normals, normals + most, pose->fading, few, normals);
        }
        dn_shade_normals(kind, normals, few, out, stride);
        out = (uint16_t *)((char *)out + few * stride);
        at += few;
        count -= few;
    }
}

static void shade_faces(const Pose *pose, uint32_t at)
{
    DnPartWork *work = dn_part_work();
    bool lit = false;
    int first = 0;
    for (const DnMeshBatch *batch = work->batches; batch != work->batches_end; batch++) {
        if (dn_shading_is_flat(batch->shading)) {
            if (!lit)
                dn_shade_prepare(DN_VERTEX_SHADE_LIGHT);
            lit = true;
            shade_keys(pose, DN_VERTEX_SHADE_LIGHT, at + first, batch->face_count,
                       &work->face_shades[first], sizeof *work->face_shades);
        }
        first += batch->face_count;
    }
}

/* The pose in the on-chip RAM is gone by now. */
__attribute__((noinline)) static void emit_clipped(const Pose *pose, const DnMeshPart *part)
{
    DnMeshVector positions[2][DN_PART_MAX_VERTICES];
    pose_positions(pose, part, positions[0], positions[1]);
    dn_part_emit_clipped(positions[0]);
}

static void draw_part(DnWorker *worker, const void *data)
{
    const DnPartJob *job = data;
    const DnMeshPart *part = job->part;
    const Pose *pose = job->instance->pose;
    dn_part_begin(job);
    pose_positions(pose, part, DN_PART->positions, (DnMeshVector *)worker->vertices);
    uint32_t outcodes = dn_part_project(DN_PART->positions);
    if (outcodes == DN_PART_HIDDEN)
        return;
    dn_cull_by_winding(outcodes & DN_OUT_UNUSABLE);
    if (outcodes)
        dn_cull_by_outcodes();

    uint32_t face_normals = part->normals;
    if (part->vertex_shade != DN_VERTEX_SHADE_NONE) {
        dn_shade_prepare(part->vertex_shade);
        shade_keys(pose, part->vertex_shade, part->normals, part->vertex_count,
                   &worker->vertices->shade, sizeof(DnVertex));
        face_normals += part->vertex_count;
    }
    shade_faces(pose, face_normals);
    dn_part_emit();
    if (DN_PART->crossing_count)
        emit_clipped(pose, part);
}

static const void *model_data(const DnModel *model, uint32_t offset)
{
    return (const char *)model + offset;
}

static const DnModelDetail *choose_detail(const DnView *view, const DnModel *model,
                                          const DnMatrix *transform)
{
    const DnModelDetail *detail = model_data(model, model->details);
    if (model->detail_count == 1)
        return detail;
    /* Within an eighth of the scale, without a square root. */
    DnVec3 up = dn_matrix_column(transform, 1);
    DnFixed longest = dn_max(dn_max(dn_abs(up.x), dn_abs(up.y)), dn_abs(up.z));
    DnFixed scale = longest + (dn_abs(up.x) + dn_abs(up.y) + dn_abs(up.z) - longest) / 3;
    DnFixed depth = dn_matrix_point(&view->matrix, dn_matrix_column(transform, 3)).z;
    int64_t allowed = (int64_t)depth * DETAIL_TOLERANCE >> 16;
    const DnModelDetail *last = detail + model->detail_count - 1;
    while (detail < last &&
           (int64_t)dn_fixed_mul(detail[1].error, scale) * view->focal_length <= allowed)
        detail++;
    return detail;
}

void dn_model_draw_styled(DnView *view, const DnAnimator *animator, const DnMatrix *transform,
                          const DnStyle *style)
{
    const DnModel *model = animator->model;
    const DnModelDetail *detail = choose_detail(view, model, transform);
    const DnMesh *mesh = model_data(model, detail->mesh);
    Pose *pose = dn_work_alloc(sizeof *pose);
    if (!pose) {
        dn_list_drop((int)mesh->face_count);
        return;
    }
    DnInstance *instance = dn_instance_submit(view, mesh, transform, style, draw_part);
    if (!instance)
        return;

    DnPose blended = dn_animator_pose(animator);
    for (int i = 0; i < 4; i++)
        pose->keys[i] = model_data(model, detail->keys + blended.keys[i] * detail->key_size);
    pose->normals = model_data(model, model->normals);
    pose->between[0] = blended.between[0];
    pose->between[1] = blended.between[1];
    pose->fading = blended.fading;
    instance->pose = pose;
}

void dn_model_draw(DnView *view, const DnAnimator *animator, const DnMatrix *transform)
{
    dn_model_draw_styled(view, animator, transform, NULL);
}

static const DnMesh *finest_mesh(const DnModel *model)
{
    return model_data(model, ((const DnModelDetail *)model_data(model, model->details))->mesh);
}

DnSphere dn_model_bounds(const DnModel *model)
{
    return dn_mesh_bounds(finest_mesh(model));
}

int dn_model_quad_count(const DnModel *model)
{
    return dn_mesh_quad_count(finest_mesh(model));
}

/* Animated models: the mesh path, with two keys for each position and normal. */
#pragma GCC optimize("no-ivopts")

#include "format/model.h"
#include "gfx/mesh/shade.h"

#include <dn/model.h>

/* A simpler version is drawn where it strays by no more than this many pixels. */
#define DETAIL_TOLERANCE DN_FIX(1.5)

enum { WEIGHT_ONE = 16384, BLEND_ONE = 32768 };

typedef struct Pose {
    /* Two keys and where the pose lies between them: exact unless it is fading, and then near
     * enough for light. */
    const char *from, *to;
    const DnMeshVector *normals;
    int16_t between;
    DnPose exact;
    const char *keys;
    uint32_t key_size;
} Pose;

DN_INLINE const char *key_of(const Pose *pose, int index)
{
    return pose->keys + pose->exact.keys[index] * pose->key_size;
}

DN_INLINE void weigh_keys(const DnPose *pose, int16_t weights[4])
{
    for (int pair = 0; pair < 2; pair++) {
        uint32_t share = pair ? pose->fading >> 1 : WEIGHT_ONE - (pose->fading >> 1);
        uint32_t second = share * pose->between[pair] * (DN_FIXED_ONE / BLEND_ONE) >> 16;
        weights[2 * pair] = (int16_t)(share - second);
        weights[2 * pair + 1] = (int16_t)second;
    }
}

DN_HOT(blend)
static void blend_positions(const Pose *pose, const DnMeshPart *part, DnMeshVector *out)
{
    int16_t weights[4];
    weigh_keys(&pose->exact, weights);
    const char *a = key_of(pose, 0) + part->positions;
    const char *b = key_of(pose, 1) + part->positions;
    /* Without a fade the second pair has no weight, and the first is in the cache. */
    const char *c = pose->exact.fading ? key_of(pose, 2) + part->positions : a;
    const char *d = pose->exact.fading ? key_of(pose, 3) + part->positions : a;
    int16_t *result = &out->x;
    int count = dn_part_position_count(part);
    do {
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            const int16_t *weight = weights;
            uint32_t sum;
            __asm__ volatile("clrmac\n\t"
                             "mac.w @%1+, @%2+\n\t"
                             "mac.w @%1+, @%3+\n\t"
                             "mac.w @%1+, @%4+\n\t"
                             "mac.w @%1+, @%5+\n\t"
                             "sts macl, %0"
                             : "=r"(sum), "+&r"(weight), "+&r"(a), "+&r"(b), "+&r"(c), "+&r"(d)
                             :
                             : "mach", "macl", "memory");
            *result++ = (int16_t)(sum * (DN_FIXED_ONE / WEIGHT_ONE) >> 16);
        }
    } while (--count);
}

/* The usual case needs no blending at all: each row is split between the two keys. */
DN_INLINE void project_between_keys(const Pose *pose, const DnMeshPart *part)
{
    const DnProjector *projector = &DN_WORKER->projector;
    if (!dn_part_work()->has_projector) {
        dn_part_make_projector();
        for (int i = 0; i < 3; i++)
            dn_split_vector(projector->rows[i], pose->between, DN_PART->key_rows[i]);
    }
    dn_project_keys(projector, DN_PART->key_rows[0], pose->from + part->positions,
                    pose->to + part->positions, dn_part_position_count(part), DN_WORKER->vertices);
    dn_part_copy_vertices();
}

__attribute__((noinline)) static uint32_t project_blended(const Pose *pose, const DnMeshPart *part)
{
    blend_positions(pose, part, DN_PART->positions);
    return dn_part_project(dn_part_make_projector(), DN_PART->positions);
}

/* The part's normals, after the first `skipped`. */
DN_INLINE DnKeyNormals key_normals(const DnPartJob *job, int skipped)
{
    const Pose *pose = job->instance->pose;
    uint32_t at = job->part->normals + skipped;
    return (DnKeyNormals){ pose->normals, (const uint8_t *)pose->from + at,
                           (const uint8_t *)pose->to + at, pose->between };
}

DN_INLINE void shade_vertices(void)
{
    const DnPartJob *job = &dn_part_work()->job;
    DnKeyNormals *normals = (DnKeyNormals *)DN_PART->loop_room;
    *normals = key_normals(job, 0);
    if (job->part->vertex_shade != DN_VERTEX_SHADE_NONE)
        dn_shade_keyed_vertices(job->part->vertex_shade, normals, job->part->vertex_count);
}

__attribute__((noinline)) static void shade_faces(const DnPartJob *job)
{
    bool after_vertices = job->part->vertex_shade != DN_VERTEX_SHADE_NONE;
    DnKeyNormals normals = key_normals(job, after_vertices ? job->part->vertex_count : 0);
    dn_shade_keyed_faces(&normals);
}

/* The pose in the on-chip RAM is gone by now. */
__attribute__((noinline)) static void emit_clipped(const Pose *pose, const DnMeshPart *part)
{
    DnMeshVector positions[DN_PART_MAX_VERTICES];
    blend_positions(pose, part, positions);
    dn_part_emit_clipped(positions);
}

DN_HOT(model) static void draw_part(void)
{
    const DnPartJob *job = &dn_part_work()->job;
    const Pose *pose = job->instance->pose;
    uint32_t outcodes = 0;
    if (DN_LIKELY(job->whole && !pose->exact.fading)) {
        project_between_keys(pose, job->part);
    } else {
        outcodes = project_blended(pose, job->part);
        if (outcodes == DN_PART_HIDDEN)
            return;
    }
    /* Shades overwrite outcodes; but culling last leaves the faces in the cache for emitting. */
    if (DN_UNLIKELY(outcodes)) {
        if (outcodes & DN_OUT_UNUSABLE)
            dn_cull_crossing_by_winding();
        else
            dn_cull_by_winding();
        dn_cull_by_outcodes();
    }
    shade_vertices();
    if (!outcodes)
        dn_cull_by_winding();

    job = &dn_part_work()->job;
    if (dn_part_has_flat_faces(dn_part_work()))
        shade_faces(job);
    dn_part_emit();
    if (DN_UNLIKELY(DN_PART->crossing_count))
        emit_clipped(job->instance->pose, job->part);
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
    int64_t allowed = (int64_t)depth * dn_fixed_mul(DETAIL_TOLERANCE, view->coarseness) >> 16;
    const DnModelDetail *last = detail + model->detail_count - 1;
    while (detail < last &&
           (int64_t)dn_fixed_mul(detail[1].error, scale) * view->focal_length <= allowed)
        detail++;
    return detail;
}

static bool is_mirrored(const DnInstance *instance)
{
    /* The signs survive the loss of the low bits, as the axes are at right angles. */
    const DnFixed(*axes)[3] = instance->axes;
    const DnFixed across[3] = {
        dn_fixed_mul(axes[0][1], axes[1][2]) - dn_fixed_mul(axes[0][2], axes[1][1]),
        dn_fixed_mul(axes[0][2], axes[1][0]) - dn_fixed_mul(axes[0][0], axes[1][2]),
        dn_fixed_mul(axes[0][0], axes[1][1]) - dn_fixed_mul(axes[0][1], axes[1][0]),
    };
    return dn_dot3_wide(across, axes[2]) < 0;
}

/*
 * A face with no area on the screen is covered by its neighbours, except in a limb that is thinner
 * than a pixel. So it is drawn only in models whose faces are a pixel or two across.
 */
static bool is_small(const DnView *view, const DnInstance *instance)
{
    enum { SQUARED_PIXELS_PER_FACE = 4 };
    const DnMesh *mesh = instance->mesh;
    DnFixed radius = instance->inverse_scale
                         ? dn_fixed_div(mesh->radius, instance->inverse_scale[1])
                         : mesh->radius;
    dn_divu_start(view->focal_length, 0, dn_max(instance->seen.z, DN_FIXED_ONE / 16));
    int32_t pixels = dn_min(dn_mul_high(radius, dn_divu_quotient()), INT16_MAX);
    return (uint32_t)(pixels * pixels) < SQUARED_PIXELS_PER_FACE * mesh->face_count;
}

static void set_pose(Pose *pose, const DnModel *model, const DnModelDetail *detail, DnPose blend)
{
    pose->keys = model_data(model, detail->keys);
    pose->key_size = detail->key_size;
    pose->exact = blend;
    pose->normals = model_data(model, model->normals);
    int from = 0;
    int to = 1;
    if (DN_UNLIKELY(blend.fading)) {
        from = blend.between[0] >= BLEND_ONE / 2;
        to = 2 + (blend.between[1] >= BLEND_ONE / 2);
    }
    pose->from = key_of(pose, from);
    pose->between = blend.fading ? blend.fading : blend.between[0];
    pose->to = key_of(pose, to);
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

    set_pose(pose, model, detail, dn_animator_pose(animator));
    instance->pose = pose;
    instance->mirrored = is_mirrored(instance);
    instance->least_area = is_small(view, instance) ? 0 : 1;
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

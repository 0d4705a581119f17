#include "gfx/mesh/instance.h"

#include "saturn/sh2.h"

#include <dn/assert.h>

enum {
    MIN_UNIT_LOG2 = -8,
    MAX_UNIT_LOG2 = 15,
    /* A squared length this near to 1 is taken for 1; the normals' margins allow for it. */
    RIGID_TOLERANCE = DN_FIXED_ONE / 256,
    /* `extent` becomes this z, times 65536: as much as keeps the rows within 16 bits. */
    EXTENT_DEPTH = 8000,
    MIN_EXTENT = DN_FIXED_HALF,
    /* Depths are good to about extent / EXTENT_DEPTH; the sort is promised four times that. */
    DEPTH_ERROR_LOG2 = 11,
    /* Textures are stretched over what is left of a clipped face, so clipping to the screen would
     * bend them; but VDP1 spends time on all that it is given. */
    MESH_GUARD_BAND = 400,
};

#define MAX_SCALE DN_FIX(100)
#define MIN_SCALE DN_FIX(0.01)
#define MAX_RADIUS DN_FIX(8000)

/* The SH-2 has no variable shift. Each is 2^(unit_log2 - MIN_UNIT_LOG2). */
DN_INLINE int32_t unit_of(const DnMesh *mesh)
{
    static const int32_t powers[MAX_UNIT_LOG2 - MIN_UNIT_LOG2 + 1] = {
        1 << 0,  1 << 1,  1 << 2,  1 << 3,  1 << 4,  1 << 5,  1 << 6,  1 << 7,
        1 << 8,  1 << 9,  1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15,
        1 << 16, 1 << 17, 1 << 18, 1 << 19, 1 << 20, 1 << 21, 1 << 22, 1 << 23,
    };
    return powers[mesh->unit_log2 - MIN_UNIT_LOG2];
}

DN_INLINE DnFixed dot3(const DnFixed *a, const DnFixed *b)
{
    return dn_fixed_from_wide(dn_dot3_wide(a, b));
}

DN_INLINE void transform_point(const DnMatrix *matrix, const DnFixed *point, DnVec3 *out)
{
    out->x = dot3(matrix->m[0], point) + matrix->m[0][3];
    out->y = dot3(matrix->m[1], point) + matrix->m[1][3];
    out->z = dot3(matrix->m[2], point) + matrix->m[2][3];
}

/* ---- On the master ---- */

DN_INLINE bool is_unit(const DnFixed *axis)
{
    return (uint32_t)(dot3(axis, axis) - (DN_FIXED_ONE - RIGID_TOLERANCE)) <= 2 * RIGID_TOLERANCE;
}

/* Returns the largest scale, or 0 if the instance cannot be drawn. */
static DnFixed measure_scale(DnInstance *instance)
{
    DnFixed *inverse = dn_arena_alloc(dn_arena_frame(), 3 * sizeof *inverse);
    if (!inverse)
        return 0;
    DnFixed largest = 0;
    for (int j = 0; j < 3; j++) {
        const DnFixed *axis = instance->axes[j];
        DnFixed scale = dn_sqrt_wide((uint64_t)dn_dot3_wide(axis, axis)) + 1;
        inverse[j] = dn_fixed_div(DN_FIXED_ONE, dn_max(scale, MIN_SCALE));
        largest = dn_max(largest, scale);
    }
    DN_DEBUG_ASSERT(largest <= MAX_SCALE + DN_FIXED_ONE, "a mesh is scaled by more than 100");
    instance->inverse_scale = inverse;
    return largest <= MAX_SCALE + DN_FIXED_ONE ? dn_max(largest, MIN_SCALE) : 0;
}

static const DnStyle *keep_style(const DnStyle *style)
{
    DnStyle *kept = dn_arena_alloc(dn_arena_frame(), sizeof *kept);
    if (kept)
        *kept = *style;
    return kept;
}

/* Narrows `work` from the whole mesh to each of its parts. False if none may be seen. */
static bool submit_parts(DnView *view, const DnInstance *instance, DnFixed scale, bool whole,
                         DnSortedWork *work)
{
    const DnMesh *mesh = instance->mesh;
    /* From mesh units to view space, but for a shift that keeps small units precise. */
    DnFixed rows[3][3];
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            rows[i][j] = dot3(view->matrix.m[i], instance->axes[j]);
    }
    int32_t unit = unit_of(mesh) << 7;
    DnFixed bias = instance->seen.z - work->depth;
    DnFixed error = work->reach - work->radius;
    bool any = false;
    for (const DnMeshPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        DnFixed centre[3] = { dn_fixed_mul(2 * part->centre.x, unit),
                              dn_fixed_mul(2 * part->centre.y, unit),
                              dn_fixed_mul(2 * part->centre.z, unit) };
        DnVec3 seen = { instance->seen.x + dot3(rows[0], centre),
                        instance->seen.y + dot3(rows[1], centre),
                        instance->seen.z + dot3(rows[2], centre) };
        DnFixed radius = dn_fixed_mul(dn_fixed_mul(2 * part->radius, unit), scale) + error;
        DnVisibility visibility = whole ? DN_WHOLLY_VISIBLE : dn_view_classify(view, seen, radius);
        if (visibility == DN_HIDDEN)
            continue;
        DnPartJob *job = dn_arena_alloc(dn_arena_frame(), sizeof *job);
        if (!job) {
            dn_list_drop(part->face_count);
            continue;
        }
        *job = (DnPartJob){ instance, part, visibility == DN_WHOLLY_VISIBLE };
        work->data = job;
        work->depth = seen.z - bias;
        work->reach = radius;
        work->quads = part->face_count;
        dn_work_sorted(view, work);
        any = true;
    }
    return any;
}

typedef struct Submitted {
    DnInstance instance;
    DnPartJob only_job;
} Submitted;

/* Fills in everything that comes from the transform, and returns the scale as measure_scale. */
DN_INLINE DnFixed place(DnInstance *instance, const DnView *view, const DnMesh *mesh,
                        const DnMatrix *transform)
{
    for (int j = 0; j < 3; j++) {
        instance->axes[j][0] = transform->m[0][j];
        instance->axes[j][1] = transform->m[1][j];
        instance->axes[j][2] = transform->m[2][j];
    }
    transform_point(transform, mesh->centre, &instance->centre);
    transform_point(&view->matrix, &instance->centre.x, &instance->seen);
    instance->mesh = mesh;
    instance->inverse_scale = NULL;
    bool rigid =
        is_unit(instance->axes[0]) && is_unit(instance->axes[1]) && is_unit(instance->axes[2]);
    return rigid ? DN_FIXED_ONE + RIGID_TOLERANCE / 2 : measure_scale(instance);
}

DnInstance *dn_instance_submit(DnView *view, const DnMesh *mesh, const DnMatrix *transform,
                               const DnStyle *style, DnWorkFunction function)
{
    DN_DEBUG_ASSERT(mesh->magic == DN_MESH_MAGIC, "this is not a mesh, or its scene is gone");
    DnArena *arena = dn_arena_frame();
    DnArenaMark mark = dn_arena_mark(arena);
    Submitted *submitted = dn_arena_alloc(arena, sizeof *submitted);
    DnInstance *instance = &submitted->instance;
    DnFixed scale = submitted ? place(instance, view, mesh, transform) : 0;
    int64_t bound = (int64_t)dn_max(mesh->radius, unit_of(mesh) << 6) * scale >> 16;
    if (!scale || bound > MAX_RADIUS) {
        dn_list_drop((int)mesh->face_count);
        return NULL;
    }

    DnFixed radius = dn_fixed_mul(mesh->radius, scale);
    DnVisibility visibility = dn_view_classify(view, instance->seen, radius);
    if (visibility == DN_HIDDEN) {
        dn_arena_rewind(arena, mark);
        return NULL;
    }
    instance->extent = dn_max(dn_abs(instance->seen.z) + (DnFixed)bound, MIN_EXTENT);
    instance->style = style ? keep_style(style) : NULL;

    bool whole = visibility == DN_WHOLLY_VISIBLE;
    DnSortedWork work = {
        .function = function,
        .data = &submitted->only_job,
        .depth = instance->seen.z - (instance->style ? style->depth_bias : 0),
        .reach = radius + (instance->extent >> DEPTH_ERROR_LOG2),
        .quads = (int)mesh->face_count,
        .centre = &instance->centre,
        .radius = radius,
    };
    if (mesh->part_count != 1)
        return submit_parts(view, instance, scale, whole, &work) ? instance : NULL;
    submitted->only_job = (DnPartJob){ instance, mesh->parts, whole };
    dn_work_sorted(view, &work);
    return instance;
}

/* ---- In work items ---- */

DN_HOT(mesh) DnDepthScale dn_instance_project(DnWorker *worker, const DnInstance *instance)
{
    const DnView *view = worker->view;
    DnProjector *projector = &worker->projector;
    /* From 16.16 metres to the projector's units, in 16.16. */
    dn_divu_start(EXTENT_DEPTH, 0, instance->extent);
    DnFixed focal = view->focal_length * (DN_FIXED_ONE / DN_PROJECT_NUMERATOR);
    DnFixed x = dn_fixed_mul(instance->seen.x, focal);
    DnFixed y = dn_fixed_mul(instance->seen.y, focal);
    int32_t gain = dn_divu_quotient();
    dn_divu_start(1 << 7, 0, gain);

    projector->offsets[DN_ROW_Z] = dn_fixed_mul(instance->seen.z, gain);
    projector->offsets[DN_ROW_X] = dn_fixed_mul(x, gain);
    projector->offsets[DN_ROW_Y] = dn_fixed_mul(y, gain);
    if (view->camera.near < instance->extent)
        projector->near = dn_max(dn_fixed_mul(view->camera.near, gain), DN_PROJECT_MIN_NEAR);
    else
        projector->near = INT32_MAX;
    projector->guard = MESH_GUARD_BAND;
    projector->lens_rate = view->lens_rate;

    int32_t row_gain = dn_fixed_mul(gain, unit_of(instance->mesh));
    int16_t *entry = projector->rows[0];
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            *entry++ =
                (int16_t)((int64_t)dot3(view->projection[i], instance->axes[j]) * row_gain >> 32);
    }
    return (DnDepthScale){ dn_divu_quotient(), instance->style ? -instance->style->depth_bias : 0 };
}

DN_HOT(mesh) void dn_instance_eye(const DnInstance *instance, const DnView *view, int16_t eye[4])
{
    enum { LIMIT = 16384 };
    const DnFixed way[3] = { view->camera.position.x - instance->centre.x,
                             view->camera.position.y - instance->centre.y,
                             view->camera.position.z - instance->centre.z };
    DnFixed x = dot3(instance->axes[0], way);
    DnFixed y = dot3(instance->axes[1], way);
    DnFixed z = dot3(instance->axes[2], way);
    int32_t weight = unit_of(instance->mesh) * (DN_MESH_NORMAL_ONE >> -MIN_UNIT_LOG2);
    if (instance->inverse_scale) {
        /* With the axes at full length the products above might have overflowed. */
        DnFixed *coordinates[3] = { &x, &y, &z };
        int64_t wide[3];
        uint64_t all = 0;
        for (int j = 0; j < 3; j++) {
            DnFixed inverse = instance->inverse_scale[j];
            wide[j] =
                ((dn_dot3_wide(instance->axes[j], way) >> 16) * inverse >> 16) * inverse >> 16;
            all |= (uint64_t)(wide[j] < 0 ? -wide[j] : wide[j]);
        }
        bool large = all > INT32_MAX / 2;
        for (int j = 0; j < 3; j++)
            *coordinates[j] = (DnFixed)(large ? wide[j] >> 8 : wide[j]);
        weight = large ? weight >> 8 : weight;
    }

    /* The test is homogeneous, so any common factor that brings all four to 16 bits will do. */
    int32_t bound = dn_abs(x) | dn_abs(y) | dn_abs(z) | weight;
    if (bound > 2 * LIMIT) {
        dn_divu_start(LIMIT, 0, bound);
        int32_t factor = dn_divu_quotient();
        x = (int32_t)((int64_t)x * factor >> 32);
        y = (int32_t)((int64_t)y * factor >> 32);
        z = (int32_t)((int64_t)z * factor >> 32);
        weight = (int32_t)((int64_t)weight * factor >> 32);
    } else {
        x >>= 1, y >>= 1, z >>= 1, weight >>= 1;
    }
    eye[0] = (int16_t)x;
    eye[1] = (int16_t)y;
    eye[2] = (int16_t)z;
    eye[3] = (int16_t)-weight;
}

DN_HOT(mesh)
void dn_instance_direction(const DnInstance *instance, const DnVec3 *direction, int32_t length,
                           int16_t out[3])
{
    for (int j = 0; j < 3; j++) {
        DnFixed along = dot3(instance->axes[j], &direction->x);
        if (instance->inverse_scale)
            along = dn_clamp(dn_fixed_mul(along, instance->inverse_scale[j]), -DN_FIXED_ONE,
                             DN_FIXED_ONE);
        out[j] = (int16_t)(along * length >> 16);
    }
}

bool dn_instance_is_mirrored(const DnInstance *instance)
{
    DnVec3 axes[3];
    for (int j = 0; j < 3; j++)
        axes[j] = (DnVec3){ instance->axes[j][0], instance->axes[j][1], instance->axes[j][2] };
    return dn_vec3_dot_wide(dn_vec3_cross(axes[0], axes[1]), axes[2]) < 0;
}

#pragma GCC optimize("no-ivopts")

#include "gfx/mesh/part.h"

#include <dn/assert.h>

enum {
    MIN_UNIT_LOG2 = -DN_UNIT_FRACTION_BITS,
    MAX_UNIT_LOG2 = 15,
    /* A squared length this near to 1 is taken for 1; the normals' margins allow for it. */
    RIGID_TOLERANCE = DN_FIXED_ONE / 256,
    MAX_RADIUS_METRES = 8200, /* With the farthest far plane, sums stay within 31 bits. */
    MIN_EXTENT = DN_FIXED_HALF,
    /* Depths are good to about extent / DN_EXTENT_DEPTH; the sort is promised four times that. */
    DEPTH_ERROR_LOG2 = 11,
};

#define MAX_SCALE DN_FIX(100)
#define MIN_SCALE DN_FIX(0.01)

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

DN_INLINE void transform_point(const DnMatrix *matrix, const DnFixed *point, DnVec3 *out)
{
    out->x = dn_dot3(matrix->m[0], point) + matrix->m[0][3];
    out->y = dn_dot3(matrix->m[1], point) + matrix->m[1][3];
    out->z = dn_dot3(matrix->m[2], point) + matrix->m[2][3];
}

/* ---- On the master ---- */

DN_INLINE bool is_unit(const DnFixed *axis)
{
    return (uint32_t)(dn_dot3(axis, axis) - (DN_FIXED_ONE - RIGID_TOLERANCE)) <=
           2 * RIGID_TOLERANCE;
}

/* Returns the largest scale, or 0 if the instance cannot be drawn. */
__attribute__((noinline)) static DnFixed measure_scale(DnInstance *instance)
{
    DnFixed *inverse = dn_work_alloc(3 * sizeof *inverse);
    if (!inverse)
        return 0;
    DnFixed largest = 0;
    int64_t measured = 0;
    for (int j = 0; j < 3; j++) {
        int64_t squared = dn_dot3_wide(instance->axes[j], instance->axes[j]);
        /* One scale for all three is the usual case, and a root is dear. */
        if (j && (uint64_t)(squared - measured + (measured >> 10)) <= (uint64_t)measured >> 9) {
            inverse[j] = inverse[j - 1];
            continue;
        }
        measured = squared;
        DnFixed scale = dn_sqrt_wide((uint64_t)squared) + 1;
        inverse[j] = dn_fixed_div(DN_FIXED_ONE, dn_max(scale, MIN_SCALE));
        largest = dn_max(largest, scale + (scale >> 10));
    }
    DN_DEBUG_ASSERT(largest <= MAX_SCALE + DN_FIXED_ONE, "a mesh is scaled by more than 100");
    instance->inverse_scale = inverse;
    return largest <= MAX_SCALE + DN_FIXED_ONE ? dn_max(largest, MIN_SCALE) : 0;
}

static const DnStyle *keep_style(const DnStyle *style)
{
    DnStyle *kept = dn_work_alloc(sizeof *kept);
    if (kept)
        *kept = *style;
    return kept;
}

/*
 * The view's x and y axes, turned by as much as the instance lies off the line of sight. Whatever u
 * and v are the two come out at length 1 and square to each other, so the distance can be a guess.
 */
__attribute__((noinline)) static void find_reflection(DnInstance *instance, const DnView *view)
{
    DnVec3 seen = instance->seen;
    DnFixed span =
        2 * dn_abs(seen.z) + ((dn_abs(seen.x) + dn_abs(seen.y)) >> 2) + DN_FIXED_HALF / 64;
    dn_divu_start(1 << 7, 0, span + 1);
    int32_t inverse = dn_divu_quotient();
    DnFixed u = dn_fixed_mul(seen.x, inverse) >> 7;
    DnFixed v = dn_fixed_mul(seen.y, inverse) >> 7;
    dn_divu_start(2, 0, DN_FIXED_ONE + dn_fixed_mul(u, u) + dn_fixed_mul(v, v));
    DnFixed k = dn_divu_quotient();
    const DnFixed(*m)[4] = view->matrix.m;
    DnFixed ray[3];
    for (int j = 0; j < 3; j++)
        ray[j] = dn_fixed_mul(m[0][j], u) + dn_fixed_mul(m[1][j], v) + m[2][j];
    for (int axis = 0; axis < 2; axis++) {
        DnFixed turn = -dn_fixed_mul(k, axis ? v : u);
        DnFixed world[3];
        for (int j = 0; j < 3; j++)
            world[j] = m[axis][j] + dn_fixed_mul(ray[j], turn);
        dn_instance_direction(instance, (const DnVec3 *)world, DN_MESH_NORMAL_ONE,
                              instance->reflection[axis]);
    }
}

DN_INLINE bool reflects(const DnMesh *mesh)
{
    for (const DnMeshPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        if (part->vertex_shade == DN_VERTEX_SHADE_ENVIRONMENT)
            return true;
    }
    return false;
}

DN_INLINE bool is_whole(const DnView *view, DnVisibility visibility)
{
    return visibility == DN_WHOLLY_VISIBLE && !view->lens_rate;
}

DN_INLINE void submit_job(DnView *view, DnPartsJob job, DnSortedWork work)
{
    DnPartsJob *kept = dn_work_alloc(sizeof *kept);
    if (!kept) {
        dn_list_drop(work.quads);
        return;
    }
    kept->instance = job.instance;
    kept->first = job.first;
    *(uint32_t *)kept->claims = 0;
    kept->count = job.count;
    kept->whole = job.whole;
    work.data = kept;
    work.divisible = job.count > 1;
    dn_work_sorted(view, &work);
}

/* Narrows `work` from the whole mesh to each of its parts, and submits those that may be seen. */
__attribute__((noinline)) static void submit_parts(DnView *view, const DnInstance *instance,
                                                   DnFixed scale, const DnSortedWork *work)
{
    const DnMesh *mesh = instance->mesh;
    DnFixed rows[3][3];
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            rows[i][j] = dn_dot3(view->matrix.m[i], instance->axes[j]);
    }
    int32_t half_unit = instance->unit << (15 - DN_UNIT_FRACTION_BITS); /* 16.16 of 16.16 metres. */
    for (const DnMeshPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        DnFixed centre[3] = { dn_fixed_mul(2 * part->centre.x, half_unit),
                              dn_fixed_mul(2 * part->centre.y, half_unit),
                              dn_fixed_mul(2 * part->centre.z, half_unit) };
        DnVec3 way = { dn_dot3(rows[0], centre), dn_dot3(rows[1], centre),
                       dn_dot3(rows[2], centre) };
        DnSortedWork narrowed = *work;
        narrowed.depth += way.z;
        narrowed.reach +=
            dn_fixed_mul(dn_fixed_mul(2 * part->radius, half_unit), scale) - work->radius;
        DnVisibility visibility =
            dn_view_classify(view, dn_vec3_add(instance->seen, way), narrowed.reach);
        narrowed.quads = part->face_count;
        if (visibility != DN_HIDDEN)
            submit_job(view, (DnPartsJob){ instance, part, .count = 1, is_whole(view, visibility) },
                       narrowed);
    }
}

/* Fills in everything that comes from the transform, and returns the scale as measure_scale. */
DN_INLINE DnFixed place(DnInstance *instance, const DnView *view, const DnMesh *mesh,
                        const DnMatrix *transform)
{
    instance->mesh = mesh;
    instance->inverse_scale = NULL;
    instance->unit = unit_of(mesh);
    DnFixed *axis = instance->axes[0];
    DnFixed *centre = &instance->centre.x;
    for (const DnFixed *row = transform->m[0]; axis != instance->axes[1]; row += 4, axis++) {
        axis[0] = row[0];
        *centre++ = dn_dot3(row, mesh->centre) + row[3];
        axis[3] = row[1];
        axis[6] = row[2];
    }
    transform_point(&view->matrix, &instance->centre.x, &instance->seen);
    bool rigid =
        is_unit(instance->axes[0]) && is_unit(instance->axes[1]) && is_unit(instance->axes[2]);
    return DN_LIKELY(rigid) ? DN_FIXED_ONE + RIGID_TOLERANCE / 2 : measure_scale(instance);
}

DnInstance *dn_instance_submit(DnView *view, const DnMesh *mesh, const DnMatrix *transform,
                               const DnStyle *style, void (*draw_part)(void))
{
    DN_DEBUG_ASSERT(mesh->magic == DN_MESH_MAGIC, "this is not a mesh, or its scene is gone");
    const size_t size = sizeof(DnInstance) + (reflects(mesh) ? sizeof(int16_t[2][3]) : 0);
    DnInstance *instance = dn_work_alloc(size);
    DnFixed scale = instance ? place(instance, view, mesh, transform) : 0;
    /* The units reach this far each way, whatever the vertices do. */
    DnFixed span = scale ? instance->unit * (DN_MESH_NORMAL_ONE >> DN_UNIT_FRACTION_BITS) : 0;
    span = dn_max(span, mesh->radius);
    if (DN_UNLIKELY(!scale || dn_mul_high(span, scale) > MAX_RADIUS_METRES)) {
        dn_list_drop((int)mesh->face_count);
        return NULL;
    }

    DnFixed radius = dn_fixed_mul(mesh->radius, scale);
    DnVisibility visibility = dn_view_classify(view, instance->seen, radius);
    if (visibility == DN_HIDDEN) {
        dn_work_free_last(instance, size);
        return NULL;
    }
    DnFixed extent = dn_max(dn_abs(instance->seen.z) + dn_fixed_mul(span, scale), MIN_EXTENT);
    instance->extent = extent;
    instance->draw_part = draw_part;
    style = instance->style = DN_UNLIKELY(style) ? keep_style(style) : NULL;

    if (DN_UNLIKELY(size != sizeof(DnInstance)))
        find_reflection(instance, view);

    DnSortedWork work = {
        .function = dn_parts_run,
        .quads = (int)mesh->face_count,
        .depth = instance->seen.z - (style ? style->depth_bias : 0),
        .reach = radius + ((uint32_t)extent >> DEPTH_ERROR_LOG2),
        .centre = &instance->centre,
        .radius = radius,
    };
    if (mesh->part_count > DN_FEW_PARTS ||
        (mesh->part_count > 1 && visibility != DN_WHOLLY_VISIBLE)) {
        DnSortedWork whole = work;
        submit_parts(view, instance, scale, &whole);
        return instance;
    }
    submit_job(view,
               (DnPartsJob){ instance, mesh->parts, .count = (uint8_t)mesh->part_count,
                             is_whole(view, visibility) },
               work);
    return instance;
}

/* ---- In work items ---- */

DN_HOT(mesh) void dn_parts_run(DnWorker *worker, const void *data)
{
    (void)worker;
    DnPartsJob *job = (DnPartsJob *)data;
    DnPartWork *work = dn_part_work();
    work->job.instance = job->instance;
    work->job.whole = job->whole;
    work->shader = 0;
    work->has_eye = work->has_projector = false;
    for (int i = 0; i < job->count; i++) {
        if (job->count > 1 && !dn_try_lock(&job->claims[i]))
            continue;
        work = dn_part_work();
        const DnMesh *mesh = job->instance->mesh;
        const DnMeshPart *part = work->job.part = job->first + i;
        work->faces = dn_mesh_data(mesh, part->faces);
        work->batches = dn_mesh_data(mesh, part->batches);
        work->batches_end = work->batches + part->batch_count;
        work->crossing_count = work->table_count = 0;
        job->instance->draw_part();
    }
}

void dn_instance_scaled_eye(const DnInstance *instance, const DnFixed way[3], int32_t wide[4])
{
    int64_t eye[3];
    uint64_t all = 0;
    for (int j = 0; j < 3; j++) {
        DnFixed inverse = instance->inverse_scale[j];
        DnFixed along = dn_fixed_from_wide((dn_dot3_wide(instance->axes[j], way) >> 16) * inverse);
        eye[j] = (int64_t)along * inverse >> 16;
        all |= (uint64_t)(eye[j] < 0 ? -eye[j] : eye[j]);
    }
    bool large = all > INT32_MAX / 2;
    for (int j = 0; j < 3; j++)
        wide[j] = (int32_t)(large ? eye[j] >> 8 : eye[j]);
    if (large)
        wide[3] >>= 8;
}

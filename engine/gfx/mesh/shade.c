/* Turns normals into Gouraud colours. The light is moved into the mesh's space, never they out. */
#include "gfx/mesh/look.h"

enum {
    /* A dot product runs over 64 steps of 2^24. The margin takes the rounding of both vectors. */
    STEP_LOG2 = 24,
    LENGTH_PER_STEP = 507,
    GREEN_SHIFT = 5,
    BLUE_NEUTRAL = 16 << 10,
};

static void tint_ramp(DnRamp *out, const DnRamp *in, const int8_t tint[3])
{
    /* dn_add_shade reaches from -16 to 15, so it is applied in two halves. */
    uint32_t halves[2] = { 0 };
    for (int i = 2; i >= 0; i--) {
        int amount = dn_clamp(tint[i], -32, 30);
        halves[0] = halves[0] << 5 | (16 + (amount >> 1));
        halves[1] = halves[1] << 5 | (16 + amount - (amount >> 1));
    }
    uint32_t tinted = 0;
    for (int i = 0; i < DN_RAMP_STEPS; i++) {
        if (i == 0 || in->colours[i] != in->colours[i - 1])
            tinted = dn_add_shade(dn_add_shade(in->colours[i], halves[0]), halves[1]);
        out->colours[i] = (uint16_t)tinted;
    }
}

/* Makes vector `index` spread the normals over `low` to `high`, along `direction`. */
static void set_range(DnPartWork *work, int index, const DnVec3 *direction, int low, int high)
{
    int steps = high - low + 1;
    dn_instance_direction(work->job->instance, direction, steps * LENGTH_PER_STEP,
                          &work->vectors[3 * index]);
    work->biases[index] = (2 * low + steps) << (STEP_LOG2 - 1);
}

/* The view's x and y axes, turned by as much as the instance lies off the line of sight. */
static void environment_axes(const DnView *view, DnVec3 seen, DnVec3 axes[2])
{
    DnVec3 ray = seen.z > 0 ? dn_vec3_normalize(seen) : DN_VEC3(0, 0, 1);
    ray.z += DN_FIXED_ONE;
    DnVec3 right = dn_vec3_scale(ray, -dn_fixed_div(ray.x, ray.z));
    DnVec3 down = dn_vec3_scale(ray, -dn_fixed_div(ray.y, ray.z));
    right.x += DN_FIXED_ONE;
    down.y += DN_FIXED_ONE;
    axes[0] = dn_matrix_direction_back(&view->matrix, right);
    axes[1] = dn_matrix_direction_back(&view->matrix, down);
}

static void light_palette(DnWorker *worker, DnVertexShade kind)
{
    DnPartWork *work = dn_part_work(worker);
    const DnInstance *instance = work->job->instance;
    const DnMeshPart *part = work->job->part;
    int bank = instance->style ? instance->style->bank : 0;
    if (kind == DN_VERTEX_SHADE_METAL) {
        set_range(work, 0, &worker->view->to_light, part->shade_min[0], part->shade_max[0]);
        work->biases[1] = BLUE_NEUTRAL + ((16 + bank) << GREEN_SHIFT);
        return;
    }
    DnVec3 axes[2];
    environment_axes(worker->view, instance->seen, axes);
    set_range(work, 0, &axes[0], part->shade_min[0], part->shade_max[0]);
    set_range(work, 1, &axes[1], part->shade_min[1] + bank, part->shade_max[1] + bank);
}

DN_HOT(mesh) void dn_part_light(DnWorker *worker, DnVertexShade kind)
{
    if (kind != DN_VERTEX_SHADE_LIGHT) {
        light_palette(worker, kind);
        return;
    }
    DnPartWork *work = dn_part_work(worker);
    const DnStyle *style = work->job->instance->style;
    set_range(work, 0, &worker->view->to_light, 0, DN_RAMP_STEPS - 1);
    work->ramp = worker->view->ramp.colours;
    if (style && (style->tint[0] | style->tint[1] | style->tint[2])) {
        tint_ramp(&work->own_ramp, &worker->view->ramp, style->tint);
        work->ramp = work->own_ramp.colours;
    }
}

DN_INLINE uint32_t step_of(int32_t bias, const int16_t **normal, const int16_t *vector)
{
    return (uint32_t)dn_mac3(bias, normal, &vector) >> STEP_LOG2;
}

DN_INLINE void shade_loop(const DnPartWork *work, DnVertexShade kind, const int16_t *normal,
                          int count, uint16_t *out, int stride)
{
    const uint16_t *ramp = work->ramp;
    const int32_t bias = work->biases[0];
    const int32_t second = work->biases[1];
    do {
        uint32_t shade = step_of(bias, &normal, work->vectors);
        if (kind == DN_VERTEX_SHADE_LIGHT) {
            shade = ramp[shade];
        } else if (kind == DN_VERTEX_SHADE_METAL) {
            shade += second;
        } else {
            normal -= 3;
            shade += (step_of(second, &normal, work->vectors + 3) << GREEN_SHIFT) + BLUE_NEUTRAL;
        }
        *out = (uint16_t)shade;
        out = (uint16_t *)((char *)out + stride);
    } while (--count);
}

DN_HOT(mesh)
void dn_shade_normals(const DnPartWork *work, DnVertexShade kind, const DnMeshVector *normals,
                      int count, uint16_t *out, int stride)
{
    if (kind == DN_VERTEX_SHADE_LIGHT)
        shade_loop(work, DN_VERTEX_SHADE_LIGHT, &normals->x, count, out, stride);
    else if (kind == DN_VERTEX_SHADE_METAL)
        shade_loop(work, DN_VERTEX_SHADE_METAL, &normals->x, count, out, stride);
    else
        shade_loop(work, DN_VERTEX_SHADE_ENVIRONMENT, &normals->x, count, out, stride);
}

DN_HOT(mesh) void dn_shade_planes(DnWorker *worker)
{
    DnPartWork *work = dn_part_work(worker);
    const DnPartJob *job = work->job;
    const char *planes = dn_mesh_data(job->instance->mesh, job->part->planes);
    bool lit = false;
    for (int i = 0, first = 0; i < job->part->batch_count; first += work->counts[i++]) {
        int count = work->counts[i];
        if (!count || !dn_shading_is_flat(work->batches[i].shading))
            continue;
        if (!lit)
            dn_part_light(worker, DN_VERTEX_SHADE_LIGHT);
        lit = true;
        const uint16_t *ramp = work->ramp;
        const int32_t bias = work->biases[0];
        const int16_t *offset = (const int16_t *)&work->shown[first];
        uint16_t *out = &work->face_shades[first];
        do {
            const int16_t *normal = (const int16_t *)(planes + (*offset++ >> 1));
            *out++ = ramp[step_of(bias, &normal, work->vectors)];
        } while (--count);
    }
}

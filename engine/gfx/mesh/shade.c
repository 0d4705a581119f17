#pragma GCC optimize("no-ivopts")

#include "gfx/mesh/shade.h"

#include "gfx/mesh/look.h"

enum { GREEN_SHIFT = 5, BLUE_NEUTRAL = 16 << 10 };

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

void dn_shade_tint(const DnStyle *style)
{
    if (!(style->tint[0] | style->tint[1] | style->tint[2]))
        return;
    tint_ramp(&DN_PART->own_ramp, &DN_WORKER->view->ramp, style->tint);
    DN_PART->ramp = DN_PART->own_ramp.colours;
}

static void set_range(int index, const DnVec3 *direction, int low, int high)
{
    dn_shade_set_range(dn_part_work(), index, direction, low, high);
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

__attribute__((noinline)) static void prepare_palette(DnVertexShade kind)
{
    const DnWorker *worker = DN_WORKER;
    DnPartWork *work = dn_part_work();
    const DnInstance *instance = work->job->instance;
    const DnMeshPart *part = work->job->part;
    int bank = instance->style ? instance->style->bank : 0;
    if (kind == DN_VERTEX_SHADE_METAL) {
        set_range(0, &worker->view->to_light, part->shade_min[0], part->shade_max[0]);
        work->biases[1] = BLUE_NEUTRAL + ((16 + bank) << GREEN_SHIFT);
        return;
    }
    DnVec3 axes[2];
    environment_axes(worker->view, instance->seen, axes);
    set_range(0, &axes[0], part->shade_min[0], part->shade_max[0]);
    set_range(1, &axes[1], part->shade_min[1] + bank, part->shade_max[1] + bank);
}

DN_HOT(smooth) void dn_shade_prepare(DnVertexShade kind)
{
    if (kind == DN_VERTEX_SHADE_LIGHT)
        dn_shade_prepare_light();
    else
        prepare_palette(kind);
}

DN_INLINE void shade_loop(const DnPartWork *work, DnVertexShade kind, const int16_t *normal,
                          int count, uint16_t *out, int stride)
{
    const uint16_t *ramp = work->ramp;
    const int32_t bias = work->biases[0];
    const int32_t second = work->biases[1];
    do {
        uint32_t shade = dn_shade_step(bias, &normal, work->vectors);
        if (kind == DN_VERTEX_SHADE_LIGHT) {
            shade = ramp[shade];
        } else if (kind == DN_VERTEX_SHADE_METAL) {
            shade += second;
        } else {
            normal -= 3;
            shade +=
                (dn_shade_step(second, &normal, work->vectors + 3) << GREEN_SHIFT) + BLUE_NEUTRAL;
        }
        *out = (uint16_t)shade;
        out = (uint16_t *)((char *)out + stride);
    } while (--count);
}

DN_HOT(smooth)
void dn_shade_normals(DnVertexShade kind, const DnMeshVector *normals, int count, uint16_t *out,
                      int stride)
{
    const DnPartWork *work = dn_part_work();
    if (kind == DN_VERTEX_SHADE_LIGHT)
        shade_loop(work, DN_VERTEX_SHADE_LIGHT, &normals->x, count, out, stride);
    else if (kind == DN_VERTEX_SHADE_METAL)
        shade_loop(work, DN_VERTEX_SHADE_METAL, &normals->x, count, out, stride);
    else
        shade_loop(work, DN_VERTEX_SHADE_ENVIRONMENT, &normals->x, count, out, stride);
}

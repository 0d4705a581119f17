#pragma GCC optimize("no-ivopts")

#include "gfx/mesh/shade.h"

#include "gfx/mesh/look.h"

enum {
    GREEN_SHIFT = 5,
    NEUTRAL = 16,
    /* Green's steps are half as large, which leaves its sum one shift from its place. */
    GREEN_STEP_LOG2 = DN_SHADE_STEP_LOG2 - 1,
};

static void tint_ramp(DnRamp *out, const DnRamp *in, const int8_t tint[3])
{
    /* dn_add_shade reaches from -16 to 15, so it is applied in two halves. */
    uint32_t halves[2] = { 0 };
    for (int i = 2; i >= 0; i--) {
        int amount = dn_clamp(tint[i], -32, 30);
        halves[0] = halves[0] << 5 | (NEUTRAL + (amount >> 1));
        halves[1] = halves[1] << 5 | (NEUTRAL + amount - (amount >> 1));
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
    DN_PART->shader = 0; /* The next part may overwrite the ramp. */
}

/* Spreads the normals over shade_min to shade_max, along one of the instance's reflection axes. */
DN_INLINE void set_reflection(DnPartWork *work, int axis, int step_log2, int added)
{
    const DnMeshPart *part = work->job.part;
    const int16_t *direction = work->job.instance->reflection[axis];
    int steps = part->shade_max[axis] - part->shade_min[axis] + 1;
    int16_t length =
        (int16_t)(steps * DN_SHADE_LENGTH_PER_STEP >> (DN_SHADE_STEP_LOG2 - step_log2));
    for (int j = 0; j < 3; j++)
        work->vectors[axis][j] = (int16_t)((uint32_t)(direction[j] * length * 4) >> 16);
    work->biases[axis] =
        (int32_t)((uint32_t)(2 * (part->shade_min[axis] + added) + steps) << (step_log2 - 1));
}

/* False if it was done already. */
DN_HOT(smooth) static bool prepare(DnVertexShade kind)
{
    if (kind == DN_VERTEX_SHADE_LIGHT)
        return dn_shade_prepare_light();
    DnPartWork *work = dn_part_work();
    const DnMeshPart *part = work->job.part;
    /* The four limits are below 32, which leaves bits for the kind. */
    uint32_t shader = *(const uint32_t *)part->shade_min << 2 | kind;
    if (work->shader == shader)
        return false;
    work->shader = shader;

    const DnStyle *style = work->job.instance->style;
    int bank = style ? style->bank : 0;
    if (kind == DN_VERTEX_SHADE_ENVIRONMENT) {
        set_reflection(work, 0, DN_SHADE_STEP_LOG2, 0);
        set_reflection(work, 1, GREEN_STEP_LOG2, bank);
    } else {
        dn_shade_set_range(work, part->shade_min[0], part->shade_max[0]);
        work->biases[1] = DN_GOURAUD_NEUTRAL - NEUTRAL + (bank << GREEN_SHIFT);
    }
    return true;
}

/* What the loops keep in registers. */
typedef struct Shader {
    const int16_t *vectors;
    const uint16_t *ramp;
    int32_t bias, second, blue;
} Shader;

DN_INLINE Shader load_shader(void)
{
    const DnPartWork *work = dn_part_work();
    Shader shader = { work->vectors[0], work->ramp, work->biases[0], work->biases[1],
                      NEUTRAL << 2 * GREEN_SHIFT };
    __asm__("" : "+r"(shader.blue));
    return shader;
}

DN_INLINE uint32_t ramp_at(const uint16_t *ramp, uint32_t sum)
{
    _Static_assert(DN_SHADE_STEP_LOG2 == 24, "two shifts find the step");
    register uint32_t r0 DN_IN_REGISTER("r0") = sum;
    __asm__("shlr16 %0\n\tshlr8 %0\n\tadd %0, %0\n\tmov.w @(%0, %1), %0"
            : "+r"(r0)
            : "r"(ramp)
            : "memory");
    return r0;
}

/* `second` is only read for an environment map. */
DN_INLINE uint32_t finish(const Shader *shader, DnVertexShade kind, uint32_t first, uint32_t second)
{
    if (kind == DN_VERTEX_SHADE_LIGHT)
        return ramp_at(shader->ramp, first);
    if (kind == DN_VERTEX_SHADE_METAL)
        return (first >> DN_SHADE_STEP_LOG2) + shader->second;
    uint32_t green = second >> (GREEN_STEP_LOG2 - GREEN_SHIFT) & -(1U << GREEN_SHIFT);
    return (first >> DN_SHADE_STEP_LOG2) + green + shader->blue;
}

DN_INLINE void shade_loop(DnVertexShade kind, const int16_t *normal, int count)
{
    const Shader shader = load_shader();
    uint16_t *out = &DN_WORKER->vertices->shade;
    do {
        const int16_t *vector = shader.vectors;
        uint32_t first = dn_mac3(shader.bias, &normal, &vector);
        uint32_t second = 0;
        if (kind == DN_VERTEX_SHADE_ENVIRONMENT) {
            normal -= 3;
            vector += 3;
            second = dn_mac3(shader.second, &normal, &vector);
        }
        *out = (uint16_t)finish(&shader, kind, first, second);
        out += sizeof(DnVertex) / sizeof *out;
    } while (--count);
}

DN_HOT(smooth) void dn_shade_vertices(DnVertexShade kind, const DnMeshVector *normals, int count)
{
    prepare(kind);
    if (kind == DN_VERTEX_SHADE_LIGHT)
        shade_loop(DN_VERTEX_SHADE_LIGHT, &normals->x, count);
    else if (kind == DN_VERTEX_SHADE_METAL)
        shade_loop(DN_VERTEX_SHADE_METAL, &normals->x, count);
    else
        shade_loop(DN_VERTEX_SHADE_ENVIRONMENT, &normals->x, count);
}

/* ---- Models: the light is split between two keys' normals, which spares blending those ---- */

DN_INLINE void prepare_keyed(DnVertexShade kind, int16_t between)
{
    if (!prepare(kind))
        return;
    for (int i = 0; i <= (kind == DN_VERTEX_SHADE_ENVIRONMENT); i++)
        dn_split_vector(DN_PART->vectors[i], between, DN_PART->vectors[i]);
}

DN_INLINE uint32_t dot_both(int32_t bias, const int16_t **vector, const int16_t *a,
                            const int16_t *b)
{
    uint32_t sum;
    __asm__ volatile("lds %4, macl\n\t"
                     "mac.w @%1+, @%2+\n\t"
                     "mac.w @%1+, @%2+\n\t"
                     "mac.w @%1+, @%2+\n\t"
                     "mac.w @%1+, @%3+\n\t"
                     "mac.w @%1+, @%3+\n\t"
                     "mac.w @%1+, @%3+\n\t"
                     "sts macl, %0"
                     : "=r"(sum), "+&r"(*vector), "+&r"(a), "+&r"(b)
                     : "r"(bias)
                     : "mach", "macl", "memory");
    return sum;
}

/* One multiplication is shorter than the additions that the compiler would make of it. */
DN_INLINE const int16_t *normal_at(const DnMeshVector *table, uint32_t index)
{
    uint32_t offset;
    __asm__("mulu.w %1, %2\n\tsts macl, %0"
            : "=r"(offset)
            : "r"((uint8_t)index + 0), "r"(sizeof *table)
            : "macl");
    return (const int16_t *)((const char *)table + offset);
}

DN_INLINE uint32_t shade_keyed(const Shader *shader, DnVertexShade kind, const DnMeshVector *table,
                               uint32_t from, uint32_t to)
{
    const int16_t *a = normal_at(table, from);
    const int16_t *b = normal_at(table, to);
    const int16_t *vector = shader->vectors;
    uint32_t first = dot_both(shader->bias, &vector, a, b);
    uint32_t second =
        kind == DN_VERTEX_SHADE_ENVIRONMENT ? dot_both(shader->second, &vector, a, b) : 0;
    return finish(shader, kind, first, second);
}

/* Not extended with zeros: normal_at does that. */
DN_INLINE uint32_t next_byte(const uint8_t **bytes)
{
    uint32_t byte;
    __asm__("mov.b @%1+, %0" : "=r"(byte), "+r"(*bytes) : : "memory");
    return byte;
}

DN_INLINE void keyed_loop(DnVertexShade kind, const DnKeyNormals *normals, int count)
{
    const Shader shader = load_shader();
    const DnMeshVector *table = normals->table;
    const uint8_t *from = normals->from;
    const uint8_t *to = normals->to;
    int16_t *out = (int16_t *)&DN_WORKER->vertices->shade;
    do {
        *out = (int16_t)shade_keyed(&shader, kind, table, next_byte(&from), next_byte(&to));
        out += sizeof(DnVertex) / sizeof *out;
    } while (--count);
}

DN_HOT(model)
void dn_shade_keyed_vertices(DnVertexShade kind, const DnKeyNormals *normals, int count)
{
    prepare_keyed(kind, normals->between);
    if (kind == DN_VERTEX_SHADE_LIGHT)
        keyed_loop(DN_VERTEX_SHADE_LIGHT, normals, count);
    else if (kind == DN_VERTEX_SHADE_METAL)
        keyed_loop(DN_VERTEX_SHADE_METAL, normals, count);
    else
        keyed_loop(DN_VERTEX_SHADE_ENVIRONMENT, normals, count);
}

DN_HOT(model_flat) void dn_shade_keyed_faces(const DnKeyNormals *normals)
{
    const DnPartWork *work = dn_part_work();
    const int16_t *shown = work->shown;
    for (int i = 0; work->batches + i != work->batches_end; i++) {
        int count = work->counts[i] + (work->crossing_count ? work->crossing[i] : 0);
        if (!count || !dn_shading_is_flat(work->batches[i].shading)) {
            shown += count;
            continue;
        }
        prepare_keyed(DN_VERTEX_SHADE_LIGHT, normals->between);
        const Shader shader = load_shader();
        do {
            uint32_t face = (uint32_t)*shown++ / sizeof(DnMeshFace);
            DN_PART->face_shades[face] =
                (uint16_t)shade_keyed(&shader, DN_VERTEX_SHADE_LIGHT, normals->table,
                                      normals->from[face], normals->to[face]);
        } while (--count);
    }
}

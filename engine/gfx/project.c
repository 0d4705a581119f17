#pragma GCC optimize("no-ivopts")

#include "gfx/project.h"

#include "gfx/lens.h"

enum { ROW_ONE_LOG2 = 14 }; /* Of dn_projector_for_world's rows. */

/* value * 2^log2, wrapping. */
static int32_t scale_by_power(int64_t value, int log2)
{
    return (int32_t)(log2 >= 0 ? (int64_t)((uint64_t)value << log2) : value >> -log2);
}

void dn_projector_for_world(DnProjector *out, const DnView *view, DnVec3 origin, int unit_log2)
{
    DnVec3 eye = view->camera.position;
    const int64_t way[3] = { (int64_t)origin.x - eye.x, (int64_t)origin.y - eye.y,
                             (int64_t)origin.z - eye.z };
    for (int i = 0; i < 3; i++) {
        /* From the rounded rows, so that their error turns the world about the eye. */
        int64_t offset = 0;
        for (int j = 0; j < 3; j++) {
            out->rows[i][j] = (int16_t)(((view->projection[i][j] >> (23 - ROW_ONE_LOG2)) + 1) >> 1);
            offset += out->rows[i][j] * way[j];
        }
        out->offsets[i] = scale_by_power(offset, -unit_log2);
    }
    out->near =
        dn_max(scale_by_power(view->camera.near, ROW_ONE_LOG2 - unit_log2), DN_PROJECT_MIN_NEAR);
    out->guard = DN_GUARD_BAND;
    out->lens_rate = view->lens_rate;
}

DN_HOT(lens) void dn_project_bend(int32_t lens_rate, DnVertex *vertex, int count)
{
    do {
        vertex->xy = dn_lens_bend(lens_rate, vertex->xy);
        vertex++;
    } while (--count);
}

DN_HOT(level_divide)
uint32_t dn_project_side_outcode(int32_t x, int32_t y, int32_t z, uint32_t seen)
{
    enum { PER_PIXEL = (1 << 30) / DN_PROJECT_NUMERATOR };
    int32_t side = dn_mul_high(z, (int32_t)(seen >> 16) * PER_PIXEL);
    int32_t top = dn_mul_high(z, (uint16_t)seen * PER_PIXEL);
    x >>= 2;
    y >>= 2;
    return (x < -side ? DN_OUT_LEFT : 0) | (x > side ? DN_OUT_RIGHT : 0) |
           (y < -top ? DN_OUT_TOP : 0) | (y > top ? DN_OUT_BOTTOM : 0);
}

DN_INLINE uint32_t finish_checked(const DnProjector *projector, const DnView *view, int32_t x,
                                  int32_t y, int32_t z, int32_t reciprocal, DnVertex *out)
{
    uint32_t outcode = dn_project_finish(projector, view->seen_width, view->seen_height,
                                         (DnVec3){ x, y, z }, reciprocal, &out->xy);
    ((uint32_t *)out)[1] = (z & 0xFFFF0000) | outcode;
    return outcode;
}

DN_HOT(checked)
DnOutcodes dn_project_checked(const DnProjector *projector, const DnView *view,
                              const DnMeshVector *in, int count, DnVertex *out)
{
    DnVertex *first = out;
    uint32_t any = 0;
    uint32_t all = UINT16_MAX;
    const int16_t *row = projector->rows[0];
    int32_t z = dn_project_row(projector->offsets[DN_ROW_Z], &row, in);
    dn_project_start(z);
    do {
        int32_t x = dn_project_row(projector->offsets[DN_ROW_X], &row, in);
        int32_t y = dn_project_row(projector->offsets[DN_ROW_Y], &row, in);
        row -= 9;
        int32_t next_z = dn_project_row(projector->offsets[DN_ROW_Z], &row, ++in);
        int32_t reciprocal = dn_divu_quotient();
        dn_project_start(next_z);
        uint32_t outcode = finish_checked(projector, view, x, y, z, reciprocal, out++);
        any |= outcode;
        all &= outcode;
        z = next_z;
    } while (--count);
    dn_divu_quotient();
    if (projector->lens_rate)
        dn_project_bend(projector->lens_rate, first, out - first);
    return (DnOutcodes){ (uint16_t)any, (uint16_t)all };
}

DnVec3 dn_project_transform(const DnProjector *projector, const DnMeshVector *in)
{
    DnVec3 point;
    dn_project_rows(projector, in, &point);
    return point;
}

DnVertex dn_project_point(const DnProjector *projector, const DnView *view, DnVec3 point)
{
    DnVertex vertex = { 0 };
    dn_project_start(point.z);
    finish_checked(projector, view, point.x, point.y, point.z, dn_divu_quotient(), &vertex);
    if (projector->lens_rate)
        dn_project_bend(projector->lens_rate, &vertex, 1);
    return vertex;
}

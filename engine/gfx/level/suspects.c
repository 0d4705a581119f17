/* A closer look at the large and the near among a cluster's visible faces. */
#include "gfx/level/cluster.h"

enum { LONG_DIAGONAL = 128 }; /* Pixels. */

/* Twice the area on the screen; above 0 from the front. MULS.W reads only the low halves. */
DN_INLINE int32_t screen_area(DnCorners at)
{
    uint32_t a = at.a->xy, b = at.b->xy, c = at.c->xy, d = at.d->xy;
    return (int16_t)(c - a) * (int16_t)((d >> 16) - (b >> 16)) -
           (int16_t)((c >> 16) - (a >> 16)) * (int16_t)(d - b);
}

/* Twice the pixels from the viewport to an edge's middle, across plus down. */
DN_INLINE int32_t overhang(const DnPoint *start, const DnPoint *end, uint32_t screen)
{
    return dn_max(dn_abs(start->x + end->x) - (int32_t)(screen >> 16), 0) +
           dn_max(dn_abs(start->y + end->y) - (int16_t)screen, 0);
}

DN_HOT(level_divide)
bool dn_is_farther_out(const DnPoint *one, const DnPoint *one_end, const DnPoint *other,
                       const DnPoint *other_end, uint32_t half_screen)
{
    int32_t out = overhang(one, one_end, 2 * half_screen);
    return out > 0 && out > overhang(other, other_end, 2 * half_screen);
}

/* A vertex's z is its second word. */
DN_INLINE bool is_too_near(const DnClusterJob *job, const DnCorners *at)
{
    for (int i = 0; i < 4; i++)
        if (((const int32_t *)at->all[i])[1] < job->cull.least_z)
            return true;
    return false;
}

DN_INLINE bool is_out_of_range(const DnCorners *at)
{
    const uint32_t band = dn_pack_point(DN_GUARD_BAND, DN_GUARD_BAND);
    uint32_t signs = 0;
    for (int i = 0; i < 4; i++)
        signs |= (band + at->all[i]->xy) | (band - at->all[i]->xy);
    return signs & DN_POINT_SIGNS;
}

DN_INLINE bool is_long(const DnCorners *at)
{
    const uint32_t reach = dn_pack_point(LONG_DIAGONAL, LONG_DIAGONAL);
    uint32_t one = at->c->xy - at->a->xy, other = at->d->xy - at->b->xy;
    return ((reach + one) | (reach - one) | (reach + other) | (reach - other)) & DN_POINT_SIGNS;
}

/* Whether all corners are past one side plane, or the near plane. */
DN_INLINE bool is_out_of_view(const DnClusterJob *job, const DnLevelFace *face)
{
    const DnProjector *projector = &DN_WORKER->projector;
    uint32_t all = DN_OUT_HIDING;
    for (int i = 0; i < 4 && all; i++) {
        DnVec3 point;
        dn_project_rows(projector, dn_corner_position(job->vertices, face->corners[i]), &point);
        all &= dn_project_side_outcode(point.x, point.y, point.z, job->seen) |
               (point.z < projector->near ? DN_OUT_NEAR : 0);
    }
    return all;
}

/* Returns the entry as it is to be drawn, or 0 if it is not. */
DN_INLINE int examine(DnClusterJob *job, int entry)
{
    const DnLevelFace *face = dn_entry_face(job->faces, entry);
    DnCorners at = dn_face_corners(face);
    if (job->item->flags & DN_ITEM_CHECKED) {
        if (is_too_near(job, &at))
            return !is_out_of_view(job, face) &&
                           dn_level_face_sees(job->vertices, face, job->pass->eye)
                       ? entry
                       : 0;
        if (is_out_of_range(&at))
            return entry;
    }
    int32_t area = screen_area(at);
    /* A sliver has no area to speak of, yet VDP1 draws as many long lines for it. */
    if (entry & DN_ENTRY_AT_EDGE && is_long(&at))
        area = INT32_MAX;
    if (area > job->cull.suspect_area &&
        dn_level_must_divide(job, face, &at, entry & DN_ENTRY_AT_EDGE))
        return entry;
    if (entry & DN_ENTRY_AT_EDGE && area > job->cull.reversible_area &&
        dn_is_farther_out(dn_vertex_point(at.a), dn_vertex_point(at.d), dn_vertex_point(at.b),
                          dn_vertex_point(at.c), job->cull.half_screen))
        entry |= DN_ENTRY_REVERSED;
    return (entry & ~DN_ENTRY_TO_DIVIDE) | DN_ENTRY_EXAMINED;
}

void dn_level_examine_suspects(DnClusterJob *job)
{
    int16_t *out = job->visible;
    for (const int16_t *in = out, *end = in + job->count; in < end; in++) {
        int entry = *in;
        if (entry >= 0 || (entry = examine(job, entry)))
            *out++ = (int16_t)entry;
    }
    job->count = (int)(out - job->visible);
}

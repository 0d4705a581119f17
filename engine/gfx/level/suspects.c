/* A closer look at the large and the near among a cluster's visible faces. */
#include "gfx/level/cluster.h"

/* Twice the area on the screen; above 0 from the front. MULS.W reads only the low halves. */
DN_INLINE int32_t screen_area(DnCorners at)
{
    uint32_t a = at.a->xy, b = at.b->xy, c = at.c->xy, d = at.d->xy;
    return (int16_t)(c - a) * (int16_t)((d >> 16) - (b >> 16)) -
           (int16_t)((c >> 16) - (a >> 16)) * (int16_t)(d - b);
}

/* Pixels from the viewport, across plus down. */
DN_INLINE int32_t overhang(const DnPoint *point, uint32_t half_screen)
{
    return dn_max(dn_abs(point->x) - (int32_t)(half_screen >> 16), 0) +
           dn_max(dn_abs(point->y) - (int16_t)half_screen, 0);
}

bool dn_starts_outside(const DnPoint *a, const DnPoint *b, const DnPoint *c, const DnPoint *d,
                       uint32_t half_screen)
{
    return overhang(a, half_screen) + overhang(d, half_screen) >
           overhang(b, half_screen) + overhang(c, half_screen);
}

/* Returns the entry as it is to be drawn, or 0 if it is not. */
DN_INLINE int examine(DnClusterJob *job, int entry)
{
    const DnLevelFace *face = dn_entry_face(job, entry);
    DnCorners at = dn_face_corners(face);
    if (job->item->flags & DN_ITEM_CHECKED &&
        (at.a->outcode | at.b->outcode | at.c->outcode | at.d->outcode) & DN_OUT_UNUSABLE)
        return dn_level_face_sees(job->vertices, face, job->pass->eye) ? entry : 0;
    if (screen_area(at) > job->cull.suspect_area &&
        dn_level_must_divide(job, face, &at, entry & DN_ENTRY_AT_EDGE))
        return entry;
    if (entry & DN_ENTRY_AT_EDGE &&
        dn_starts_outside(dn_vertex_point(at.a), dn_vertex_point(at.b), dn_vertex_point(at.c),
                          dn_vertex_point(at.d), job->cull.half_screen)) {
        job->has_reversed = true;
        entry |= DN_ENTRY_REVERSED;
    }
    return (entry & ~DN_ENTRY_TO_DIVIDE) | DN_ENTRY_EXAMINED;
}

int dn_level_examine_suspects(DnClusterJob *job)
{
    int16_t *out = job->visible;
    int divided = 0;
    for (const int16_t *in = out, *end = in + job->count; in < end; in++) {
        int entry = *in;
        if (entry < 0 && !(entry = examine(job, entry)))
            continue;
        divided += entry < 0;
        *out++ = (int16_t)entry;
    }
    job->count = (int)(out - job->visible);
    return divided;
}

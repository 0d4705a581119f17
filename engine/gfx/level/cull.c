/* Projects a cluster's vertices, and lists the faces that show. */
#pragma GCC optimize("no-ivopts")

#include "gfx/level/cluster.h"

/* A run of the cluster's drawing order, and which of its faces to consider. */
typedef struct Order {
    const int8_t *next, *end;
    const int8_t *facings;
    int wanted;
} Order;

/* Twice the area on the screen; above 0 from the front. MULS.W reads only the low halves. */
DN_INLINE int32_t screen_area(DnCorners at)
{
    uint32_t a = at.a->xy, b = at.b->xy, c = at.c->xy, d = at.d->xy;
    return (int16_t)(c - a) * (int16_t)((d >> 16) - (b >> 16)) -
           (int16_t)((c >> 16) - (a >> 16)) * (int16_t)(d - b);
}

/* A vertex's depth over its outcode. */
DN_INLINE int32_t depth_outcode(const DnVertex *vertex)
{
    return ((const int32_t *)vertex)[1];
}

/* Whether all corners are past one side, to within a pixel. Tests x and y at once, by their signs.
 */
DN_INLINE bool is_off_screen(DnCorners at, uint32_t half_screen)
{
    const uint32_t signs = DN_POINT_SIGNS;
    uint32_t before = (at.a->xy + half_screen) & signs, after = (half_screen - at.a->xy) & signs;
    if (DN_LIKELY(!(before | after)))
        return false;
    if (before)
        return before & (at.b->xy + half_screen) & (at.c->xy + half_screen) &
               (at.d->xy + half_screen);
    return after & (half_screen - at.b->xy) & (half_screen - at.c->xy) & (half_screen - at.d->xy);
}

/* Only marks the faces that need a closer look: a call here would slow them all. */
DN_INLINE int8_t *cull_faces(DnClusterJob *job, Order order, bool has_outcodes)
{
    const DnVertex *middle = job->worker->vertices + DN_LEVEL_MIDDLE_VERTEX;
    int8_t *out = job->visible;
    do {
        int index = (int)*order.next++;
        if (!(order.facings[index] & order.wanted))
            continue;
        DnCorners at = dn_face_corners(&job->faces[index], middle);
        bool usable = true;
        if (has_outcodes) {
            int32_t a = depth_outcode(at.a), b = depth_outcode(at.b);
            int32_t c = depth_outcode(at.c), d = depth_outcode(at.d);
            if (a & b & c & d & DN_OUT_HIDING)
                continue;
            usable = !((a | b | c | d) & DN_OUT_UNUSABLE);
        } else if (is_off_screen(at, job->half_screen)) {
            continue;
        }
        if (DN_LIKELY(usable)) {
            int32_t area = screen_area(at);
            if (area <= 0 || (uint32_t)depth_outcode(at.a) + depth_outcode(at.c) >= job->band_end)
                continue;
            if (DN_LIKELY(area <= job->suspect_area)) {
                *out++ = (int8_t)index;
                continue;
            }
        }
        *out++ = (int8_t)(index + DN_FACE_TO_DIVIDE);
        job->has_suspects = true;
    } while (order.next != order.end);
    return out;
}

static int examine_suspects(DnClusterJob *job)
{
    int kept = 0, divided = 0;
    for (int i = 0; i < job->count; i++) {
        int8_t entry = job->visible[i];
        if (entry < 0) {
            const DnLevelFace *face = &job->faces[entry & DN_FACE_INDEX];
            DnCorners at = dn_face_corners(face, job->worker->vertices + DN_LEVEL_MIDDLE_VERTEX);
            bool unusable =
                job->item->flags & DN_ITEM_CHECKED &&
                (at.a->outcode | at.b->outcode | at.c->outcode | at.d->outcode) & DN_OUT_UNUSABLE;
            if (unusable && !dn_level_face_sees(job->vertices, face, job->pass->eye))
                continue;
            if (unusable || dn_level_must_divide(job, face, &at))
                divided++;
            else
                entry &= DN_FACE_INDEX;
        }
        job->visible[kept++] = entry;
    }
    job->count = kept;
    return divided;
}

DN_INLINE Order choose_order(const DnClusterJob *job)
{
    const DnLevelCluster *cluster = job->item->cluster;
    const int32_t *eye = job->pass->eye;
    const int16_t *centre = job->item->node->centre;
    uint32_t pair = cluster->orders[(eye[1] >= centre[1]) + 2 * (eye[2] >= centre[2])];
    uint32_t which = eye[0] >= centre[0] ? pair & 0xF : pair >> 4;
    const int8_t *facings = (const int8_t *)(job->vertices + cluster->vertex_count);
    const int8_t *first = facings + (1 + which) * cluster->face_count;
    return (Order){ first, first + cluster->face_count, facings, job->item->facings };
}

DN_HOT(level_checked) static int8_t *cull_checked(DnClusterJob *job)
{
    DnWorker *worker = job->worker;
    dn_project_checked(&worker->projector, worker->view, job->vertices,
                       job->item->cluster->vertex_count, worker->vertices);
    return cull_faces(job, choose_order(job), true);
}

DN_HOT(level) static int8_t *cull_unchecked(DnClusterJob *job)
{
    DnWorker *worker = job->worker;
    dn_project(&worker->projector, job->vertices, job->item->cluster->vertex_count,
               worker->vertices);
    return cull_faces(job, choose_order(job), false);
}

DN_HOT(level) int dn_level_cull(DnClusterJob *job)
{
    const DnLevelPass *pass = job->pass;
    job->has_suspects = false;
    job->band_end = (uint32_t)pass->band_end << 16;
    job->half_screen = pass->half_screen;
    job->suspect_area = pass->suspect_area;
    int8_t *end = job->item->flags & DN_ITEM_CHECKED ? cull_checked(job) : cull_unchecked(job);
    job->count = (int)(end - job->visible);
    return job->has_suspects ? examine_suspects(job) : 0;
}

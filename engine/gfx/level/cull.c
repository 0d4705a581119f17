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

/* For a cluster that is wholly on the screen, clear of the band, and too far off to subdivide. */
DN_INLINE int8_t *cull_simply(const DnClusterJob *job, Order order, int8_t *out)
{
    const DnVertex *middle = job->worker->vertices + DN_LEVEL_MIDDLE_VERTEX;
    const DnLevelFace *faces = job->faces;
    do {
        int index = *order.next++;
        if ((order.facings[index] & order.wanted) &&
            screen_area(dn_face_corners(&faces[index], middle)) > 0)
            *out++ = (int8_t)index;
    } while (order.next != order.end);
    return out;
}

/* Marks the faces that need a closer look with DN_FACE_TO_DIVIDE: a call here would slow them all.
 */
DN_INLINE int8_t *cull_fully(DnClusterJob *job, Order order, int8_t *out)
{
    const DnVertex *middle = job->worker->vertices + DN_LEVEL_MIDDLE_VERTEX;
    do {
        int index = *order.next++;
        if (!(order.facings[index] & order.wanted))
            continue;
        DnCorners at = dn_face_corners(&job->faces[index], middle);
        int32_t a = depth_outcode(at.a), b = depth_outcode(at.b);
        int32_t c = depth_outcode(at.c), d = depth_outcode(at.d);
        if (a & b & c & d & DN_OUT_HIDING)
            continue;
        if (DN_LIKELY(!((a | b | c | d) & DN_OUT_UNUSABLE))) {
            if ((uint32_t)(a + c) >= job->band_end)
                continue;
            int32_t area = screen_area(at);
            if (area <= 0)
                continue;
            if (DN_LIKELY(area <= DN_SUSPECT_AREA)) {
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
            uint32_t any = at.a->outcode | at.b->outcode | at.c->outcode | at.d->outcode;
            if (any & DN_OUT_UNUSABLE && !dn_level_face_sees(job, face, job->pass->eye))
                continue;
            if (any & DN_OUT_UNUSABLE || dn_level_must_divide(job, face, &at, any))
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

DN_HOT(level) static int8_t *cull_near(DnClusterJob *job)
{
    return cull_fully(job, choose_order(job), job->visible);
}

DN_HOT(level) int dn_level_cull(DnClusterJob *job)
{
    DnWorker *worker = job->worker;
    int vertex_count = job->item->cluster->vertex_count;
    job->has_suspects = false;
    int8_t *end;
    if (job->item->flags) {
        dn_project_checked(&worker->projector, worker->view, job->vertices, vertex_count,
                           worker->vertices);
        job->band_end = (uint32_t)job->pass->band_end << 16;
        end = cull_near(job);
    } else {
        dn_project(&worker->projector, job->vertices, vertex_count, worker->vertices);
        end = cull_simply(job, choose_order(job), job->visible);
    }
    job->count = (int)(end - job->visible);
    return job->has_suspects ? examine_suspects(job) : 0;
}

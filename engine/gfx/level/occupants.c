/* Finds the place of a moving thing in a level's drawing order: a cluster, then a break in its run.
 */
#include "gfx/level/cluster.h"

#include <dn/arena.h>

enum { LARGEST_OVERLAP = 64 }; /* Pixels a side; keeps the votes within 32 bits, and fair. */

typedef struct Rectangle {
    int32_t left, top, right, bottom;
} Rectangle;

static bool touches(const DnLevelNode *node, const int32_t point[3], int32_t reach)
{
    for (int axis = 0; axis < 3; axis++)
        if (dn_abs(point[axis] - node->centre[axis]) > node->half_size[axis] + reach)
            return false;
    return true;
}

/* The last drawn node that it stands in or on: a floor that reaches under it must come first. */
static uint16_t find_mark(const DnLevelPass *pass, const int32_t point[3], int32_t radius)
{
    const DnLevelNode *nodes = pass->level->nodes;
    int index = 0;
    while (pass->marks[index] & DN_MARK_OPENED) {
        const DnLevelNode *node = &nodes[index];
        bool eye_above = pass->eye[node->axis] >= node->split;
        int near = eye_above ? node->above : index + 1, far = eye_above ? index + 1 : node->above;
        bool on_near_side = (point[node->axis] >= node->split) == eye_above;
        index = on_near_side || touches(&nodes[near], point, radius) ? near : far;
    }
    return pass->marks[index];
}

static void admit(DnOccupant occupants[DN_LAYER_OCCUPANTS], const int32_t point[3], int32_t radius)
{
    DnOccupant *smallest = occupants;
    for (int i = 1; i < DN_LAYER_OCCUPANTS; i++)
        if (occupants[i].radius < smallest->radius)
            smallest = &occupants[i];
    if (radius <= smallest->radius)
        return;
    int16_t *centre = &smallest->centre.x;
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = (int16_t)dn_clamp(point[axis], -INT16_MAX, INT16_MAX);
    smallest->radius = (int16_t)dn_min(radius, INT16_MAX);
}

int dn_level_place(void *data, DnVec3 centre, DnFixed radius_metres)
{
    DnLevelPass *pass = data;
    int unit_log2 = pass->level->header->unit_log2;
    int32_t point[3], radius = dn_max(radius_metres >> unit_log2, 1);
    dn_level_to_units(pass->level, centre, point);
    uint16_t mark = find_mark(pass, point, radius);
    DnLevelItem *item = &pass->items[mark & DN_MARK_ITEM];
    if (!(mark & DN_MARK_DRAWN) || item->layer_count == 0)
        return item->slot;
    if (!item->layers)
        item->layers = DN_NEW(dn_arena_frame(), DnLayers, 1);
    if (!item->layers)
        return item->slot;

    int layer = 0;
    if (item->layer_count > 1) {
        const DnFixed *forward = pass->view->matrix.m[2];
        int32_t depth =
            (dn_fixed_from_wide(dn_dot3_wide(forward, &centre.x)) + forward[3]) >> unit_log2;
        int32_t nearest = dn_max(item->nearest, 0);
        layer =
            dn_clamp(dn_mul_div(depth - nearest, item->layer_count, item->farthest - nearest + 1),
                     0, item->layer_count - 1);
    }
    admit(item->layers->occupants[layer], point, radius);
    return item->slot + 1 + layer;
}

bool dn_level_face_sees(const DnClusterJob *job, const DnLevelFace *face, const int32_t point[3])
{
    const DnMeshVector *a = dn_corner_position(job, face->corners[0]),
                       *b = dn_corner_position(job, face->corners[1]);
    const DnMeshVector *c = dn_corner_position(job, face->corners[2]),
                       *d = dn_corner_position(job, face->corners[3]);
    /* The compiler's cells are far smaller than a level, so the diagonals fit 16 bits. */
    const int16_t u[3] = { (int16_t)(c->x - a->x), (int16_t)(c->y - a->y), (int16_t)(c->z - a->z) };
    const int16_t v[3] = { (int16_t)(d->x - b->x), (int16_t)(d->y - b->y), (int16_t)(d->z - b->z) };
    const int32_t normal[3] = { u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                                u[0] * v[1] - u[1] * v[0] };
    const int32_t offset[3] = { 4 * point[0] - (a->x + b->x + c->x + d->x),
                                4 * point[1] - (a->y + b->y + c->y + d->y),
                                4 * point[2] - (a->z + b->z + c->z + d->z) };
    return dn_dot3_wide(normal, offset) > 0;
}

/* An occupant as this view sees it. */
typedef struct Seen {
    Rectangle screen;
    int32_t depth, reach; /* As DnVertex.depth. */
    int32_t front[3];     /* A little towards the eye, so that what lies flat is above its floor. */
} Seen;

static Seen see(const DnClusterJob *job, const DnOccupant *occupant)
{
    const DnWorker *worker = job->worker;
    DnVertex vertex = dn_project_point(&worker->projector, worker->view,
                                       dn_project_transform(&worker->projector, &occupant->centre));
    int32_t z = dn_max(vertex.depth * DN_UNITS_PER_DEPTH, occupant->radius);
    Seen seen = { { -DN_GUARD_BAND, -DN_GUARD_BAND, DN_GUARD_BAND, DN_GUARD_BAND },
                  vertex.depth,
                  occupant->radius / DN_UNITS_PER_DEPTH,
                  { 0 } };
    if (!(vertex.outcode & DN_OUT_UNUSABLE)) {
        const DnPoint *at = dn_vertex_point(&vertex);
        int32_t size = dn_mul_div(occupant->radius, worker->view->focal_length, z) + 1;
        seen.screen = (Rectangle){ at->x - size, at->y - size, at->x + size, at->y + size };
    }
    DnFixed step = dn_fixed_div(occupant->radius, z * 4);
    const int16_t *centre = &occupant->centre.x;
    for (int axis = 0; axis < 3; axis++)
        seen.front[axis] = centre[axis] + dn_fixed_mul(job->pass->eye[axis] - centre[axis], step);
    return seen;
}

/* Pixels that are right if `face` is drawn before the occupant; negative if it must come after. */
static int32_t vote(const DnClusterJob *job, int entry, const Seen *seen)
{
    const DnLevelFace *face = &job->faces[entry & DN_FACE_INDEX];
    Rectangle box = { INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN };
    int32_t nearest = INT16_MAX, farthest = INT16_MIN;
    for (int i = 0; i < 4; i++) {
        const DnVertex *vertex = dn_corner_vertex(job, face->corners[i]);
        const DnPoint *at = dn_vertex_point(vertex);
        box = (Rectangle){ dn_min(box.left, at->x), dn_min(box.top, at->y),
                           dn_max(box.right, at->x), dn_max(box.bottom, at->y) };
        nearest = dn_min(nearest, vertex->depth);
        farthest = dn_max(farthest, vertex->depth);
    }
    /* The corners of a face that is to be subdivided may mean nothing. */
    if (entry < 0)
        box = seen->screen;
    int32_t width = dn_min(box.right, seen->screen.right) - dn_max(box.left, seen->screen.left);
    int32_t height = dn_min(box.bottom, seen->screen.bottom) - dn_max(box.top, seen->screen.top);
    if (width <= 0 || height <= 0)
        return 0;
    int32_t area = dn_min(width, LARGEST_OVERLAP) * dn_min(height, LARGEST_OVERLAP);
    if (nearest > seen->depth + seen->reach)
        return area;
    /* Nothing in front of a face's plane is hidden by it; but what is wholly beyond never hides it.
     */
    if (dn_level_face_sees(job, face, seen->front))
        return farthest < seen->depth - seen->reach ? 0 : area;
    return -area;
}

int dn_level_find_break(const DnClusterJob *job, const DnOccupant *occupants, int start)
{
    Seen seen[DN_LAYER_OCCUPANTS];
    int count = 0;
    for (int i = 0; i < DN_LAYER_OCCUPANTS; i++)
        if (occupants[i].radius > 0)
            seen[count++] = see(job, &occupants[i]);
    int best = start;
    int32_t score = 0, best_score = 0;
    for (int place = start; place < job->count && count > 0; place++) {
        for (int i = 0; i < count; i++)
            score += vote(job, job->visible[place], &seen[i]);
        if (score > best_score) {
            best_score = score;
            best = place + 1;
        }
    }
    return best;
}

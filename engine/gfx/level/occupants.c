/* Finds where to break a cluster's run, to let in the moving things that are among its faces. */
#include "gfx/level/cluster.h"

enum { LARGEST_OVERLAP = 64 }; /* Pixels a side; keeps the votes within 32 bits, and fair. */

typedef struct Rectangle {
    int32_t left, top, right, bottom;
} Rectangle;

/* An occupant as this view sees it. */
typedef struct Seen {
    Rectangle screen;
    uint32_t top_left, bottom_right; /* The same, as packed points. */
    int32_t depth, reach;            /* As DnVertex.depth. */
    int32_t front[3]; /* A little towards the eye, so that what lies flat is above its floor. */
} Seen;

static Seen see(const DnClusterJob *job, const DnOccupant *occupant)
{
    const DnWorker *worker = DN_WORKER;
    DnVertex vertex = dn_project_point(&worker->projector, worker->view,
                                       dn_project_transform(&worker->projector, &occupant->centre));
    int32_t z = dn_max(vertex.depth * DN_UNITS_PER_DEPTH, occupant->radius);
    Seen seen = { .screen = { -DN_GUARD_BAND, -DN_GUARD_BAND, DN_GUARD_BAND, DN_GUARD_BAND },
                  .depth = vertex.depth,
                  .reach = occupant->radius / DN_UNITS_PER_DEPTH };
    if (!(vertex.outcode & DN_OUT_UNUSABLE)) {
        const DnPoint *at = dn_vertex_point(&vertex);
        /* The square inside the sphere: things seldom fill more of it. */
        int32_t size = dn_mul_div(occupant->radius, worker->view->focal_length * 3, z * 4) + 1;
        seen.screen = (Rectangle){ at->x - size, at->y - size, at->x + size, at->y + size };
    }
    seen.top_left = dn_pack_point(seen.screen.left, seen.screen.top);
    seen.bottom_right = dn_pack_point(seen.screen.right, seen.screen.bottom);
    DnFixed step = dn_fixed_div(occupant->radius, z * 4);
    const int16_t *centre = &occupant->centre.x;
    for (int axis = 0; axis < 3; axis++)
        seen.front[axis] = centre[axis] + dn_fixed_mul(job->pass->eye[axis] - centre[axis], step);
    return seen;
}

/* Whether all corners are past one side of it, to within a pixel: the usual case. */
DN_INLINE bool is_clear_of(DnCorners at, const Seen *seen)
{
    uint32_t a = at.a->xy, b = at.b->xy, c = at.c->xy, d = at.d->xy;
    uint32_t low = seen->top_left, high = seen->bottom_right;
    return (((a - low) & (b - low) & (c - low) & (d - low)) |
            ((high - a) & (high - b) & (high - c) & (high - d))) &
           DN_POINT_SIGNS;
}

/* Pixels that are right if `face` is drawn before the occupant; negative if it must come after. */
__attribute__((noinline)) static int32_t vote(const DnClusterJob *job, int entry, const Seen *seen)
{
    const DnLevelFace *face = dn_entry_face(job, entry);
    DnCorners corners = dn_face_corners(face);
    Rectangle box = { INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN };
    int32_t nearest = INT16_MAX, farthest = INT16_MIN;
    for (int i = 0; i < 4; i++) {
        const DnVertex *vertex = corners.all[i];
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
    if (dn_level_face_sees(job->vertices, face, seen->front))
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
        int entry = job->visible[place];
        DnCorners at = dn_face_corners(dn_entry_face(job, entry));
        for (const Seen *one = seen; one < seen + count; one++)
            if (entry < 0 || !is_clear_of(at, one))
                score += vote(job, entry, one);
        if (score > best_score) {
            best_score = score;
            best = place + 1;
        }
    }
    return best;
}

/* Finds where to break a cluster's run, to let in the moving things that are among its faces. */
#include "gfx/level/cluster.h"

enum { LARGEST_OVERLAP = 64 }; /* Pixels a side; keeps the votes within 32 bits, and fair. */

typedef struct Rectangle {
    int32_t left, top, right, bottom;
} Rectangle;

/* A cluster that has been drawn. */
typedef struct Drawn {
    const DnLevelPass *pass;
    const DnLevelFace *faces;
    const DnMeshVector *vertices;
    const DnCommandWords *commands;
    int count;
} Drawn;

/* An occupant as this view sees it. */
typedef struct Seen {
    Rectangle screen;
    uint32_t top_left, bottom_right; /* The same, as packed points. */
    int32_t depth, reach;            /* As DnVertex.depth. */
    int32_t front[3]; /* A little towards the eye, so that what lies flat is above its floor. */
} Seen;

static Seen see(const DnLevelPass *pass, const DnOccupant *occupant)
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
        seen.front[axis] = centre[axis] + dn_fixed_mul(pass->eye[axis] - centre[axis], step);
    return seen;
}

/* Whether all corners are past one side of it, to within a pixel: the usual case. */
DN_INLINE bool is_clear_of(const DnCommandWords *command, const Seen *seen)
{
    const uint32_t *at = command->corners;
    uint32_t low = seen->top_left, high = seen->bottom_right;
    return (((at[0] - low) & (at[1] - low) & (at[2] - low) & (at[3] - low)) |
            ((high - at[0]) & (high - at[1]) & (high - at[2]) & (high - at[3]))) &
           DN_POINT_SIGNS;
}

/* The corners of a face that has been divided may mean nothing. */
DN_INLINE int32_t overlap(const DnCommandWords *command, const Seen *seen)
{
    Rectangle box = seen->screen;
    if (dn_command_entry(command) >= 0) {
        const DnPoint *at = (const DnPoint *)command->corners;
        box = (Rectangle){ at->x, at->y, at->x, at->y };
        for (int i = 1; i < 4; i++)
            box = (Rectangle){ dn_min(box.left, at[i].x), dn_min(box.top, at[i].y),
                               dn_max(box.right, at[i].x), dn_max(box.bottom, at[i].y) };
    }
    int32_t width = dn_min(box.right, seen->screen.right) - dn_max(box.left, seen->screen.left);
    int32_t height = dn_min(box.bottom, seen->screen.bottom) - dn_max(box.top, seen->screen.top);
    return dn_clamp(width, 0, LARGEST_OVERLAP) * dn_clamp(height, 0, LARGEST_OVERLAP);
}

/* Pixels that are right if the face is drawn before the occupant; negative if it must come after.
 */
__attribute__((noinline)) static int32_t vote(const Drawn *drawn, const DnCommandWords *command,
                                              const Seen *seen)
{
    int32_t area = overlap(command, seen);
    if (area == 0)
        return 0;
    const DnLevelFace *face = dn_entry_face(drawn->faces, dn_command_entry(command));
    const DnProjector *projector = &DN_WORKER->projector;
    int32_t nearest = INT16_MAX, farthest = INT16_MIN;
    for (int i = 0; i < 4; i++) {
        const int16_t *row = projector->rows[DN_ROW_Z];
        int32_t depth = dn_project_row(projector->offsets[DN_ROW_Z], &row,
                                       dn_corner_position(drawn->vertices, face->corners[i])) >>
                        16;
        nearest = dn_min(nearest, depth);
        farthest = dn_max(farthest, depth);
    }
    if (nearest > seen->depth + seen->reach)
        return area;
    /* Nothing in front of a face's plane is hidden by it; but what is wholly beyond never hides it.
     */
    if (dn_level_face_sees(drawn->vertices, face, seen->front))
        return farthest < seen->depth - seen->reach ? 0 : area;
    return -area;
}

/* How many of the faces to draw before these occupants: `start` or more. */
static int find_break(const Drawn *drawn, const DnOccupant *occupants, int start)
{
    Seen *seen = (Seen *)DN_WORKER->spare, *end = seen;
    for (int i = 0; i < DN_LAYER_OCCUPANTS; i++)
        if (occupants[i].radius > 0)
            *end++ = see(drawn->pass, &occupants[i]);
    int best = start;
    int32_t score = 0, best_score = 0;
    for (int place = start; place < drawn->count && end > seen; place++) {
        const DnCommandWords *command = &drawn->commands[place];
        for (const Seen *one = seen; one < end; one++)
            if (dn_command_entry(command) < 0 || !is_clear_of(command, one))
                score += vote(drawn, command, one);
        if (score > best_score) {
            best_score = score;
            best = place + 1;
        }
    }
    return best;
}

static DnChain run_between(const Drawn *drawn, int start, int end)
{
    return start == end ? (DnChain){ 0 }
                        : dn_faces_run(&drawn->commands[start], end - start,
                                       dn_command_entry(&drawn->commands[end - 1]));
}

void dn_level_admit_occupants(DnWorker *worker, const void *data)
{
    const DnLayers *layers = data;
    const DnLevelItem *item = layers->item;
    Drawn drawn = { .pass = layers->pass };
    /* The other CPU may still be at it. */
    while ((drawn.count = (int)*dn_uncached((volatile const int8_t *)&item->drawn)) < 0) {
    }
    if (drawn.count == 0)
        return;
    DnChain *runs = &drawn.pass->runs[item->slot];
    drawn.commands = (const DnCommandWords *)dn_list_command(dn_uncached(runs)->first);
    drawn.faces = dn_level_follow(drawn.pass->level, item->cluster->data);
    drawn.vertices = (const DnMeshVector *)(drawn.faces + item->cluster->face_count);
    worker->projector = drawn.pass->projector;

    int start = 0;
    for (int layer = item->layer_count - 1; layer >= 0; layer--) {
        int end = find_break(&drawn, layers->occupants[layer], start);
        runs[1 + layer] = run_between(&drawn, start, end);
        start = end;
    }
    runs[0] = run_between(&drawn, start, drawn.count);
}

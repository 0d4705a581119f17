/*
 * VDP1 maps textures without perspective, and cannot clip at the near plane. So a near quad is
 * halved in view space, again and again, until each piece is flat enough, small enough or unseen.
 */
#include "gfx/level/cluster.h"
#include "gfx/level/slice.h"

enum {
    MOST_DIVISIONS = 15,
    ROOM_COMMANDS = 10, /* Taken from the list at a time. */
    /* VDP1 pays for the pixels of a line that come before it reaches the screen. */
    LONGEST_CLIPPED_EDGE = 112,
    SIDES = DN_OUT_LEFT | DN_OUT_RIGHT | DN_OUT_TOP | DN_OUT_BOTTOM,
    COLOUR_LOW_BITS = 0x0421,
};

typedef enum Cut { CUT_NONE, CUT_WIDTH, CUT_HEIGHT } Cut;

typedef struct Piece {
    const DnPiecePoint *corners[4];
    DnTexels texels;
    DnPiecePoint *free; /* The points from here on are not in use. */
} Piece;

_Static_assert(sizeof(DnClusterJob) + (DN_LEVEL_CLUSTER_FACES + 1) * sizeof(int16_t) +
                       (4 + 2 * 12) * sizeof(DnPiecePoint) <=
                   DN_WORKER_SPARE_SIZE,
               "even the fullest cluster has room to halve a quad 12 times");

typedef struct Limits {
    int32_t warp; /* 0 for a quad with no texture to warp. */
    int32_t edge;
} Limits;

DN_INLINE Limits limits_for(const DnLevelPass *pass, const DnLevelFace *face, bool clipped)
{
    return (Limits){ face->paint & DN_FACE_PLAIN ? 0 : pass->warp_limit,
                     clipped ? dn_min(pass->longest_edge, LONGEST_CLIPPED_EDGE)
                             : pass->longest_edge };
}

/*
 * An edge's length if it must be halved, or else 0. Its middle texel is drawn
 * length * (z1 - z0) / (z1 + z0) / 2 pixels from where it belongs.
 */
DN_INLINE int32_t edge_excess(const DnPoint *a, int32_t depth_a, const DnPoint *b, int32_t depth_b,
                              Limits limits)
{
    int32_t length = dn_line_steps(a, b);
    bool warps =
        limits.warp && length * dn_abs(depth_a - depth_b) > limits.warp * (depth_a + depth_b);
    return warps || length > limits.edge ? length : 0;
}

bool dn_level_must_divide(const DnClusterJob *job, const DnLevelFace *face, const DnCorners *at,
                          bool at_edge)
{
    const DnVertex *const corners[4] = { at->a, at->b, at->c, at->d };
    Limits limits = limits_for(job->pass, face, at_edge);
    const DnVertex *from = at->d;
    for (int i = 0; i < 4; from = corners[i++]) {
        const DnVertex *to = corners[i];
        if (edge_excess(dn_vertex_point(from), from->depth, dn_vertex_point(to), to->depth, limits))
            return true;
    }
    return false;
}

/* The x and y rows are scaled by the focal length, to about a quarter of z. */
DN_INLINE int32_t view_length(const DnPiecePoint *a, const DnPiecePoint *b)
{
    return dn_abs((a->view.x >> 2) - (b->view.x >> 2)) +
           dn_abs((a->view.y >> 2) - (b->view.y >> 2)) +
           dn_abs((a->view.z >> 4) - (b->view.z >> 4));
}

DN_INLINE Cut choose_cut(const DnClusterJob *job, const DnLevelFace *face, const Piece *piece,
                         uint32_t any_outcodes)
{
    Limits limits = limits_for(job->pass, face, any_outcodes & SIDES);
    int32_t needs[2] = { 0, 0 };
    const DnPiecePoint *from = piece->corners[0];
    for (int i = 0; i < 4; i++) {
        const DnPiecePoint *to = piece->corners[(i + 1) & 3];
        needs[i & 1] += any_outcodes & DN_OUT_UNUSABLE
                            ? view_length(from, to) >> 1
                            : edge_excess(&from->screen, from->view.z >> 16, &to->screen,
                                          to->view.z >> 16, limits);
        from = to;
    }
    return needs[0] > needs[1] ? CUT_WIDTH : needs[1] > 0 ? CUT_HEIGHT : CUT_NONE;
}

DN_INLINE void project(DnPiecePoint *point)
{
    DnVertex vertex = dn_project_point(&DN_WORKER->projector, DN_WORKER->view, point->view);
    point->screen = *dn_vertex_point(&vertex);
    point->outcode = vertex.outcode;
}

static void make_middle(DnPiecePoint *middle, const DnPiecePoint *a, const DnPiecePoint *b)
{
    middle->view =
        (DnVec3){ (a->view.x >> 1) + (b->view.x >> 1), (a->view.y >> 1) + (b->view.y >> 1),
                  (a->view.z >> 1) + (b->view.z >> 1) };
    /* Rounds halves to even, so that light does not drift down as pieces get smaller. */
    uint32_t odd = (a->light ^ b->light) & COLOUR_LOW_BITS;
    uint32_t down = (a->light + b->light - odd) >> 1;
    middle->light = (uint16_t)(down + (down & odd));
    project(middle);
}

/* Leaves the first half in `piece`. */
DN_INLINE void halve(Piece *piece, Cut cut, Piece *second)
{
    const DnPiecePoint **corners = piece->corners;
    DnPiecePoint *middles = piece->free;
    piece->free += 2;
    *second = *piece;
    if (cut == CUT_WIDTH) {
        make_middle(&middles[0], corners[0], corners[1]);
        make_middle(&middles[1], corners[3], corners[2]);
        corners[1] = second->corners[0] = &middles[0];
        corners[2] = second->corners[3] = &middles[1];
        second->texels.x += piece->texels.width / 2;
        second->texels.width = piece->texels.width -= piece->texels.width / 2;
    } else {
        make_middle(&middles[0], corners[0], corners[3]);
        make_middle(&middles[1], corners[1], corners[2]);
        corners[3] = second->corners[0] = &middles[0];
        corners[2] = second->corners[1] = &middles[1];
        second->texels.y += piece->texels.height / 2;
        second->texels.height = piece->texels.height -= piece->texels.height / 2;
    }
}

/* The last resort, for a tiny piece at the very eye: its corner slides onto the near plane. */
static uint32_t nearest_usable(const DnPiecePoint *corner)
{
    DnVec3 view = corner->view;
    int32_t z = dn_max(view.z, DN_WORKER->projector.near);
    int32_t x =
        dn_clamp(dn_mul_div(view.x, DN_PROJECT_NUMERATOR, z), -DN_GUARD_BAND, DN_GUARD_BAND);
    int32_t y =
        dn_clamp(dn_mul_div(view.y, DN_PROJECT_NUMERATOR, z), -DN_GUARD_BAND, DN_GUARD_BAND);
    return (uint32_t)x << 16 | (uint16_t)y;
}

static void flush(DnClusterJob *job)
{
    if (job->next > job->run)
        dn_level_add_run(job, job->run, (int)(job->next - job->run));
    job->run = job->next;
}

static bool make_room(DnClusterJob *job, int commands)
{
    flush(job);
    DnRoom room;
    commands = dn_max(commands, ROOM_COMMANDS);
    if (!dn_list_take(commands, commands, &room))
        return false;
    job->run = job->next = room.commands;
    job->end = room.commands + commands;
    job->table = room.tables;
    return true;
}

DN_INLINE void write_command(DnClusterJob *job, const Piece *piece, const DnCommandWords *whole,
                             uint32_t texture_size)
{
    const DnPiecePoint *a = piece->corners[0], *b = piece->corners[1];
    const DnPiecePoint *c = piece->corners[2], *d = piece->corners[3];
    uint32_t control_link = whole->control_link;
    uint32_t mode_colour = whole->mode_colour & ~(DN_MODE_NO_PRECLIP << 16);
    uint32_t starts = a->outcode | d->outcode, ends = b->outcode | c->outcode;
    if (!(starts | ends)) {
        mode_colour |= job->pass->unclipped_mode << 16;
    } else if (starts && (!ends || dn_starts_outside(&a->screen, &b->screen, &c->screen, &d->screen,
                                                     job->cull.half_screen))) {
        const DnPiecePoint *start_a = a, *start_d = d;
        a = b, d = c, b = start_a, c = start_d;
        control_link ^= texture_size ? DN_CMD_FLIP_X << 16 : 0;
    }

    DnCommandWords *command = job->next++;
    command->control_link = control_link;
    command->mode_colour = mode_colour;
    command->texture_size = texture_size;
    const DnPiecePoint *const corners[4] = { a, b, c, d };
    for (int i = 0; i < 4; i++)
        command->corners[i] = DN_UNLIKELY(corners[i]->outcode & DN_OUT_UNUSABLE)
                                  ? nearest_usable(corners[i])
                                  : *(const uint32_t *)&corners[i]->screen;
    if (mode_colour & DN_MODE_GOURAUD << 16) {
        uint32_t *table = (uint32_t *)job->table++;
        command->gouraud = (uint16_t)dn_list_address(table);
        table[0] = (uint32_t)a->light << 16 | b->light;
        table[1] = (uint32_t)c->light << 16 | d->light;
    }
}

DN_INLINE void write_piece(DnClusterJob *job, const DnLevelFace *face, const Piece *piece,
                           const DnCommandWords *whole)
{
    uint32_t texture_size = 0;
    int copy_slots = 0;
    DnTexels texels = piece->texels;
    if (!(face->paint & DN_FACE_PLAIN)) {
        uint32_t texture = job->textures[face->paint];
        if (face->flags & DN_FACE_FLIPPED)
            texels.x = (uint8_t)(dn_texture_width(texture) - texels.x - texels.width);
        texture_size = dn_slice_in_place(texture, texels);
        copy_slots = texture_size ? 0 : dn_slice_copy_slots(texels);
    }
    if (job->end - job->next <= copy_slots && !make_room(job, copy_slots + 1))
        return;
    if (copy_slots) {
        job->end -= copy_slots;
        dn_slice_copy(job->textures[face->paint], texels, (uint32_t *)job->end);
        texture_size = dn_list_address(job->end) << 16 |
                       DN_TEXTURE_SIZE(dn_max(texels.width, DN_SLICE_MIN_WIDTH), texels.height);
    }

    write_command(job, piece, whole, texture_size);
}

void dn_level_divide(DnClusterJob *job, const DnLevelFace *face, const DnCommandWords *whole,
                     const DnGouraud *light)
{
    Piece waiting[MOST_DIVISIONS + 1], *piece = waiting;
    DnPiecePoint *points = (DnPiecePoint *)(job->visible + (job->count + 1) / 2 * 2);
    const char *full = (const char *)job + DN_WORKER_SPARE_SIZE - 2 * sizeof *points;
    for (int i = 0; i < 4; i++) {
        DnPiecePoint *point = &points[i];
        point->view = dn_project_transform(&DN_WORKER->projector,
                                           dn_corner_position(job->vertices, face->corners[i]));
        point->light = whole->mode_colour & DN_MODE_GOURAUD << 16 ? light->corners[i] : 0;
        project(point);
        piece->corners[i] = point;
    }
    uint32_t texture = face->paint & DN_FACE_PLAIN ? 0 : job->textures[face->paint];
    piece->texels = (DnTexels){ 0, 0, (uint8_t)dn_texture_width(texture), (uint8_t)texture };
    piece->free = &points[4];

    /* The second half goes on top, and ends before the first half reuses the points above theirs.
     */
    while (piece >= waiting) {
        const DnPiecePoint *const *corners = piece->corners;
        uint32_t all =
            corners[0]->outcode & corners[1]->outcode & corners[2]->outcode & corners[3]->outcode;
        uint32_t any =
            corners[0]->outcode | corners[1]->outcode | corners[2]->outcode | corners[3]->outcode;
        if (all & DN_OUT_HIDING) {
            piece--;
            continue;
        }
        bool can_divide =
            (const char *)piece->free <= full && piece->free < points + 4 + 2 * MOST_DIVISIONS;
        Cut cut = can_divide ? choose_cut(job, face, piece, any) : CUT_NONE;
        if (cut == CUT_NONE) {
            write_piece(job, face, piece--, whole);
        } else {
            halve(piece, cut, piece + 1);
            piece++;
        }
    }
    flush(job);
}

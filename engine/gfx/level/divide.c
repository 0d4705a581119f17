/*
 * VDP1 maps textures without perspective, and cannot clip at the near plane. So a near quad is
 * halved in view space, again and again, until each piece is flat enough, small enough or unseen.
 *
 * It is only quick while all of it stays in the cache: so it is compiled for size, and keeps its
 * state in the on-chip RAM, where the cluster's projected vertices were.
 */
#pragma GCC optimize("Os")

#include "gfx/level/cluster.h"
#include "gfx/level/slice.h"

enum {
    MOST_DIVISIONS = 15,
    ROOM_COMMANDS = 12, /* Taken from the list at a time. */
    COLOUR_LOW_BITS = 0x0421,
};

/* A corner of a piece. */
typedef struct Point {
    DnPoint screen;
    DnVec3 view; /* From dn_project_transform. */
    uint16_t outcode;
    uint16_t light; /* A Gouraud colour. */
} Point;

typedef struct Piece {
    const Point *corners[4];
    DnTexels texels;
    Point *free; /* The points from here on are not in use. */
} Piece;

/* Of the quad that is being divided. */
typedef struct Divider {
    uint32_t control_link; /* Of the next piece: it jumps to the one before. */
    uint32_t mode_colour, unclipped_mode;
    uint32_t texture; /* 0 if it has none. */
    int32_t warp_limit, longest_edge, longest_clipped_edge;
    DnCommandWords *first_piece;
    int32_t seen_width, seen_height;
    uint32_t half_screen;
    bool flipped;
    Point points[4 + 2 * MOST_DIVISIONS];
} Divider;

#define DIVIDER ((Divider *)DN_WORKER->vertices)
#define PIECES ((Piece *)(DN_WORKER->spare + DN_WORKER_SPARE_SIZE) - (MOST_DIVISIONS + 1))

_Static_assert(sizeof(Divider) <= sizeof(DN_WORKER->vertices) &&
                   sizeof(DnClusterJob) + (MOST_DIVISIONS + 1) * sizeof(Piece) <=
                       DN_WORKER_SPARE_SIZE,
               "they must fit the on-chip RAM");

DN_INLINE Divider *the_divider(void)
{
    Divider *divider = DIVIDER;
    __asm__("" : "+r"(divider));
    return divider;
}

/*
 * An edge's length if it must be halved, or else 0. Its middle texel is drawn
 * length * (z1 - z0) / (z1 + z0) / 2 pixels from where it belongs.
 */
DN_INLINE int32_t edge_excess(const DnPoint *a, int32_t depth_a, const DnPoint *b, int32_t depth_b,
                              int32_t warp_limit, int32_t longest)
{
    int32_t length = dn_line_steps(a, b);
    bool warps = length * dn_abs(depth_a - depth_b) > warp_limit * (depth_a + depth_b);
    return warps || length > longest ? length : 0;
}

/* No edge in VDP1's range warps by this much. */
DN_INLINE int32_t warp_limit_for(const DnLevelPass *pass, const DnLevelFace *face)
{
    return face->paint & DN_FACE_PLAIN ? 2 * DN_GUARD_BAND : pass->warp_limit;
}

bool dn_level_must_divide(const DnClusterJob *job, const DnLevelFace *face, const DnCorners *at,
                          bool at_edge)
{
    int32_t warp_limit = warp_limit_for(job->pass, face);
    int32_t longest = at_edge ? job->pass->longest_clipped_edge : job->pass->longest_edge;
    const DnVertex *from = at->all[3];
    for (int i = 0; i < 4; from = at->all[i++]) {
        const DnVertex *to = at->all[i];
        if (edge_excess(dn_vertex_point(from), from->depth, dn_vertex_point(to), to->depth,
                        warp_limit, longest))
            return true;
    }
    return false;
}

DN_INLINE int32_t mean(int32_t a, int32_t b)
{
    return (a & b) + ((a ^ b) >> 1);
}

DN_HOT(level_divide) static void make_middle(Point *middle, const Point *a, const Point *b)
{
    int32_t z = middle->view.z = mean(a->view.z, b->view.z);
    dn_project_start(z);
    /* Rounds halves to even, so that light does not drift down as pieces get smaller. */
    uint32_t odd = (a->light ^ b->light) & COLOUR_LOW_BITS;
    uint32_t down = (a->light + b->light - odd) >> 1;
    middle->light = (uint16_t)(down + (down & odd));
    int32_t x = middle->view.x = mean(a->view.x, b->view.x);
    int32_t y = middle->view.y = mean(a->view.y, b->view.y);

    const DnProjector *projector = &DN_WORKER->projector;
    const Divider *divider = the_divider();
    uint32_t *xy = (uint32_t *)&middle->screen;
    middle->outcode =
        (uint16_t)dn_project_finish(projector, divider->seen_width, divider->seen_height,
                                    (DnVec3){ x, y, z }, dn_divu_quotient(), xy);
    if (DN_UNLIKELY(projector->lens_rate))
        dn_project_bend(projector->lens_rate, (DnVertex *)xy, 1);
}

/* Above 0 if the piece is longer from A to B than from A to D: its diagonals then point one way. */
DN_INLINE int32_t compare_sides(const Piece *piece)
{
    const DnFixed *a = &piece->corners[0]->view.x, *b = &piece->corners[1]->view.x;
    const DnFixed *c = &piece->corners[2]->view.x, *d = &piece->corners[3]->view.x;
    int64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        /* The x and y rows are scaled by the focal length, to about a quarter of z. */
        int64_t product = (int64_t)(*c++ - *a++) * (*b++ - *d++);
        sum += i < 2 ? product : product >> 4;
    }
    return sum > 0 ? 1 : -1;
}

/* Above 0 to halve its width, below 0 its height, and 0 if it will do. */
DN_INLINE int32_t choose_cut(const Divider *divider, const Piece *piece, uint32_t any_outcodes)
{
    if (any_outcodes & DN_OUT_UNUSABLE)
        return compare_sides(piece);
    int32_t longest = any_outcodes ? divider->longest_clipped_edge : divider->longest_edge;
    int32_t balance = 0, any = 0;
    const Point *from = piece->corners[0];
    for (const Point *const *to = &piece->corners[4]; to != piece->corners; from = *to) {
        to--;
        int32_t excess = edge_excess(&from->screen, from->view.z >> 16, &(*to)->screen,
                                     (*to)->view.z >> 16, divider->warp_limit, longest);
        any |= excess;
        balance = excess - balance;
    }
    return any ? balance | 1 : 0;
}

/* Leaves the first half in `piece`, and the second after it. */
DN_INLINE void halve(Piece *piece, bool width)
{
    Piece *second = piece + 1;
    /* Corner A stays with the first half, and C with the second. */
    const Point **first_lose = &piece->corners[width ? 1 : 3];
    const Point **first_keep = &piece->corners[width ? 3 : 1];
    Point *middles = piece->free;
    piece->free = second->free = middles + 2;
    enum { TO_SECOND = sizeof(Piece) / sizeof(void *) }; /* The same corner of the next piece. */
    first_lose[TO_SECOND] = *first_lose;
    first_keep[TO_SECOND] = &middles[1];
    second->corners[0] = &middles[0];
    second->corners[2] = piece->corners[2];

    uint8_t *size = width ? &piece->texels.width : &piece->texels.height;
    uint8_t half = *size / 2;
    *size -= half;
    second->texels = piece->texels;
    *(width ? &second->texels.x : &second->texels.y) += half;

    make_middle(&middles[0], piece->corners[0], *first_lose);
    *first_lose = &middles[0];
    piece->corners[2] = &middles[1];
    make_middle(&middles[1], *first_keep, second->corners[2]);
}

/* The last resort, for a tiny piece at the very eye: its corners slide onto the near plane. */
__attribute__((noinline)) static void make_usable(const Piece *piece)
{
    for (int i = 0; i < 4; i++) {
        Point *corner = (Point *)piece->corners[i];
        if (!(corner->outcode & DN_OUT_UNUSABLE))
            continue;
        int32_t z = dn_max(corner->view.z, DN_WORKER->projector.near);
        for (int axis = 0; axis < 2; axis++)
            (&corner->screen.x)[axis] =
                (int16_t)dn_clamp(dn_mul_div((&corner->view.x)[axis], DN_PROJECT_NUMERATOR, z),
                                  -DN_GUARD_BAND, DN_GUARD_BAND);
    }
}

__attribute__((noinline)) static bool make_room(DnClusterJob *job, int commands)
{
    DnRoom room;
    commands = dn_max(commands, ROOM_COMMANDS);
    if (!dn_list_take(commands, commands, &room))
        return false;
    job->pieces = (DnPieceRoom){ room.commands, room.commands + commands, room.tables };
    return true;
}

/* Returns the command's CMDSRCA and CMDSIZE, with room for it; or 1 if the list is full. */
DN_INLINE uint32_t place_texture(DnClusterJob *job, const Divider *divider, DnTexels texels)
{
    uint32_t texture_size = 0;
    int copy_slots = 0;
    if (divider->texture) {
        if (divider->flipped)
            texels.x = (uint8_t)(dn_texture_width(divider->texture) - texels.x - texels.width);
        texture_size = dn_slice_in_place(divider->texture, texels);
        copy_slots = texture_size ? 0 : dn_slice_copy_slots(texels);
    }
    DnPieceRoom *room = &job->pieces;
    if (room->next + copy_slots >= room->end && !make_room(job, copy_slots + 1))
        return 1;
    if (!copy_slots)
        return texture_size;
    room->end -= copy_slots;
    dn_slice_copy(divider->texture, texels, (uint32_t *)room->end);
    return dn_list_address(room->end) << 16 |
           DN_TEXTURE_SIZE(dn_max(texels.width, DN_SLICE_MIN_WIDTH), texels.height);
}

DN_HOT(level_divide) static void write_piece(const Piece *piece, uint32_t any_outcodes)
{
    DnClusterJob *job = dn_cluster_job();
    Divider *divider = the_divider();
    uint32_t texture_size = place_texture(job, divider, piece->texels);
    if (texture_size == 1)
        return;
    DnCommandWords *command = job->pieces.next++;
    command->texture_size = texture_size;
    if (!divider->first_piece)
        divider->first_piece = command;

    const Point *a = piece->corners[0], *b = piece->corners[1];
    const Point *c = piece->corners[2], *d = piece->corners[3];
    uint32_t control_link = divider->control_link;
    divider->control_link = (control_link & 0xFFFF0000) | dn_list_address(command);
    command->mode_colour = divider->mode_colour | (any_outcodes ? 0 : divider->unclipped_mode);
    if (any_outcodes &&
        dn_is_farther_out(&a->screen, &d->screen, &b->screen, &c->screen, divider->half_screen)) {
        a = b, d = c, b = piece->corners[0], c = piece->corners[3];
        control_link ^= texture_size ? DN_CMD_FLIP_X << 16 : 0;
    }
    command->control_link = control_link;
    command->corners[0] = *(const uint32_t *)&a->screen;
    command->corners[1] = *(const uint32_t *)&b->screen;
    command->corners[2] = *(const uint32_t *)&c->screen;
    command->corners[3] = *(const uint32_t *)&d->screen;
    if (divider->mode_colour >> 16 & DN_MODE_GOURAUD) {
        uint32_t *table = (uint32_t *)job->pieces.table++;
        table[0] = (uint32_t)a->light << 16 | b->light;
        command->gouraud = (uint16_t)dn_list_address(table);
        table[1] = (uint32_t)c->light << 16 | d->light;
    }
    DN_WORKER->quads++;
    if (DN_UNLIKELY(job->is_inspected))
        dn_level_inspect(job, command, 1);
}

/* The second half goes on top, and ends before the first half reuses the points above theirs. */
DN_HOT(level_divide) static void divide(void)
{
    const Divider *divider = the_divider();
    for (Piece *piece = PIECES; piece >= PIECES; piece--) {
        uint32_t all = DN_OUT_HIDING, any = 0;
        for (int i = 0; i < 4; i++) {
            all &= piece->corners[i]->outcode;
            any |= piece->corners[i]->outcode;
        }
        if (all)
            continue;
        int32_t cut = 0;
        if (piece->free < divider->points + DN_COUNT_OF(divider->points))
            cut = choose_cut(divider, piece, any);
        else
            make_usable(piece);
        if (cut) {
            halve(piece, cut > 0);
            piece += 2;
        } else {
            write_piece(piece, any);
        }
    }
}

static void begin_quad(const DnClusterJob *job, const DnLevelFace *face,
                       const DnCommandWords *whole)
{
    Divider *divider = the_divider();
    divider->control_link =
        (whole->control_link >> 16 | DN_CMD_JUMP) << 16 | dn_list_address(whole + 1);
    divider->mode_colour = whole->mode_colour & ~(DN_MODE_NO_PRECLIP << 16);
    divider->texture = face->paint & DN_FACE_PLAIN ? 0 : job->textures[face->paint];
    divider->flipped = face->flags & DN_FACE_FLIPPED;
    divider->warp_limit = warp_limit_for(job->pass, face);
    divider->first_piece = NULL;

    const DnGouraud *light = (const DnGouraud *)dn_list_command(whole->gouraud);
    Piece *piece = PIECES;
    for (int i = 0; i < 4; i++) {
        Point *point = &divider->points[i];
        dn_project_rows(&DN_WORKER->projector, dn_corner_position(job->vertices, face->corners[i]),
                        &point->view);
        point->light = divider->mode_colour >> 16 & DN_MODE_GOURAUD ? light->corners[i] : 0;
        make_middle(point, point, point);
        piece->corners[i] = point;
    }
    piece->texels =
        (DnTexels){ 0, 0, (uint8_t)dn_texture_width(divider->texture), (uint8_t)divider->texture };
    piece->free = &divider->points[4];
}

void dn_level_begin_dividing(const DnClusterJob *job)
{
    Divider *divider = the_divider();
    divider->unclipped_mode = job->pass->unclipped_mode << 16;
    divider->longest_edge = job->pass->longest_edge;
    divider->longest_clipped_edge = job->pass->longest_clipped_edge;
    divider->half_screen = job->cull.half_screen;
    divider->seen_width = (int32_t)(job->seen >> 16);
    divider->seen_height = (uint16_t)job->seen;
}

void dn_level_divide(const DnClusterJob *job, const DnLevelFace *face, DnCommandWords *whole)
{
    begin_quad(job, face, whole);
    divide();
    const Divider *divider = the_divider();
    whole->control_link = (DN_CMD_SKIP | DN_CMD_JUMP) << 16 | (uint16_t)divider->control_link;
    DN_WORKER->quads--;
    whole->texture_size = dn_list_address(divider->first_piece ? divider->first_piece : whole);
}

/*
 * VDP1 has no depth buffer: quads are drawn in the order of their middles, so a large one can hide
 * an eye or a hoop that lies on it. This finds such faults, and makes the cuts that mend most.
 */
#include "compile/mesh/clashes.h"
#include "compile/mesh/shape.h"

enum { PLACES = 24 }; /* A cut falls on one of this many parts of a side. */

/* A cut must mend this share of the picture, at full contrast, to be worth a quad. */
#define WORTHWHILE 4e-5F
/* Middles nearer than this share of the size may sort either way. */
#define MARGIN 0.002F
/* A fault this share of the size deep counts double, so that a cut towards a cure is a gain. */
#define DEEP 0.05F

typedef struct Cut {
    int axis; /* 0: at a value of s. 1: of t. */
    float at, gain;
} Cut;

typedef struct Piece {
    GArray *clashes; /* Each as twice its index, plus its side. */
    Vec3 middle;
    Cut best;
    bool stale;
} Piece;

typedef struct Tangle {
    const Figure *figure;
    GArray *quads, *pieces;
    Clash *clashes;
} Tangle;

/* The two parts of a quad, and the plane between them, which faces the second. */
typedef struct Halves {
    Quad quads[2];
    Plane plane;
} Halves;

static Piece *piece_at(const Tangle *tangle, guint index)
{
    return &g_array_index(tangle->pieces, Piece, index);
}

static Vec3 quad_middle(const Quad *quad)
{
    const Corner *c = quad->corners;
    return vec3_lerp(vec3_lerp(c[0].position, c[1].position, 0.5F),
                     vec3_lerp(c[2].position, c[3].position, 0.5F), 0.5F);
}

/* The two sides that a cut crosses, each from the first half's corner to the second's. */
static const int crossed_sides[2][2][2] = { { { 0, 1 }, { 3, 2 } }, { { 1, 2 }, { 0, 3 } } };

static Halves halve(const Quad *quad, Cut cut)
{
    Halves halves = { .quads = { *quad, *quad } };
    Vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        const int *side = crossed_sides[cut.axis][i];
        Corner corner = corner_lerp(&quad->corners[side[0]], &quad->corners[side[1]], cut.at);
        halves.quads[0].corners[side[1]] = halves.quads[1].corners[side[0]] = corner;
        ends[i] = corner.position;
    }
    halves.plane.normal = vec3_cross(vec3_sub(ends[1], ends[0]), quad->normal);
    halves.plane.distance = vec3_dot(halves.plane.normal, ends[0]);
    return halves;
}

static int half_holding(const Halves *halves, Vec3 point)
{
    return vec3_dot(halves->plane.normal, point) > halves->plane.distance;
}

/* What a piece's clashes would cost if its halves had these middles. */
static float fault(const Tangle *tangle, const Piece *piece, const Halves *halves,
                   const Vec3 middles[2])
{
    float size = tangle->figure->size;
    float sum = 0;
    for (guint i = 0; i < piece->clashes->len; i++) {
        guint code = g_array_index(piece->clashes, guint, i);
        const Clash *clash = &tangle->clashes[code / 2];
        Vec3 own = middles[half_holding(halves, clash->points[code % 2])];
        Vec3 other = piece_at(tangle, clash->quads[!(code % 2)])->middle;
        float wrong =
            vec3_dot(vec3_sub(own, other), clash->direction) * (code % 2 ? -1.0F : 1.0F) / size;
        if (wrong > -MARGIN)
            sum += clash->weight * (MIN((wrong + MARGIN) / (2 * MARGIN), 1) + MAX(wrong, 0) / DEEP);
    }
    return sum;
}

static void find_best_cut(const Tangle *tangle, guint index)
{
    Piece *piece = piece_at(tangle, index);
    const Quad *quad = &g_array_index(tangle->quads, Quad, index);
    float before = fault(tangle, piece, &(Halves){ 0 }, (Vec3[]){ piece->middle, piece->middle });
    piece->best = (Cut){ 0 };
    piece->stale = false;
    for (int i = 0; before > WORTHWHILE && i < 2 * (PLACES - 1); i++) {
        int place = i / 2 + 1;
        Cut cut = { i % 2, (float)place / PLACES, 0 };
        Halves halves = halve(quad, cut);
        cut.gain = before -
                   fault(tangle, piece, &halves,
                         (Vec3[]){ quad_middle(&halves.quads[0]), quad_middle(&halves.quads[1]) });
        if (cut.gain > piece->best.gain)
            piece->best = cut;
    }
}

static void add_piece(const Tangle *tangle, const Quad *quad)
{
    Piece piece = { .clashes = g_array_new(FALSE, FALSE, sizeof(guint)),
                    .middle = quad_middle(quad),
                    .stale = true };
    g_array_append_val(tangle->pieces, piece);
}

static void make_cut(const Tangle *tangle, guint index)
{
    Quad whole = g_array_index(tangle->quads, Quad, index);
    Cut cut = piece_at(tangle, index)->best;
    Halves halves = halve(&whole, cut);
    for (int i = 0; i < 2; i++) {
        const int *side = crossed_sides[cut.axis][i];
        halves.quads[0].corners[side[1]].vertex = halves.quads[1].corners[side[0]].vertex =
            figure_vertex_between(tangle->figure, whole.corners[side[0]].vertex,
                                  whole.corners[side[1]].vertex, cut.at);
    }
    const guint numbers[2] = { index, tangle->quads->len };
    g_array_index(tangle->quads, Quad, index) = halves.quads[0];
    g_array_append_val(tangle->quads, halves.quads[1]);
    add_piece(tangle, &halves.quads[1]);

    Piece *first = piece_at(tangle, index);
    g_autoptr(GArray) codes = first->clashes;
    *first = (Piece){ .clashes = g_array_new(FALSE, FALSE, sizeof(guint)),
                      .middle = quad_middle(&halves.quads[0]),
                      .stale = true };
    for (guint i = 0; i < codes->len; i++) {
        guint code = g_array_index(codes, guint, i);
        Clash *clash = &tangle->clashes[code / 2];
        clash->quads[code % 2] = numbers[half_holding(&halves, clash->points[code % 2])];
        g_array_append_val(piece_at(tangle, clash->quads[code % 2])->clashes, code);
        piece_at(tangle, clash->quads[!(code % 2)])->stale = true;
    }
}

/* A piece whose neighbours have been cut is judged again only when it comes to the top. */
static bool make_best_cut(const Tangle *tangle)
{
    for (;;) {
        guint best = 0;
        for (guint i = 1; i < tangle->pieces->len; i++)
            best = piece_at(tangle, i)->best.gain > piece_at(tangle, best)->best.gain ? i : best;
        if (piece_at(tangle, best)->best.gain < WORTHWHILE)
            return false;
        if (piece_at(tangle, best)->stale) {
            find_best_cut(tangle, best);
            continue;
        }
        make_cut(tangle, best);
        find_best_cut(tangle, best);
        find_best_cut(tangle, tangle->pieces->len - 1);
        return true;
    }
}

static void piece_clear(gpointer piece)
{
    g_array_unref(((Piece *)piece)->clashes);
}

void shape_untangle(const Figure *figure, GArray *quads, guint budget)
{
    enum { ROUNDS = 3 };
    if (quads->len >= budget || quads->len == 0)
        return;
    g_autoptr(GArray) clashes = clashes_find(figure, quads);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_array_set_clear_func(pieces, piece_clear);
    Tangle tangle = { figure, quads, pieces, (Clash *)clashes->data };
    for (guint i = 0; i < quads->len; i++)
        add_piece(&tangle, &g_array_index(quads, Quad, i));
    for (guint code = 0; code < clashes->len * 2; code++)
        g_array_append_val(piece_at(&tangle, tangle.clashes[code / 2].quads[code % 2])->clashes,
                           code);
    for (int round = 0; round < ROUNDS && quads->len < budget; round++) {
        for (guint i = 0; i < pieces->len; i++)
            if (piece_at(&tangle, i)->stale)
                find_best_cut(&tangle, i);
        while (quads->len < budget && make_best_cut(&tangle))
            continue;
    }
}

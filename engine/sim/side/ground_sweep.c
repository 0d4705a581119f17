/*
 * A box moves along one axis at a time. Each piece is cut to the band that the box sweeps. It is
 * ahead if its middle is beyond the box's, which stays true if rounding makes the two touch.
 */
#include "sim/side/ground.h"

/* For a piece that is not level. Beyond an end, the place of that end. */
static DnFixed piece_x(const DnPiece *piece, DnFixed y)
{
    if (piece->left.x == piece->right.x)
        return piece->left.x;
    return piece->left.x + dn_mul_div(piece->right.x - piece->left.x,
                                      dn_clamp(y, piece->top, piece->bottom) - piece->left.y,
                                      piece->right.y - piece->left.y);
}

/* How far a box from `low` to `high` may go towards what lies from `a` to `b`. */
static DnFixed room_before(DnFixed low, DnFixed high, DnFixed a, DnFixed b, bool forwards)
{
    if (((a >> 1) + (b >> 1) > (low >> 1) + (high >> 1)) != forwards)
        return DN_FIXED_MAX;
    return dn_max((forwards ? dn_min(a, b) - high : low - dn_max(a, b)) - DN_GROUND_SKIN, 0);
}

DnStop dn_ground_sweep_x(const DnGround2 *ground, const DnRect *box, DnFixed distance)
{
    DnStop stop = { .distance = dn_abs(distance) };
    DnFixed left = box->min.x + dn_min(distance, 0) - DN_GROUND_SKIN;
    DnFixed right = box->max.x + dn_max(distance, 0) + DN_GROUND_SKIN;
    for (DnPieces near = dn_ground_between(ground, left, right); near.at < near.end;) {
        const DnPiece *piece = *near.at++;
        if (piece->top >= box->max.y || piece->bottom <= box->min.y || piece->left.x > right ||
            piece->right.x < left || !(piece->uses & DN_GROUND_SOLID))
            continue;
        bool is_level = piece->top == piece->bottom;
        DnFixed a = is_level ? piece->left.x : piece_x(piece, box->min.y);
        DnFixed b = is_level ? piece->right.x : piece_x(piece, box->max.y);
        DnFixed room = room_before(box->min.x, box->max.x, a, b, distance > 0);
        if (room < stop.distance)
            stop = (DnStop){ room, piece, false };
    }
    stop.distance = distance < 0 ? -stop.distance : stop.distance;
    return stop;
}

DnStop dn_ground_sweep_y(const DnGround2 *ground, const DnRect *box, DnFixed distance)
{
    DnStop stop = { .distance = dn_abs(distance) };
    bool down = distance > 0;
    unsigned uses = down ? DN_GROUND_FLOORS : DN_GROUND_SOLID;
    DnFixed top = box->min.y + dn_min(distance, 0) - DN_GROUND_SKIN;
    DnFixed bottom = box->max.y + dn_max(distance, 0) + DN_GROUND_SKIN;
    for (DnPieces near = dn_ground_between(ground, box->min.x, box->max.x); near.at < near.end;) {
        const DnPiece *piece = *near.at++;
        if (piece->left.x >= box->max.x || piece->right.x <= box->min.x || piece->top > bottom ||
            piece->bottom < top || !(piece->uses & uses))
            continue;
        DnFixed a = dn_piece_y(piece, box->min.x), b = dn_piece_y(piece, box->max.x);
        DnFixed highest = dn_min(a, b);
        if (!(piece->uses & DN_GROUND_SOLID) && highest < box->max.y)
            continue;
        DnFixed room = room_before(box->min.y, box->max.y, a, b, down);
        bool slips = down && piece->is_steep && highest > piece->top;
        if (room < stop.distance || (room == stop.distance && stop.slips && !slips))
            stop = (DnStop){ room, piece, slips };
    }
    stop.distance = down ? stop.distance : -stop.distance;
    return stop;
}

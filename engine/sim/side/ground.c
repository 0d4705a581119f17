#include "sim/side/ground.h"

/* Feet this far under a trigger still pass it, as on a slope. */
#define TRIGGER_SLACK DN_FIX(16)

DnPieces dn_ground_between(const DnGround2 *ground, DnFixed left, DnFixed right)
{
    dn_ground_refresh(ground);
    const DnGroundIndex *index = ground->index;
    int first = (left >> DN_GROUND_COLUMN_BITS) - index->first_column;
    int last = (right >> DN_GROUND_COLUMN_BITS) - index->first_column;
    return (DnPieces){ index->pieces + index->starts[dn_clamp(first, 0, index->columns)],
                       index->pieces + index->starts[dn_clamp(last + 1, 0, index->columns)] };
}

DnFixed dn_piece_y(const DnPiece *piece, DnFixed x)
{
    if (x <= piece->left.x || piece->top == piece->bottom)
        return piece->left.y;
    if (x >= piece->right.x)
        return piece->right.y;
    return piece->left.y + dn_mul_div(piece->right.y - piece->left.y, x - piece->left.x,
                                      piece->right.x - piece->left.x);
}

static DnGroundHit hit_on(const DnPiece *piece, DnVec2 point)
{
    return (DnGroundHit){ point, dn_vec2_sub(piece->right, piece->left), piece->path };
}

bool dn_ground_below(const DnGround2 *ground, DnVec2 point, DnFixed reach, unsigned uses,
                     DnGroundHit *out)
{
    DnFixed lowest = point.y > DN_FIXED_MAX - reach ? DN_FIXED_MAX : point.y + reach;
    const DnPiece *found = NULL;
    for (DnPieces near = dn_ground_between(ground, point.x, point.x); near.at < near.end;) {
        const DnPiece *piece = *near.at++;
        if (piece->bottom < point.y || piece->top > lowest || !(piece->uses & uses) ||
            point.x < piece->left.x || point.x > piece->right.x || piece->left.x == piece->right.x)
            continue;
        DnFixed y = dn_piece_y(piece, point.x);
        if (y >= point.y && y <= lowest) {
            lowest = y;
            found = piece;
        }
    }
    if (found)
        *out = hit_on(found, (DnVec2){ point.x, lowest });
    return found != NULL;
}

/* part / whole, for 0 <= part <= whole. */
static DnFixed share(uint64_t part, uint64_t whole)
{
    for (; whole > INT32_MAX; whole >>= 8)
        part >>= 8;
    return dn_fixed_div((DnFixed)part, (DnFixed)whole);
}

/* How far along `way` the piece is crossed, up to 1; or more if it is not. */
static DnFixed crossing(const DnPiece *piece, DnVec2 from, DnVec2 way)
{
    DnVec2 along = dn_vec2_sub(piece->right, piece->left), offset = dn_vec2_sub(piece->left, from);
    int64_t whole = dn_vec2_cross_wide(way, along);
    int64_t on_way = dn_vec2_cross_wide(offset, along), on_piece = dn_vec2_cross_wide(offset, way);
    if (whole < 0) {
        whole = -whole;
        on_way = -on_way;
        on_piece = -on_piece;
    }
    if (whole == 0 || on_way < 0 || on_way > whole || on_piece < 0 || on_piece > whole)
        return DN_FIXED_MAX;
    return share((uint64_t)on_way, (uint64_t)whole);
}

bool dn_ground_ray(const DnGround2 *ground, DnVec2 from, DnVec2 to, DnGroundHit *out)
{
    DnVec2 way = dn_vec2_sub(to, from);
    DnFixed top = dn_min(from.y, to.y), bottom = dn_max(from.y, to.y), nearest = DN_FIXED_MAX;
    DnPieces near = dn_ground_between(ground, dn_min(from.x, to.x), dn_max(from.x, to.x));
    while (near.at < near.end) {
        const DnPiece *piece = *near.at++;
        if (piece->bottom < top || piece->top > bottom || !(piece->uses & DN_GROUND_SOLID))
            continue;
        DnFixed part = crossing(piece, from, way);
        if (part < nearest) {
            nearest = part;
            *out = hit_on(piece, dn_vec2_lerp(from, to, part));
        }
    }
    return nearest != DN_FIXED_MAX;
}

static const DnTrigger *first_trigger_beyond(const DnGround2 *ground, DnFixed x)
{
    int low = 0, high = ground->trigger_count;
    while (low < high) {
        int middle = (low + high) >> 1;
        if (ground->triggers[middle].position.x > x)
            high = middle;
        else
            low = middle + 1;
    }
    return ground->triggers + low;
}

const DnTrigger *dn_ground_crossed(const DnGround2 *ground, DnVec2 from, DnVec2 to,
                                   const DnTrigger *after)
{
    dn_ground_refresh(ground);
    const DnTrigger *at = after ? after + 1 : first_trigger_beyond(ground, dn_min(from.x, to.x));
    const DnTrigger *end = ground->triggers + ground->trigger_count;
    for (; at < end && at->position.x <= dn_max(from.x, to.x); at++)
        if (dn_min(from.y, to.y) - TRIGGER_SLACK <= at->position.y)
            return at;
    return NULL;
}

/* Circles and rays against a terrain's edges. */
#include "sim/terrain.h"

static DnVec2 edge_start(const DnTerrainEdge *edge)
{
    return (DnVec2){ DN_BIG(edge->x), DN_BIG(edge->y) };
}

static DnVec2 edge_span(const DnTerrainEdge *edge)
{
    const int scale = 1 << DN_TERRAIN_SPAN_SHIFT;
    return (DnVec2){ DN_BIG(edge->span_x) * scale, DN_BIG(edge->span_y) * scale };
}

/* Towards the solid side, if it has one. */
static DnVec2 edge_normal(const DnTerrainEdge *edge)
{
    const int scale = 1 << DN_TERRAIN_WAY_SHIFT;
    return (DnVec2){ DN_BIG(edge->way_y) * scale, -DN_BIG(edge->way_x) * scale };
}

DN_INLINE bool edge_meets_box(const DnTerrainEdge *edge, DnVec2 min, DnVec2 max)
{
    DnVec2 a = edge_start(edge), b = dn_vec2_add(a, edge_span(edge));
    return (a.x >= min.x || b.x >= min.x) && (a.x <= max.x || b.x <= max.x) &&
           (a.y >= min.y || b.y >= min.y) && (a.y <= max.y || b.y <= max.y);
}

bool dn_edge_touch(const DnTerrainEdge *edge, DnVec2 point, DnFixed reach, DnTouch *touch)
{
    DnVec2 around = { reach, reach };
    if (!edge_meets_box(edge, dn_vec2_sub(point, around), dn_vec2_add(point, around)))
        return false;
    DnVec2 offset = dn_vec2_sub(point, edge_start(edge)), face = edge_normal(edge);
    DnFixed height = dn_vec2_dot(offset, face);
    if (dn_abs(height) >= reach)
        return false;
    DnFixed along = dn_vec2_dot(offset, (DnVec2){ -face.y, face.x });
    touch->normal = touch->face = height < 0 ? dn_vec2_negate(face) : face;
    touch->distance = touch->height = dn_abs(height);
    if (along >= 0 && along <= DN_BIG(edge->length) << DN_TERRAIN_SPAN_SHIFT)
        return true;
    if (along > 0)
        offset = dn_vec2_sub(offset, edge_span(edge));
    int64_t square = dn_vec2_dot_wide(offset, offset);
    if (square >= dn_mul_wide(reach, reach))
        return false;
    DnFixed distance = touch->distance = dn_sqrt_wide((uint64_t)square);
    if (distance > 0)
        touch->normal =
            (DnVec2){ dn_fixed_div(offset.x, distance), dn_fixed_div(offset.y, distance) };
    return true;
}

bool dn_edge_faces(const DnTerrainEdge *edge, DnVec2 point)
{
    return dn_vec2_dot_wide(dn_vec2_sub(point, edge_start(edge)), edge_normal(edge)) >= 0;
}

typedef struct Ray {
    DnVec2 from, span, min, max;
} Ray;

static Ray ray_make(DnVec2 from, DnVec2 to)
{
    return (Ray){ from,
                  dn_vec2_sub(to, from),
                  { dn_min(from.x, to.x), dn_min(from.y, to.y) },
                  { dn_max(from.x, to.x), dn_max(from.y, to.y) } };
}

static bool same_sign(int64_t a, int64_t b)
{
    return (a > 0 && b > 0) || (a < 0 && b < 0);
}

/* `sides` are how far the ray's ends are on the edge's solid side, in a unit of the edge's own. */
static bool ray_meets(const Ray *ray, const DnTerrainEdge *edge, int64_t sides[2])
{
    if (!edge_meets_box(edge, ray->min, ray->max))
        return false;
    DnVec2 offset = dn_vec2_sub(ray->from, edge_start(edge)), span = edge_span(edge);
    int64_t slant = dn_vec2_cross_wide(ray->span, span);
    sides[0] = dn_vec2_cross_wide(offset, span);
    sides[1] = sides[0] + slant;
    if (slant == 0 || same_sign(sides[0], sides[1]))
        return false;
    int64_t start_side = dn_vec2_cross_wide(offset, ray->span);
    return !same_sign(start_side, start_side + slant);
}

bool dn_terrain_crosses(const DnTerrain *terrain, int layer, DnVec2 from, DnVec2 to)
{
    Ray ray = ray_make(from, to);
    DnNear near = dn_near_box(terrain, ray.min, ray.max);
    int64_t sides[2];
    for (const DnTerrainEdge *edge; (edge = dn_near_edge(&near, layer));) {
        if (!(DN_BIG(edge->flags) & DN_EDGE_ONE_WAY) && ray_meets(&ray, edge, sides) && sides[0])
            return true;
    }
    return false;
}

enum { SHARE_BITS = 30 };

/* How far along the ray its sides pass through 0, as 2.30. */
static int32_t share_of(const int64_t sides[2])
{
    uint64_t part = (uint64_t)(sides[0] < 0 ? -sides[0] : sides[0]);
    uint64_t whole = part + (uint64_t)(sides[1] < 0 ? -sides[1] : sides[1]);
    for (; whole > INT32_MAX; whole >>= 1)
        part >>= 1;
    return dn_divide_wide((int64_t)(part << SHARE_BITS), (int32_t)whole);
}

static DnFixed scaled(DnFixed length, int32_t share)
{
    return (DnFixed)((dn_mul_wide(length, share) + (1 << (SHARE_BITS - 1))) >> SHARE_BITS);
}

bool dn_terrain_ray(const DnTerrain *terrain, DnTerrainLayer layer, DnVec2 from, DnVec2 to,
                    DnTerrainHit *hit)
{
    Ray ray = ray_make(from, to);
    DnNear near = dn_near_box(terrain, ray.min, ray.max);
    int32_t nearest = INT32_MAX;
    int64_t sides[2];
    for (const DnTerrainEdge *edge; (edge = dn_near_edge(&near, layer));) {
        if (!ray_meets(&ray, edge, sides))
            continue;
        bool from_front = sides[0] > sides[1];
        int32_t share = share_of(sides);
        if (share >= nearest || (!from_front && DN_BIG(edge->flags) & DN_EDGE_ONE_WAY))
            continue;
        nearest = share;
        hit->point =
            (DnVec2){ from.x + scaled(ray.span.x, share), from.y + scaled(ray.span.y, share) };
        hit->normal = from_front ? edge_normal(edge) : dn_vec2_negate(edge_normal(edge));
    }
    return nearest != INT32_MAX;
}

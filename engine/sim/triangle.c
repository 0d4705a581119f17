#include "sim/triangle.h"

/* A ray between two triangles must not slip past both by rounding. */
#define RAY_TOLERANCE DN_FIX(0.001)

bool dn_triangle_make(DnTriangle *triangle, DnVec3 a, DnVec3 b, DnVec3 c)
{
    DnVec3 u = dn_vec3_sub(b, a), v = dn_vec3_sub(c, a);
    int64_t cross[3] = { (int64_t)u.y * v.z - (int64_t)u.z * v.y,
                         (int64_t)u.z * v.x - (int64_t)u.x * v.z,
                         (int64_t)u.x * v.y - (int64_t)u.y * v.x };
    /* Corners are multiples of 128, so this loses nothing, however small the triangle. */
    DnVec3 normal = { dn_fixed_from_wide(cross[0] * 4), dn_fixed_from_wide(cross[1] * 4),
                      dn_fixed_from_wide(cross[2] * 4) };
    *triangle = (DnTriangle){ { a, b, c }, dn_vec3_normalize(normal) };
    return normal.x || normal.y || normal.z;
}

/* Negative outside the edge that starts at `corner`; scaled by that edge's length. */
static int64_t inside_edge(const DnTriangle *triangle, int corner, DnVec3 point, DnVec3 *edge)
{
    DnVec3 from = triangle->corners[corner];
    *edge = dn_vec3_sub(triangle->corners[corner == 2 ? 0 : corner + 1], from);
    return dn_vec3_dot_wide(dn_vec3_cross(triangle->normal, *edge), dn_vec3_sub(point, from));
}

static DnVec3 nearest_on_edge(DnVec3 from, DnVec3 edge, DnVec3 point)
{
    int64_t along = dn_vec3_dot_wide(dn_vec3_sub(point, from), edge);
    int64_t square = dn_vec3_dot_wide(edge, edge);
    if (along <= 0)
        return from;
    if (along >= square)
        return dn_vec3_add(from, edge);
    /* Edges are multiples of 128 too, so the divisor is exact. */
    return dn_vec3_add(
        from, dn_vec3_scale(edge, dn_divide_wide(along * 4, dn_fixed_from_wide(square * 4))));
}

static DnVec3 facing(DnVec3 normal, DnFixed height)
{
    return height < 0 ? dn_vec3_negate(normal) : normal;
}

bool dn_triangle_nearer(const DnTriangle *triangle, DnVec3 point, DnHit *best)
{
    DnFixed height = dn_vec3_dot(triangle->normal, dn_vec3_sub(point, triangle->corners[0]));
    if (dn_abs(height) >= best->distance)
        return false;
    bool over_face = true, nearer = false;
    for (int i = 0; i < 3; i++) {
        DnVec3 edge;
        if (inside_edge(triangle, i, point, &edge) >= 0)
            continue;
        over_face = false;
        DnVec3 nearest = nearest_on_edge(triangle->corners[i], edge, point);
        DnVec3 away = dn_vec3_sub(point, nearest);
        if (dn_vec3_dot_wide(away, away) >= (int64_t)best->distance * best->distance)
            continue;
        DnFixed distance = dn_vec3_length(away);
        *best = (DnHit){ nearest, distance ? dn_vec3_normalize(away) : triangle->normal, distance };
        nearer = true;
    }
    if (over_face)
        *best = (DnHit){ dn_vec3_sub(point, dn_vec3_scale(triangle->normal, height)),
                         facing(triangle->normal, height), dn_abs(height) };
    return over_face || nearer;
}

bool dn_triangle_in_way(const DnTriangle *triangle, DnVec3 from, DnVec3 direction, DnHit *best)
{
    DnFixed height = dn_vec3_dot(triangle->normal, dn_vec3_sub(from, triangle->corners[0]));
    DnFixed fall = -dn_vec3_dot(triangle->normal, direction);
    DnFixed distance = dn_fixed_div(height, fall);
    if (fall == 0 || distance < 0 || distance >= best->distance)
        return false;
    DnVec3 point = dn_vec3_add(from, dn_vec3_scale(direction, distance));
    for (int i = 0; i < 3; i++) {
        DnVec3 edge;
        int64_t inside = inside_edge(triangle, i, point, &edge);
        if (inside < -(int64_t)RAY_TOLERANCE * (dn_abs(edge.x) + dn_abs(edge.y) + dn_abs(edge.z)))
            return false;
    }
    *best = (DnHit){ point, facing(triangle->normal, fall), distance };
    return true;
}

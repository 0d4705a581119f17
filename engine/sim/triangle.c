#include "sim/triangle.h"

#include "sim/maths.h"

/* A ray between two triangles must not slip past both by rounding. */
#define RAY_TOLERANCE DN_FIX(0.001)

/* Corners are multiples of 128, so this loses nothing, however small the triangle. */
DN_INLINE DnFixed area_across(DnFixed a, DnFixed b, DnFixed c, DnFixed d)
{
    return dn_fixed_from_wide(dn_mul_wide(a * 4, b) - dn_mul_wide(c * 4, d));
}

bool dn_triangle_make(DnTriangle *triangle, const DnVec3 *a, const DnVec3 *b, const DnVec3 *c)
{
    DnVec3 u = dn_vec3_sub(*b, *a), v = dn_vec3_sub(*c, *a);
    DnVec3 normal = { area_across(u.y, v.z, u.z, v.y), area_across(u.z, v.x, u.x, v.z),
                      area_across(u.x, v.y, u.y, v.x) };
    triangle->corners[0] = *a;
    triangle->corners[1] = *b;
    triangle->corners[2] = *c;
    triangle->normal = normal;
    triangle->is_finished = false;
    return normal.x || normal.y || normal.z;
}

static int64_t height_over(const DnTriangle *triangle, const DnVec3 *point)
{
    DnVec3 offset = dn_vec3_sub(*point, triangle->corners[0]);
    return dn_dot_wide(&triangle->normal, &offset);
}

bool dn_triangle_parts(const DnTriangle *triangle, const DnVec3 *a, const DnVec3 *b)
{
    int64_t first = height_over(triangle, a), second = height_over(triangle, b);
    return first == 0 || second == 0 || (first < 0) != (second < 0);
}

DN_INLINE DnFixed sign_of(DnFixed value)
{
    return value < 0 ? -DN_FIXED_ONE : value > 0 ? DN_FIXED_ONE : 0;
}

static void finish(DnTriangle *triangle)
{
    if (triangle->is_finished)
        return;
    triangle->is_finished = true;
    DnVec3 normal = triangle->normal;
    /* Most floors and walls face along an axis, and need no root. */
    if (!normal.x + !normal.y + !normal.z == 2)
        triangle->normal = (DnVec3){ sign_of(normal.x), sign_of(normal.y), sign_of(normal.z) };
    else
        triangle->normal = dn_vec3_normalize(normal);
}

/* Negative outside the edge that starts at `corner`; scaled by that edge's length. */
static int64_t inside_edge(const DnTriangle *triangle, int corner, DnVec3 point, DnVec3 *edge)
{
    const DnVec3 *from = &triangle->corners[corner];
    *edge = dn_vec3_sub(triangle->corners[corner == 2 ? 0 : corner + 1], *from);
    DnVec3 inwards = dn_vec3_cross(triangle->normal, *edge), offset = dn_vec3_sub(point, *from);
    return dn_dot_wide(&inwards, &offset);
}

static DnVec3 nearest_on_edge(DnVec3 from, DnVec3 edge, DnVec3 point)
{
    DnVec3 offset = dn_vec3_sub(point, from);
    int64_t along = dn_dot_wide(&offset, &edge);
    int64_t square = dn_dot_wide(&edge, &edge);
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

/* Whether all three are over `reach` from `middle`, on the same side. */
DN_INLINE bool are_beyond(DnFixed a, DnFixed b, DnFixed c, DnFixed middle, DnFixed reach)
{
    DnFixed low = middle - reach, high = middle + reach;
    return (a < low && b < low && c < low) || (a > high && b > high && c > high);
}

/* No less than its length. */
static DnFixed rough_length(DnVec3 edge)
{
    return dn_abs(edge.x) + dn_abs(edge.y) + dn_abs(edge.z);
}

bool dn_triangle_nearer(DnTriangle *triangle, DnVec3 point, DnHit *best)
{
    const DnVec3 *at = triangle->corners;
    if (are_beyond(at[0].x, at[1].x, at[2].x, point.x, best->distance) ||
        are_beyond(at[0].z, at[1].z, at[2].z, point.z, best->distance) ||
        are_beyond(at[0].y, at[1].y, at[2].y, point.y, best->distance))
        return false;
    finish(triangle);
    DnFixed height = dn_fixed_from_wide(height_over(triangle, &point));
    if (dn_abs(height) >= best->distance)
        return false;
    bool over_face = true, nearer = false;
    for (int i = 0; i < 3; i++) {
        DnVec3 edge;
        int64_t inside = inside_edge(triangle, i, point, &edge);
        if (inside >= 0)
            continue;
        if (-inside > dn_mul_wide(best->distance, rough_length(edge)))
            return nearer;
        over_face = false;
        DnVec3 nearest = nearest_on_edge(triangle->corners[i], edge, point);
        DnVec3 away = dn_vec3_sub(point, nearest);
        if (dn_dot_wide(&away, &away) >= dn_mul_wide(best->distance, best->distance))
            continue;
        DnFixed distance = dn_vec3_length(away);
        *best = (DnHit){ nearest, distance ? dn_vec3_normalize(away) : triangle->normal, distance,
                         triangle->surface, .on_edge = true };
        nearer = true;
    }
    if (over_face)
        *best = (DnHit){ dn_vec3_sub(point, dn_vec3_scale(triangle->normal, height)),
                         facing(triangle->normal, height), dn_abs(height),
                         .surface = triangle->surface };
    return over_face || nearer;
}

bool dn_triangle_in_way(DnTriangle *triangle, DnVec3 from, DnVec3 direction, DnHit *best)
{
    finish(triangle);
    DnFixed height = dn_fixed_from_wide(height_over(triangle, &from));
    DnFixed fall = -dn_dot(&triangle->normal, &direction);
    DnFixed distance = dn_fixed_div(height, fall);
    if (fall == 0 || distance < 0 || distance >= best->distance)
        return false;
    DnVec3 point = dn_vec3_add(from, dn_vec3_scale(direction, distance));
    for (int i = 0; i < 3; i++) {
        DnVec3 edge;
        int64_t inside = inside_edge(triangle, i, point, &edge);
        if (inside < -(int64_t)RAY_TOLERANCE * rough_length(edge))
            return false;
    }
    *best =
        (DnHit){ point, facing(triangle->normal, fall), distance, .surface = triangle->surface };
    return true;
}

#include "sim/solid.h"

#include "sim/maths.h"

#define RADIANS_A_TURN DN_FIX(6.2832)

typedef union Axes {
    DnVec3 vector;
    DnFixed along[3];
} Axes;

void dn_solid_place(DnSolid *solid, DnVec3 centre, DnAngle yaw)
{
    solid->centre = centre;
    solid->yaw = yaw;
    dn_solid_move(solid, centre, yaw);
}

void dn_solid_move(DnSolid *solid, DnVec3 centre, DnAngle yaw)
{
    DnVec3 half = solid->half_size, way = dn_vec3_sub(centre, solid->centre);
    if (yaw || solid->yaw)
        half.x = half.z = half.x + half.z;
    solid->reach = dn_vec3_add(half, (DnVec3){ dn_abs(way.x), dn_abs(way.y), dn_abs(way.z) });
    solid->last_centre = solid->centre;
    solid->last_yaw = solid->yaw;
    solid->centre = centre;
    solid->yaw = yaw;
}

static DnAngle yaw_at(const DnSolid *solid, DnFixed time)
{
    return dn_angle_lerp(solid->last_yaw, solid->yaw, time);
}

static DnVec3 centre_at(const DnSolid *solid, DnFixed time)
{
    return dn_vec3_lerp(solid->last_centre, solid->centre, time);
}

DnVec3 dn_solid_to_local(const DnSolid *solid, DnFixed time, DnVec3 point)
{
    return dn_turned(dn_vec3_sub(point, centre_at(solid, time)), (DnAngle)-yaw_at(solid, time));
}

DnVec3 dn_solid_to_world(const DnSolid *solid, DnFixed time, DnVec3 local)
{
    return dn_vec3_add(centre_at(solid, time), dn_turned(local, yaw_at(solid, time)));
}

DnFixed dn_solid_travel(const DnSolid *solid)
{
    DnVec3 way = dn_vec3_sub(solid->centre, solid->last_centre);
    DnFixed turn =
        dn_fixed_mul(dn_abs(dn_angle_delta(solid->last_yaw, solid->yaw)), RADIANS_A_TURN);
    return dn_abs(way.x) + dn_abs(way.y) + dn_abs(way.z) +
           dn_fixed_mul(turn, solid->half_size.x + solid->half_size.z);
}

static DnVec3 axis_towards(int axis, DnFixed side)
{
    Axes normal = { 0 };
    normal.along[axis] = side < 0 ? -DN_FIXED_ONE : DN_FIXED_ONE;
    return normal.vector;
}

bool dn_solid_nearer(const DnSolid *solid, DnFixed time, DnVec3 point, DnHit *best)
{
    if (!dn_within_box(point, solid->centre, solid->reach, dn_max(best->distance, 0)))
        return false;
    Axes local = { dn_solid_to_local(solid, time, point) }, half = { solid->half_size }, away;
    int face = 0, outside = 0;
    DnFixed distance = DN_FIXED_MIN;
    for (int i = 0; i < 3; i++) {
        DnFixed beyond = dn_abs(local.along[i]) - half.along[i];
        away.along[i] = local.along[i] - dn_clamp(local.along[i], -half.along[i], half.along[i]);
        outside += beyond > 0;
        face = beyond > distance ? i : face;
        distance = dn_max(distance, beyond);
    }
    bool on_edge = outside > 1;
    if (on_edge)
        distance = dn_vec3_length(away.vector);
    if (distance >= best->distance)
        return false;
    DnVec3 normal =
        on_edge ? dn_vec3_normalize(away.vector) : axis_towards(face, local.along[face]);
    *best =
        (DnHit){ point, dn_turned(normal, yaw_at(solid, time)), distance, solid->surface, on_edge,
                 solid };
    dn_add_scaled(&best->point, &best->normal, -distance);
    return true;
}

bool dn_solid_in_way(const DnSolid *solid, DnVec3 from, DnVec3 direction, DnHit *best)
{
    if (!dn_within_box(from, solid->centre, solid->reach, best->distance))
        return false;
    Axes start = { dn_solid_to_local(solid, DN_FIXED_ONE, from) }, half = { solid->half_size };
    Axes way = { dn_turned(direction, (DnAngle)-solid->yaw) };
    DnFixed enters = -1, leaves = best->distance;
    int face = 0;
    for (int i = 0; i < 3; i++) {
        /* Dividing by zero gives the far ends, which is right for a ray along a side. */
        DnFixed to_middle = way.along[i] < 0 ? start.along[i] : -start.along[i];
        DnFixed near = dn_fixed_div(to_middle - half.along[i], dn_abs(way.along[i]));
        face = near > enters ? i : face;
        enters = dn_max(enters, near);
        leaves = dn_min(leaves, dn_fixed_div(to_middle + half.along[i], dn_abs(way.along[i])));
    }
    if (enters < 0 || enters >= leaves)
        return false;
    *best = (DnHit){ from, dn_turned(axis_towards(face, -way.along[face]), solid->yaw), enters,
                     solid->surface, .solid = solid };
    dn_add_scaled(&best->point, &direction, enters);
    return true;
}

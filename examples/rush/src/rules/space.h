/* Small sums about places. */
#pragma once

#include <dn/vector.h>
#include <stdbool.h>

/* Level, and of length 1. */
static inline DnVec3 facing(DnAngle yaw)
{
    return (DnVec3){ -dn_sin(yaw), 0, -dn_cos(yaw) };
}

static inline DnAngle yaw_of(DnVec3 way)
{
    return dn_atan2(-way.x, -way.z);
}

static inline DnVec3 raised(DnVec3 point, DnFixed height)
{
    return (DnVec3){ point.x, point.y + height, point.z };
}

static inline DnVec3 levelled(DnVec3 way)
{
    return (DnVec3){ way.x, 0, way.z };
}

static inline DnVec3 moved(DnVec3 point, DnVec3 way, DnFixed factor)
{
    return dn_vec3_add(point, dn_vec3_scale(way, factor));
}

/* Along every axis. */
static inline bool is_within(DnVec3 a, DnVec3 b, DnFixed reach)
{
    return dn_abs(a.x - b.x) <= reach && dn_abs(a.z - b.z) <= reach && dn_abs(a.y - b.y) <= reach;
}

/* As 32.32. */
static inline int64_t square_gap(DnVec3 a, DnVec3 b)
{
    DnVec3 way = dn_vec3_sub(a, b);
    return dn_dot3_wide(&way.x, &way.x);
}

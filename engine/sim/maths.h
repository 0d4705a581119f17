/* Small sums that the parts of the simulation share. */
#pragma once

#include <dn/vector.h>
#include <stdbool.h>

#define DN_UP ((DnVec3){ 0, DN_FIXED_ONE, 0 })
#define DN_LEAST_FOOTING DN_FIX(0.64) /* The cosine of the steepest slope that can be stood on. */

DN_INLINE DnFixed dn_or_default(DnFixed value, DnFixed fallback)
{
    return value > 0 ? value : fallback;
}

/* Moves `value` towards `target` by at most `most`. */
DN_INLINE int32_t dn_approach(int32_t value, int32_t target, int32_t most)
{
    return value + dn_clamp(target - value, -most, most);
}

/* The share of a gap to close in `seconds`, at `rate` times the gap a second. */
DN_INLINE DnFixed dn_easing(DnFixed rate, DnFixed seconds)
{
    return dn_min(dn_fixed_mul(rate, seconds), DN_FIXED_ONE);
}

/* Whether two points are within `reach` of each other along every axis. */
DN_INLINE bool dn_within_box(DnVec3 a, DnVec3 b, DnVec3 reach, DnFixed margin)
{
    return dn_abs(a.x - b.x) <= reach.x + margin && dn_abs(a.z - b.z) <= reach.z + margin &&
           dn_abs(a.y - b.y) <= reach.y + margin;
}

DN_INLINE int64_t dn_dot_wide(const DnVec3 *a, const DnVec3 *b)
{
    return dn_dot3_wide((const DnFixed *)a, (const DnFixed *)b);
}

/* These are calls, because inlined everywhere they would not fit the cache. */
DnFixed dn_dot(const DnVec3 *a, const DnVec3 *b);
void dn_add_scaled(DnVec3 *to, const DnVec3 *way, DnFixed factor);

/* Takes from `way` the part that goes into a surface. */
void dn_clip(DnVec3 *way, const DnVec3 *normal);

DnVec3 dn_divided(DnVec3 v, int32_t divisor);

/* Turned about +y; an unturned thing faces -z. */
DnVec3 dn_turned(DnVec3 v, DnAngle yaw);
DnVec3 dn_facing(DnAngle yaw);
DnAngle dn_yaw_of(DnVec3 way);

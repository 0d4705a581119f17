#include "sim/maths.h"

DnFixed dn_dot(const DnVec3 *a, const DnVec3 *b)
{
    return dn_fixed_from_wide(dn_dot_wide(a, b));
}

void dn_add_scaled(DnVec3 *to, const DnVec3 *way, DnFixed factor)
{
    to->x += dn_fixed_mul(way->x, factor);
    to->y += dn_fixed_mul(way->y, factor);
    to->z += dn_fixed_mul(way->z, factor);
}

void dn_clip(DnVec3 *way, const DnVec3 *normal)
{
    DnFixed into = dn_dot(way, normal);
    if (into < 0)
        dn_add_scaled(way, normal, -into);
}

DnVec3 dn_divided(DnVec3 v, int32_t divisor)
{
    if (divisor == 1)
        return v;
    return (DnVec3){ dn_divide_wide(v.x, divisor), dn_divide_wide(v.y, divisor),
                     dn_divide_wide(v.z, divisor) };
}

DnVec3 dn_turned(DnVec3 v, DnAngle yaw)
{
    if (yaw == 0)
        return v;
    DnFixed sine = dn_sin(yaw), cosine = dn_cos(yaw);
    return (DnVec3){ dn_fixed_mul(v.x, cosine) + dn_fixed_mul(v.z, sine), v.y,
                     dn_fixed_mul(v.z, cosine) - dn_fixed_mul(v.x, sine) };
}

DnVec3 dn_facing(DnAngle yaw)
{
    return (DnVec3){ -dn_sin(yaw), 0, -dn_cos(yaw) };
}

DnAngle dn_yaw_of(DnVec3 way)
{
    return dn_atan2(-way.x, -way.z);
}

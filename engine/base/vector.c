#include <dn/vector.h>

/* a * b - c * d, rounded down once. */
DN_INLINE DnFixed determinant(DnFixed a, DnFixed b, DnFixed c, DnFixed d)
{
    return dn_fixed_from_wide((int64_t)a * b - (int64_t)c * d);
}

DnVec3 dn_vec3_cross(DnVec3 a, DnVec3 b)
{
    return (DnVec3){ determinant(a.y, b.z, a.z, b.y), determinant(a.z, b.x, a.x, b.z),
                     determinant(a.x, b.y, a.y, b.x) };
}

DnFixed dn_vec3_length(DnVec3 v)
{
    return dn_sqrt_wide((uint64_t)dn_vec3_dot_wide(v, v));
}

/* `reciprocal` has 36 more fraction bits than the result. */
DN_INLINE DnFixed scale_rounded(DnFixed value, int32_t reciprocal)
{
    return ((int32_t)((int64_t)value * reciprocal >> 32) + 8) >> 4;
}

DnVec3 dn_vec3_normalize(DnVec3 v)
{
    uint32_t size = (uint32_t)(dn_abs(v.x) | dn_abs(v.y) | dn_abs(v.z));
    if (size == 0)
        return v;

    /* With 23 to 30 significant bits, the length and its reciprocal are both precise. */
    if (size >> 30)
        v = (DnVec3){ v.x >> 2, v.y >> 2, v.z >> 2 };
    for (; size < 1 << 22; size <<= 8)
        v = (DnVec3){ v.x * 256, v.y * 256, v.z * 256 };

    int32_t reciprocal = dn_divide_wide(1LL << 52, dn_vec3_length(v));
    return (DnVec3){ scale_rounded(v.x, reciprocal), scale_rounded(v.y, reciprocal),
                     scale_rounded(v.z, reciprocal) };
}

/* dn/vector.h: 3D vectors in 16.16 fixed point. */
#pragma once

#include <dn/fixed.h>

typedef struct DnVec3 {
    DnFixed x, y, z;
} DnVec3;

/** A vector from three constants: DN_VEC3(0, 1.5, -2). */
#define DN_VEC3(x, y, z) ((DnVec3){ DN_FIX(x), DN_FIX(y), DN_FIX(z) })

DN_INLINE DnVec3 dn_vec3_add(DnVec3 a, DnVec3 b)
{
    return (DnVec3){ a.x + b.x, a.y + b.y, a.z + b.z };
}

DN_INLINE DnVec3 dn_vec3_sub(DnVec3 a, DnVec3 b)
{
    return (DnVec3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

DN_INLINE DnVec3 dn_vec3_negate(DnVec3 v)
{
    return (DnVec3){ -v.x, -v.y, -v.z };
}

DN_INLINE DnVec3 dn_vec3_scale(DnVec3 v, DnFixed factor)
{
    return (DnVec3){ dn_fixed_mul(v.x, factor), dn_fixed_mul(v.y, factor),
                     dn_fixed_mul(v.z, factor) };
}

DN_INLINE DnVec3 dn_vec3_lerp(DnVec3 from, DnVec3 to, DnFixed t)
{
    return dn_vec3_add(from, dn_vec3_scale(dn_vec3_sub(to, from), t));
}

/** The sum of three products, as 32.32, of numbers that are in memory: the SH-2's MAC. */
DN_INLINE int64_t dn_dot3_wide(const DnFixed *a, const DnFixed *b)
{
#ifdef __sh__
    uint32_t high, low;
    __asm__("clrmac\n\t"
            "mac.l @%2+, @%3+\n\t"
            "mac.l @%2+, @%3+\n\t"
            "mac.l @%2+, @%3+\n\t"
            "sts mach, %0\n\t"
            "sts macl, %1"
            : "=r"(high), "=r"(low), "+&r"(a), "+&r"(b)
            : "m"(*(const DnFixed(*)[3])a), "m"(*(const DnFixed(*)[3])b)
            : "mach", "macl");
    return (int64_t)((uint64_t)high << 32 | low);
#else
    uint64_t sum = 0;
    for (int i = 0; i < 3; i++)
        sum += (uint64_t)((int64_t)a[i] * b[i]);
    return (int64_t)sum;
#endif
}

/** The exact dot product as 32.32: use it to compare squared distances beyond 181 units. */
DN_INLINE int64_t dn_vec3_dot_wide(DnVec3 a, DnVec3 b)
{
    return (int64_t)((uint64_t)((int64_t)a.x * b.x) + (uint64_t)((int64_t)a.y * b.y) +
                     (uint64_t)((int64_t)a.z * b.z));
}

/** Rounded down once; wraps on overflow. */
DN_INLINE DnFixed dn_vec3_dot(DnVec3 a, DnVec3 b)
{
    return dn_fixed_from_wide(dn_vec3_dot_wide(a, b));
}

DnVec3 dn_vec3_cross(DnVec3 a, DnVec3 b);

/** Rounded down, at most DN_FIXED_MAX; nothing overflows on the way. Divides. */
DnFixed dn_vec3_length(DnVec3 v);

/** `v` at length 1, however short or long it is; zero stays zero. Divides. */
DnVec3 dn_vec3_normalize(DnVec3 v);

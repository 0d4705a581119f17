#include <dn/fixed.h>

#include <stdbool.h>

/* A constant with `bits` fraction bits. */
#define Q(constant, bits) ((uint32_t)((constant) * (double)(1ULL << (bits)) + 0.5))

DN_INLINE uint32_t multiply_high(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b >> 32);
}

/* A polynomial, because five multiplications cost less than one cache miss in a table. */
DnFixed dn_sin(DnAngle angle)
{
    uint16_t x = angle & (DN_HALF_TURN - 1);
    if (x > DN_QUARTER_TURN)
        x = DN_HALF_TURN - x;

    /* x is in quarter turns with 14 fraction bits; each step by its square costs one bit. */
    uint32_t square = (uint32_t)x * x << 3;
    uint32_t sum = Q(0.0794343, 32) - multiply_high(Q(0.0043331, 33), square);
    sum = Q(0.6458926, 31) - multiply_high(sum, square);
    sum = Q(1.5707910, 30) - multiply_high(sum, square);
    DnFixed sine = (DnFixed)(multiply_high(sum, (uint32_t)x << 5) + 1) >> 1;
    return angle & DN_HALF_TURN ? -sine : sine;
}

/* The angle whose tangent is opposite / adjacent, which is at most 1. */
static uint32_t first_octant_angle(uint32_t opposite, uint32_t adjacent)
{
    if (adjacent > INT32_MAX) {
        opposite >>= 1;
        adjacent >>= 1;
    }
    uint32_t tangent = (uint32_t)dn_divide_wide((int64_t)opposite << 30, (int32_t)adjacent) << 1;
    uint32_t square = multiply_high(tangent, tangent) << 1;

    /* The coefficients are in turns. */
    uint32_t sum = Q(0.01354934, 34) - multiply_high(Q(0.00331601, 35), square);
    sum = Q(0.02867033, 33) - multiply_high(sum, square);
    sum = Q(0.05256880, 32) - multiply_high(sum, square);
    sum = Q(0.15913362, 31) - multiply_high(sum, square);
    return ((multiply_high(sum, tangent) << 2) + 0x8000) >> 16;
}

DnAngle dn_atan2(DnFixed y, DnFixed x)
{
    uint32_t across = (uint32_t)dn_abs(x), up = (uint32_t)dn_abs(y);
    if ((across | up) == 0)
        return 0;
    bool steep = up > across;
    uint32_t angle = first_octant_angle(steep ? across : up, steep ? up : across);
    if (steep)
        angle = DN_QUARTER_TURN - angle;
    if (x < 0)
        angle = DN_HALF_TURN - angle;
    return (DnAngle)(y < 0 ? -angle : angle);
}

/* At least the root, and within 8% of it for values above 64. The SH-2 has no variable shift. */
static uint32_t root_from_above(uint64_t value)
{
    uint32_t top = (uint32_t)value, scale = 1;
    if (value >> 48) {
        top = (uint32_t)(value >> 32);
        scale = 1 << 16;
    } else if (value >> 32) {
        top = (uint32_t)(value >> 16);
        scale = 1 << 8;
    }
    for (; top >= 1 << 14; top >>= 8)
        scale <<= 4;
    for (; top >= 1 << 8; top >>= 2)
        scale <<= 1;

    /* The tangent to the root's curve at 128. */
    uint32_t estimate = (uint32_t)((uint64_t)scale * ((top + 129) * 2900) >> 16) + 1;
    return estimate > INT32_MAX ? INT32_MAX : estimate;
}

int32_t dn_sqrt_wide(uint64_t value)
{
    if (value >= (uint64_t)INT32_MAX * INT32_MAX)
        return INT32_MAX;
    /* Newton's steps from above never pass below the answer. */
    uint32_t root = root_from_above(value);
    while ((uint64_t)root * root > value)
        root = (root + (uint32_t)dn_divide_wide((int64_t)value, (int32_t)root)) >> 1;
    return (int32_t)root;
}

DnFixed dn_fixed_sqrt(DnFixed value)
{
    return value > 0 ? dn_sqrt_wide((uint64_t)value << 16) : 0;
}

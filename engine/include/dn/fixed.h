/* dn/fixed.h: 16.16 numbers and angles. Every result has the same bits on host and console. */
#pragma once

#include <dn/compiler.h>
#include <stdint.h>

/** 16.16 fixed point: -32768 up to 32768, in steps of 1/65536. */
typedef int32_t DnFixed;

/** 65536 is one turn, so angles wrap by themselves. */
typedef uint16_t DnAngle;

#define DN_FIXED_ONE 65536
#define DN_FIXED_HALF 32768
#define DN_FIXED_MAX INT32_MAX
#define DN_FIXED_MIN INT32_MIN
#define DN_QUARTER_TURN 0x4000
#define DN_HALF_TURN 0x8000

/** A constant as DnFixed, to the nearest step. For variables use dn_fixed_from_int. */
#define DN_FIX(constant) ((DnFixed)((constant)*65536.0 + ((constant) < 0 ? -0.5 : 0.5)))

/** A constant number of degrees, of either sign, as DnAngle. */
#define DN_DEGREES(constant) ((DnAngle)DN_FIX((constant) / 360.0))

DN_INLINE int32_t dn_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

DN_INLINE int32_t dn_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

DN_INLINE int32_t dn_clamp(int32_t value, int32_t low, int32_t high)
{
    return dn_min(dn_max(value, low), high);
}

/** DN_FIXED_MIN has no opposite and is returned unchanged. */
DN_INLINE int32_t dn_abs(int32_t value)
{
    return (int32_t)(value < 0 ? -(uint32_t)value : (uint32_t)value);
}

DN_INLINE DnFixed dn_fixed_from_int(int32_t whole)
{
    return (DnFixed)((uint32_t)whole << 16);
}

DN_INLINE int32_t dn_fixed_floor(DnFixed value)
{
    return value >> 16;
}

/** The nearest integer; halves go up. */
DN_INLINE int32_t dn_fixed_round(DnFixed value)
{
    return ((value >> 15) + 1) >> 1;
}

/** The exact product. Written as (int64_t)a * b, GCC often spends three multiplications on it. */
DN_INLINE int64_t dn_mul_wide(int32_t a, int32_t b)
{
#ifdef __sh__
    if (!__builtin_constant_p(a) || !__builtin_constant_p(b)) {
        uint32_t high, low;
        __asm__("dmuls.l %2, %3\n\tsts mach, %0\n\tsts macl, %1"
                : "=r"(high), "=r"(low)
                : "r"(a), "r"(b)
                : "mach", "macl");
        return (int64_t)((uint64_t)high << 32 | low);
    }
#endif
    return (int64_t)a * b;
}

/** The middle 32 bits of a 32.32 number: rounds down, wraps on overflow. */
DN_INLINE DnFixed dn_fixed_from_wide(int64_t wide)
{
#ifdef __sh__
    DnFixed low = (DnFixed)wide;
    __asm__("xtrct %1, %0" : "+r"(low) : "r"((int32_t)(wide >> 32)));
    return low;
#else
    return (DnFixed)(wide >> 16);
#endif
}

/** a * b, rounded down; wraps on overflow. */
DN_INLINE DnFixed dn_fixed_mul(DnFixed a, DnFixed b)
{
    return dn_fixed_from_wide(dn_mul_wide(a, b));
}

/**
 * dividend / divisor, rounded towards zero. Overflow and a zero divisor give DN_FIXED_MAX or
 * DN_FIXED_MIN by sign (but DN_FIXED_MIN / -1 stays as it is). It uses the SH-2's divider, so
 * neither it nor the functions built on it (marked "divides") may run in an interrupt handler or a
 * field task.
 */
int32_t dn_divide_wide(int64_t dividend, int32_t divisor);

/** a / b. Divides. */
DN_INLINE DnFixed dn_fixed_div(DnFixed a, DnFixed b)
{
    return dn_divide_wide((int64_t)((uint64_t)(int64_t)a << 16), b);
}

/** a * b / c with a 64-bit product. Divides. */
DN_INLINE int32_t dn_mul_div(int32_t a, int32_t b, int32_t c)
{
    return dn_divide_wide(dn_mul_wide(a, b), c);
}

/** `from` at t = 0 and `to` at t = 1. They must be less than 32768 apart. */
DN_INLINE DnFixed dn_fixed_lerp(DnFixed from, DnFixed to, DnFixed t)
{
    return from + dn_fixed_mul(to - from, t);
}

/** The square root, rounded down; 0 for a negative value. Divides. */
DnFixed dn_fixed_sqrt(DnFixed value);

/** The integer square root, rounded down, at most INT32_MAX: 32.32 in, 16.16 out. Divides. */
int32_t dn_sqrt_wide(uint64_t value);

/** Within one step of the true value, and exact at quarter turns. */
DnFixed dn_sin(DnAngle angle);

DN_INLINE DnFixed dn_cos(DnAngle angle)
{
    return dn_sin((DnAngle)(angle + DN_QUARTER_TURN));
}

/** The angle from +x towards +y of (x, y), within one unit; 0 for (0, 0). Divides. */
DnAngle dn_atan2(DnFixed y, DnFixed x);

/** The shorter way from one angle to another: -32768 to 32767. */
DN_INLINE int32_t dn_angle_delta(DnAngle from, DnAngle to)
{
    return (int16_t)(to - from);
}

/** Interpolates the shorter way round. */
DN_INLINE DnAngle dn_angle_lerp(DnAngle from, DnAngle to, DnFixed t)
{
    return (DnAngle)(from + dn_fixed_mul(dn_angle_delta(from, to), t));
}

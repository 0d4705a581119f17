/* Arithmetic on points of the plane. */
#pragma once

#include "base/vec.h"

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return (Vec2){ a.x + b.x, a.y + b.y };
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return (Vec2){ a.x - b.x, a.y - b.y };
}

static inline Vec2 vec2_scale(Vec2 a, float factor)
{
    return (Vec2){ a.x * factor, a.y * factor };
}

static inline Vec2 vec2_lerp(Vec2 a, Vec2 b, float t)
{
    return vec2_add(a, vec2_scale(vec2_sub(b, a), t));
}

static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_distance(Vec2 a, Vec2 b)
{
    Vec2 way = vec2_sub(a, b);
    return sqrtf(vec2_dot(way, way));
}

/* Floating-point vectors and boxes for the compilers. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct Vec2 {
    float x, y;
} Vec2;

typedef union Vec3 {
    struct {
        float x, y, z;
    };
    float axis[3];
} Vec3;

typedef struct Box {
    Vec3 min, max;
} Box;

static inline Vec3 vec3(float x, float y, float z)
{
    return (Vec3){ .axis = { x, y, z } };
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec3 vec3_mul(Vec3 a, Vec3 b)
{
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline Vec3 vec3_scale(Vec3 a, float factor)
{
    return vec3(a.x * factor, a.y * factor, a.z * factor);
}

static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, float t)
{
    return vec3_add(a, vec3_scale(vec3_sub(b, a), t));
}

static inline float vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3_length(Vec3 a)
{
    return sqrtf(vec3_dot(a, a));
}

static inline float vec3_distance(Vec3 a, Vec3 b)
{
    return vec3_length(vec3_sub(a, b));
}

/* The zero vector stays zero. */
static inline Vec3 vec3_normalize(Vec3 a)
{
    float length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

static inline Box box_empty(void)
{
    return (Box){ vec3(INFINITY, INFINITY, INFINITY), vec3(-INFINITY, -INFINITY, -INFINITY) };
}

static inline bool box_is_empty(Box box)
{
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}

static inline Box box_union(Box a, Box b)
{
    for (int i = 0; i < 3; i++) {
        a.min.axis[i] = b.min.axis[i] < a.min.axis[i] ? b.min.axis[i] : a.min.axis[i];
        a.max.axis[i] = b.max.axis[i] > a.max.axis[i] ? b.max.axis[i] : a.max.axis[i];
    }
    return a;
}

static inline Box box_include(Box box, Vec3 point)
{
    return box_union(box, (Box){ point, point });
}

static inline Vec3 box_size(Box box)
{
    return vec3_sub(box.max, box.min);
}

static inline Vec3 box_centre(Box box)
{
    return vec3_lerp(box.min, box.max, 0.5F);
}

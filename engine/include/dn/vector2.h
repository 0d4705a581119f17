/*
 * dn/vector2.h: points, rectangles and the camera of a 2D world.
 *
 * The unit is the pixel, in 16.16 fixed point; +x is right and +y is down.
 */
#pragma once

#include <dn/vector.h>
#include <stdbool.h>

typedef struct DnVec2 {
    DnFixed x, y;
} DnVec2;

/** A vector from two constants: DN_VEC2(160, -0.5). */
#define DN_VEC2(x, y) ((DnVec2){ DN_FIX(x), DN_FIX(y) })

/** A vector from whole pixels, -32,768 to 32,767. */
DN_INLINE DnVec2 dn_vec2_from_ints(int x, int y)
{
    return (DnVec2){ x * DN_FIXED_ONE, y * DN_FIXED_ONE };
}

DN_INLINE DnVec2 dn_vec2_add(DnVec2 a, DnVec2 b)
{
    return (DnVec2){ a.x + b.x, a.y + b.y };
}

DN_INLINE DnVec2 dn_vec2_sub(DnVec2 a, DnVec2 b)
{
    return (DnVec2){ a.x - b.x, a.y - b.y };
}

DN_INLINE DnVec2 dn_vec2_negate(DnVec2 v)
{
    return (DnVec2){ -v.x, -v.y };
}

DN_INLINE DnVec2 dn_vec2_scale(DnVec2 v, DnFixed factor)
{
    return (DnVec2){ dn_fixed_mul(v.x, factor), dn_fixed_mul(v.y, factor) };
}

DN_INLINE DnVec2 dn_vec2_lerp(DnVec2 from, DnVec2 to, DnFixed t)
{
    return dn_vec2_add(from, dn_vec2_scale(dn_vec2_sub(to, from), t));
}

/** The exact dot product as 32.32: use it to compare squared distances beyond 181 pixels. */
DN_INLINE int64_t dn_vec2_dot_wide(DnVec2 a, DnVec2 b)
{
    return (int64_t)((uint64_t)((int64_t)a.x * b.x) + (uint64_t)((int64_t)a.y * b.y));
}

/** Rounded down once; wraps on overflow. */
DN_INLINE DnFixed dn_vec2_dot(DnVec2 a, DnVec2 b)
{
    return dn_fixed_from_wide(dn_vec2_dot_wide(a, b));
}

/** a.x b.y - a.y b.x, exactly, as 32.32: positive if `b` is clockwise of `a` on the screen. */
DN_INLINE int64_t dn_vec2_cross_wide(DnVec2 a, DnVec2 b)
{
    return (int64_t)((uint64_t)((int64_t)a.x * b.y) - (uint64_t)((int64_t)a.y * b.x));
}

/** Drops z: an entity's or an actor's place in 2D. */
DN_INLINE DnVec2 dn_vec3_xy(DnVec3 v)
{
    return (DnVec2){ v.x, v.y };
}

/** Rounded down, at most DN_FIXED_MAX; nothing overflows on the way. Divides. */
DN_INLINE DnFixed dn_vec2_length(DnVec2 v)
{
    return dn_vec3_length((DnVec3){ v.x, v.y, 0 });
}

/** `v` at length 1, however short or long it is; zero stays zero. Divides. */
DN_INLINE DnVec2 dn_vec2_normalize(DnVec2 v)
{
    return dn_vec3_xy(dn_vec3_normalize((DnVec3){ v.x, v.y, 0 }));
}

/** Holds `min` and not `max`. Empty unless `min` is below `max` on both axes. */
typedef struct DnRect {
    DnVec2 min, max;
} DnRect;

/** A rectangle from four constants. */
#define DN_RECT(x, y, width, height)                                                               \
    ((DnRect){ { DN_FIX(x), DN_FIX(y) }, { DN_FIX((x) + (width)), DN_FIX((y) + (height)) } })

DN_INLINE bool dn_rect_is_empty(DnRect r)
{
    return r.min.x >= r.max.x || r.min.y >= r.max.y;
}

DN_INLINE DnVec2 dn_rect_size(DnRect r)
{
    return dn_vec2_sub(r.max, r.min);
}

DN_INLINE DnVec2 dn_rect_centre(DnRect r)
{
    return (DnVec2){ r.min.x / 2 + r.max.x / 2, r.min.y / 2 + r.max.y / 2 };
}

DN_INLINE DnRect dn_rect_move(DnRect r, DnVec2 by)
{
    return (DnRect){ dn_vec2_add(r.min, by), dn_vec2_add(r.max, by) };
}

/** `r` with every side moved out by `margin`, or in if that is negative. */
DN_INLINE DnRect dn_rect_grow(DnRect r, DnFixed margin)
{
    return (DnRect){ { r.min.x - margin, r.min.y - margin },
                     { r.max.x + margin, r.max.y + margin } };
}

DN_INLINE bool dn_rect_contains(DnRect r, DnVec2 point)
{
    return point.x >= r.min.x && point.x < r.max.x && point.y >= r.min.y && point.y < r.max.y;
}

/** False for rectangles that only touch, and if either is empty. */
DN_INLINE bool dn_rect_overlaps(DnRect a, DnRect b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y &&
           !dn_rect_is_empty(a) && !dn_rect_is_empty(b);
}

/** What part of a 2D world is on the screen. All zero shows the world's origin at the top left. */
typedef struct DnCamera2 {
    DnVec2 position; /* The point of the world that is at the screen's top left corner. */
} DnCamera2;

/**
 * Where a point of the world is on the screen, in whole pixels. The point and the camera are each
 * rounded down first, as a layer's scroll is, so that a sprite never shivers against the ground.
 */
DN_INLINE DnVec2 dn_camera2_to_screen(DnCamera2 camera, DnVec2 point)
{
    const DnFixed whole = -DN_FIXED_ONE;
    return (DnVec2){ (point.x & whole) - (camera.position.x & whole),
                     (point.y & whole) - (camera.position.y & whole) };
}

/** The part of the world that a screen of `size` pixels shows. */
DN_INLINE DnRect dn_camera2_view(DnCamera2 camera, DnVec2 size)
{
    return (DnRect){ camera.position, dn_vec2_add(camera.position, size) };
}

/**
 * The camera that puts `centre` as near to the middle of a screen of `size` pixels as it can
 * without showing anything outside `bounds`. Bounds smaller than the screen are centred.
 */
DN_INLINE DnCamera2 dn_camera2_centred(DnVec2 centre, DnVec2 size, DnRect bounds)
{
    DnVec2 room = dn_vec2_sub(dn_rect_size(bounds), size);
    DnVec2 at = { centre.x - size.x / 2 - bounds.min.x, centre.y - size.y / 2 - bounds.min.y };
    at.x = room.x < 0 ? room.x / 2 : dn_clamp(at.x, 0, room.x);
    at.y = room.y < 0 ? room.y / 2 : dn_clamp(at.y, 0, room.y);
    return (DnCamera2){ dn_vec2_add(bounds.min, at) };
}

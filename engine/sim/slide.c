/*
 * A sphere moves in steps shorter than its radius, and is pushed clear after each. Two places that
 * are both clear, and that close, cannot have a surface between them: so nothing tunnels.
 */
#include "sim/collision.h"

enum { MOST_NEARBY = 40, MOST_PUSHES = 6 };

/* How deep a sphere may rest in a surface; it keeps rounding from looking like a collision. */
#define SLOP DN_FIX(0.002)

/* The triangles round a sphere. Walking the tree again for each push would cost more. */
typedef struct Nearby {
    const DnCollision *world;
    int count; /* May pass MOST_NEARBY, and then they are not all kept. */
    DnTriangle triangles[MOST_NEARBY];
} Nearby;

static void keep(const DnTriangle *triangle, void *data)
{
    Nearby *nearby = data;
    if (nearby->count < MOST_NEARBY)
        nearby->triangles[nearby->count] = *triangle;
    nearby->count++;
}

static bool find_overlap(const Nearby *nearby, DnVec3 centre, DnFixed radius, DnHit *hit)
{
    if (nearby->count > MOST_NEARBY)
        return dn_collision_overlap(nearby->world, centre, radius, hit);
    hit->distance = radius;
    bool found = dn_collision_ground_nearer(nearby->world, centre, hit);
    for (int i = 0; i < nearby->count; i++)
        found |= dn_triangle_nearer(&nearby->triangles[i], centre, hit);
    return found;
}

/* Returns `way` without the part that goes into a surface. */
static DnVec3 along_surface(DnVec3 way, DnVec3 normal)
{
    DnFixed into = dn_vec3_dot(way, normal);
    return into < 0 ? dn_vec3_sub(way, dn_vec3_scale(normal, into)) : way;
}

static bool is_within(DnVec3 a, DnVec3 b, DnFixed distance)
{
    DnVec3 apart = dn_vec3_sub(a, b);
    return dn_vec3_dot_wide(apart, apart) <= (int64_t)distance * distance;
}

/* Moves by `*step`, which it turns along what it meets. Stays put, and says so, if it is wedged. */
static bool take_step(const Nearby *nearby, DnSlide *slide, DnFixed radius, DnVec3 *step)
{
    DnVec3 centre = dn_vec3_add(slide->centre, *step), last_normal = { 0, 0, 0 };
    for (int push = 0; push < MOST_PUSHES && is_within(centre, slide->centre, radius); push++) {
        DnHit hit;
        if (!find_overlap(nearby, centre, radius - SLOP, &hit)) {
            slide->centre = centre;
            return true;
        }
        slide->touched = true;
        slide->normal = hit.normal;
        /* In a crease, leave this surface without going back into the last. */
        DnVec3 out = along_surface(hit.normal, last_normal);
        DnFixed gain = dn_vec3_dot(out, hit.normal);
        if (gain < DN_FIXED_ONE / 64)
            break;
        centre = dn_vec3_add(centre, dn_vec3_scale(out, dn_fixed_div(radius - hit.distance, gain)));
        DnFixed into = dn_min(dn_vec3_dot(*step, hit.normal), 0);
        *step = dn_vec3_sub(*step, dn_vec3_scale(out, dn_fixed_div(into, gain)));
        last_normal = hit.normal;
    }
    return false;
}

/* For a sphere that was put in a wall: frees it if that is near, and never goes through. */
static void ease_out(const Nearby *nearby, DnSlide *slide, DnFixed radius)
{
    DnHit hit;
    if (find_overlap(nearby, slide->centre, radius - 2 * SLOP, &hit)) {
        DnFixed push = dn_min(radius - hit.distance, dn_max(hit.distance / 2, SLOP));
        slide->centre = dn_vec3_add(slide->centre, dn_vec3_scale(hit.normal, push));
    }
}

DnSlide dn_collision_slide(const DnCollision *world, DnVec3 centre, DnFixed radius, DnVec3 move)
{
    radius = dn_clamp(radius, DN_LEAST_RADIUS, DN_MOST_RADIUS);
    int steps = dn_divide_wide(dn_vec3_length(move), radius / 2) + 1;
    DnVec3 step = { dn_divide_wide(move.x, steps), dn_divide_wide(move.y, steps),
                    dn_divide_wide(move.z, steps) };
    DnSlide slide = { .centre = centre };
    Nearby nearby;
    nearby.world = world;
    for (; steps > 0; steps--) {
        nearby.count = 0;
        dn_collision_visit(world, slide.centre, 2 * radius, keep, &nearby);
        if (!take_step(&nearby, &slide, radius, &step)) {
            ease_out(&nearby, &slide, radius);
            break;
        }
    }
    return slide;
}

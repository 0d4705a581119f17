#include "sim/sweep.h"

#include "sim/collision.h"
#include "sim/maths.h"
#include "sim/solid.h"

int dn_sweep_begin(DnSweep *sweep, const DnWorld *world, DnVec3 centre, DnFixed radius, DnVec3 move)
{
    radius = dn_clamp(radius, DN_LEAST_RADIUS, DN_MOST_RADIUS);
    int strides = dn_divide_wide(dn_vec3_length(move), radius - (radius >> 2)) + 1;
    sweep->world = world;
    sweep->centre = sweep->box_centre = centre;
    sweep->radius = radius;
    sweep->time = DN_FIXED_ONE;
    sweep->is_trapped = false;
    sweep->contact_count = sweep->count = 0;
    sweep->ahead = dn_divided(move, (strides + 3) >> 2);
    sweep->box_reach = (DnVec3){ -1, -1, -1 };
    return strides;
}

static void keep(DnTriangle *triangle, void *data)
{
    DnSweep *sweep = data;
    if (sweep->count < DN_MOST_NEARBY)
        sweep->triangles[sweep->count] = *triangle;
    sweep->count++;
}

/* The box holds the sphere asked about, and the moving one over its next few strides. */
static void gather(DnSweep *sweep, const DnVec3 *point, DnFixed radius)
{
    DnVec3 half = { sweep->ahead.x >> 1, sweep->ahead.y >> 1, sweep->ahead.z >> 1 };
    DnVec3 middle = dn_vec3_add(sweep->centre, half), off = dn_vec3_sub(*point, middle);
    DnFixed margin = radius + (sweep->radius >> 2);
    sweep->box_centre = middle;
    sweep->box_reach = (DnVec3){ dn_max(dn_abs(half.x), dn_abs(off.x)) + margin,
                                 dn_max(dn_abs(half.y), dn_abs(off.y)) + margin,
                                 dn_max(dn_abs(half.z), dn_abs(off.z)) + margin };
    sweep->count = 0;
    dn_collision_visit(sweep->world->level, dn_vec3_sub(middle, sweep->box_reach),
                       dn_vec3_add(middle, sweep->box_reach), 0, keep, sweep);
}

static bool level_nearer(DnSweep *sweep, const DnVec3 *point, DnHit *best)
{
    const DnCollision *level = sweep->world->level;
    if (!dn_within_box(*point, sweep->box_centre, sweep->box_reach, -best->distance))
        gather(sweep, point, best->distance);
    if (sweep->count > DN_MOST_NEARBY)
        return dn_collision_overlap(level, *point, best->distance, best);
    bool found = dn_collision_ground_nearer(level, *point, best);
    for (int i = 0; i < sweep->count; i++)
        found |= dn_triangle_nearer(&sweep->triangles[i], *point, best);
    return found;
}

static bool traps(const DnSweep *sweep, const DnSolid *solid)
{
    DnHit hit = { .distance = sweep->radius - 2 * DN_SLOP };
    return dn_solid_nearer(solid, sweep->time, sweep->trap, &hit);
}

bool dn_sweep_overlap(DnSweep *sweep, const DnVec3 *point, DnFixed radius, DnHit *hit)
{
    hit->distance = radius;
    bool found = sweep->world->level && level_nearer(sweep, point, hit);
    for (const DnSolid *solid = sweep->world->solids; solid; solid = solid->next)
        if (!sweep->is_trapped || !traps(sweep, solid))
            found |= dn_solid_nearer(solid, sweep->time, *point, hit);
    return found;
}

static bool is_near(const DnSweep *sweep, const DnVec3 *point)
{
    DnVec3 apart = dn_vec3_sub(*point, sweep->centre);
    return dn_dot_wide(&apart, &apart) <= dn_mul_wide(sweep->radius, sweep->radius);
}

bool dn_sweep_try(DnSweep *sweep, DnVec3 *stride)
{
    DnVec3 centre = dn_vec3_add(sweep->centre, *stride);
    sweep->contact_count = 0;
    while (sweep->contact_count < DN_MOST_CONTACTS && is_near(sweep, &centre)) {
        DnHit *hit = &sweep->contacts[sweep->contact_count];
        if (!dn_sweep_overlap(sweep, &centre, sweep->radius - DN_SLOP, hit)) {
            sweep->centre = centre;
            return true;
        }
        /* In a crease, leave this surface without going back into the last. */
        DnVec3 out = hit->normal;
        if (sweep->contact_count++ > 0)
            dn_clip(&out, &hit[-1].normal);
        DnFixed gain = dn_dot(&out, &hit->normal);
        if (gain < DN_FIXED_ONE / 64)
            break;
        dn_add_scaled(&centre, &out, dn_fixed_div(sweep->radius - hit->distance, gain));
        dn_add_scaled(stride, &out, dn_fixed_div(dn_max(-dn_dot(stride, &hit->normal), 0), gain));
    }
    return false;
}

/* For a sphere that was put in a wall: frees it if that is near, and never goes through. */
static void ease_out(DnSweep *sweep)
{
    DnHit hit;
    if (dn_sweep_overlap(sweep, &sweep->centre, sweep->radius - 2 * DN_SLOP, &hit))
        dn_add_scaled(&sweep->centre, &hit.normal,
                      dn_min(sweep->radius - hit.distance, dn_max(hit.distance / 2, DN_SLOP)));
}

bool dn_sweep_stride(DnSweep *sweep, DnVec3 *stride)
{
    DnVec3 wanted = *stride;
    if (dn_sweep_try(sweep, stride))
        return true;
    if (sweep->world->solids && !sweep->is_trapped) {
        sweep->is_trapped = true;
        sweep->trap = sweep->centre;
        *stride = wanted;
        if (dn_sweep_try(sweep, stride))
            return true;
    }
    ease_out(sweep);
    return false;
}

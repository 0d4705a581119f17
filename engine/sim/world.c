#include "sim/maths.h"
#include "sim/solid.h"
#include "sim/sweep.h"

#include <stddef.h>

bool dn_world_ray(const DnWorld *world, DnVec3 from, DnVec3 to, DnHit *hit)
{
    DnVec3 way = dn_vec3_sub(to, from);
    DnHit best;
    bool found = world->level && dn_collision_ray(world->level, from, to, &best);
    if (world->solids) {
        if (!found)
            best.distance = dn_vec3_length(way);
        way = dn_vec3_normalize(way);
        for (const DnSolid *solid = world->solids; solid; solid = solid->next)
            found |= dn_solid_in_way(solid, from, way, &best);
    }
    if (found && hit)
        *hit = best;
    return found;
}

bool dn_world_overlap(const DnWorld *world, DnVec3 centre, DnFixed radius, DnHit *hit)
{
    DnHit best = { .distance = dn_min(radius, DN_MOST_RADIUS) };
    bool found = world->level && dn_collision_overlap(world->level, centre, radius, &best);
    for (const DnSolid *solid = world->solids; solid; solid = solid->next)
        found |= dn_solid_nearer(solid, DN_FIXED_ONE, centre, &best);
    if (found && hit)
        *hit = best;
    return found;
}

DnSlide dn_world_slide(const DnWorld *world, DnVec3 centre, DnFixed radius, DnVec3 move)
{
    DnSweep sweep;
    int strides = dn_sweep_begin(&sweep, world, centre, radius, move);
    DnVec3 stride = dn_divided(move, strides);
    DnSlide slide = { 0 };
    for (bool is_free = true; is_free && strides > 0; strides--) {
        is_free = dn_sweep_stride(&sweep, &stride);
        if (sweep.contact_count > 0) {
            slide.touched = true;
            slide.normal = sweep.contacts[sweep.contact_count - 1].normal;
        }
    }
    slide.centre = sweep.centre;
    return slide;
}

/* The farthest that any solid within `margin` of the point went. */
static DnFixed travel_near(const DnWorld *world, DnVec3 point, DnFixed margin)
{
    DnFixed travel = 0;
    for (const DnSolid *solid = world->solids; solid; solid = solid->next)
        if (dn_within_box(point, solid->centre, solid->reach, margin))
            travel = dn_max(travel, dn_solid_travel(solid));
    return travel;
}

static bool is_in_world(const DnWorld *world, const DnSolid *wanted)
{
    const DnSolid *solid = world->solids;
    while (solid && solid != wanted)
        solid = solid->next;
    return solid;
}

/* The solids' moves are played again, in slices in which none goes over half the radius. */
DnPush dn_world_push(const DnWorld *world, DnVec3 centre, DnFixed radius, const DnSolid *riding)
{
    DnPush push = { .centre = centre };
    riding = is_in_world(world, riding) ? riding : NULL;
    DnFixed least = riding ? dn_solid_travel(riding) : 0;
    if (!least && !travel_near(world, centre, radius))
        return push;
    if (riding) {
        DnVec3 seat = dn_solid_to_local(riding, 0, centre);
        push.carried = dn_vec3_sub(dn_solid_to_world(riding, DN_FIXED_ONE, seat), centre);
        push.turned = (DnAngle)(riding->yaw - riding->last_yaw);
    }
    DnSweep sweep;
    dn_sweep_begin(&sweep, world, centre, radius, push.carried);
    for (sweep.time = 0; sweep.time < DN_FIXED_ONE;) {
        DnFixed before = sweep.time;
        DnFixed travel = dn_max(least, travel_near(world, sweep.centre, 2 * sweep.radius));
        sweep.time += dn_clamp(dn_fixed_div(sweep.radius / 2, travel), 1, DN_FIXED_ONE - before);
        if (riding) {
            DnVec3 seat = dn_solid_to_local(riding, before, sweep.centre);
            DnVec3 stride = dn_vec3_sub(dn_solid_to_world(riding, sweep.time, seat), sweep.centre);
            if (dn_sweep_try(&sweep, &stride))
                continue;
        }
        if (!dn_sweep_try(&sweep, &(DnVec3){ 0 }))
            for (int i = 0; i < sweep.contact_count; i++)
                push.crushed |= sweep.contacts[i].solid != NULL;
    }
    push.centre = sweep.centre;
    return push;
}

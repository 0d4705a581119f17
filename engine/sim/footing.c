/*
 * Only faces turn a sprinter. An edge holds it up but leaves its velocity alone, so that it flies
 * straight off a ramp or a ledge instead of wrapping round it.
 */
#include "sim/footing.h"

#include "sim/maths.h"
#include "sim/solid.h"
#include "sim/sweep.h"

#include <stddef.h>

/* Cosines of angles from `up`. */
#define SHARPEST_BEND DN_FIX(0.79) /* That it follows without losing speed: 38 degrees. */
#define HIGHEST_KERB DN_FIX(0.45)
#define STEEPEST_LANDING DN_FIX(0.2)

void dn_sprinter_leave_ground(DnSprinter *sprinter)
{
    sprinter->velocity = dn_vec3_add(sprinter->velocity, sprinter->ground_velocity);
    sprinter->ground_velocity = (DnVec3){ 0 };
    sprinter->on_ground = false;
    sprinter->riding = NULL;
    sprinter->up = DN_UP;
    sprinter->forward = dn_facing(sprinter->heading);
}

static void flatten(DnVec3 *way, const DnVec3 *normal)
{
    dn_add_scaled(way, normal, -dn_dot(way, normal));
}

/* Turns `way`, which is square to `from`, as `from` turns into `to`. */
static void bend(DnVec3 *way, const DnVec3 *from, const DnVec3 *to)
{
    DnVec3 between = dn_vec3_add(*from, *to);
    dn_add_scaled(way, &between, -dn_fixed_div(dn_dot(way, to), DN_FIXED_ONE + dn_dot(from, to)));
}

static void stand_on(DnSprinter *sprinter, const DnHit *ground)
{
    sprinter->surface = ground->surface;
    sprinter->riding = ground->solid;
    const DnVec3 *normal = &ground->normal;
    if (ground->on_edge || dn_within_box(*normal, sprinter->up, (DnVec3){ 0 }, 0))
        return;
    DnFixed alike = dn_dot(normal, &sprinter->up);
    if (sprinter->on_ground && alike >= SHARPEST_BEND)
        bend(&sprinter->velocity, &sprinter->up, normal);
    flatten(&sprinter->velocity, normal);
    if (alike < 0) {
        sprinter->up = DN_UP;
        sprinter->forward = dn_facing(sprinter->heading);
    }
    bend(&sprinter->forward, &sprinter->up, normal);
    sprinter->up = *normal;
}

static bool continues_ground(const DnSprinter *sprinter, const DnHit *hit)
{
    return dn_dot(&hit->normal, &sprinter->up) >= (hit->on_edge ? HIGHEST_KERB : SHARPEST_BEND);
}

static bool can_land_on(const DnSprinter *sprinter, const DnHit *hit)
{
    if (hit->on_edge)
        return hit->normal.y >= DN_LEAST_FOOTING && sprinter->velocity.y <= 0;
    if (hit->normal.y >= DN_LEAST_FOOTING)
        return true;
    if (sprinter->on_ground || hit->normal.y < STEEPEST_LANDING)
        return false;
    DnVec3 along = sprinter->velocity;
    flatten(&along, &hit->normal);
    return dn_vec3_length(along) > sprinter->tuning->cling_speed;
}

static void land(DnSprinter *sprinter, const DnHit *ground)
{
    stand_on(sprinter, ground);
    flatten(&sprinter->velocity, &sprinter->up);
    if (!sprinter->on_ground)
        sprinter->events |= DN_SPRINTER_LANDED;
    sprinter->on_ground = true;
    sprinter->lift = 0;
}

static void bump(DnSprinter *sprinter, DnVec3 normal)
{
    if (sprinter->on_ground) {
        flatten(&normal, &sprinter->up);
        normal = dn_vec3_normalize(normal);
    } else if (normal.y < -DN_FIXED_HALF) {
        sprinter->lift = 0;
    }
    dn_clip(&sprinter->velocity, &normal);
    sprinter->events |= DN_SPRINTER_BUMPED;
}

/* Returns whether any of the stride's contacts was ground. */
static bool meet_contacts(DnSprinter *sprinter, const DnSweep *sweep)
{
    bool supported = false;
    for (int i = 0; i < sweep->contact_count; i++) {
        const DnHit *hit = &sweep->contacts[i];
        if (sprinter->on_ground && continues_ground(sprinter, hit)) {
            stand_on(sprinter, hit);
            supported = true;
        } else if (can_land_on(sprinter, hit)) {
            land(sprinter, hit);
            supported = true;
        } else {
            bump(sprinter, hit->normal);
        }
    }
    return supported;
}

/* Follows ground that falls away by up to `reach`. Asking from lower down favours it over walls. */
static void keep_to_ground(DnSprinter *sprinter, DnSweep *sweep, DnFixed reach)
{
    DnVec3 lower = sweep->centre;
    dn_add_scaled(&lower, &sprinter->up, -reach);
    DnHit hit;
    if (!dn_sweep_overlap(sweep, &lower, sweep->radius, &hit) ||
        !continues_ground(sprinter, &hit)) {
        dn_sprinter_leave_ground(sprinter);
        return;
    }
    stand_on(sprinter, &hit);
    DnVec3 above = dn_vec3_sub(sweep->centre, hit.point), down = { 0 };
    DnFixed gap = dn_dot(&above, &hit.normal) - sweep->radius;
    if (!hit.on_edge && gap > DN_SLOP) {
        dn_add_scaled(&down, &hit.normal, -gap);
        dn_sweep_try(sweep, &down);
    }
}

/* The usual stride, in one question: the nearest thing to its end is the ground, just touching. */
static bool glide(DnSprinter *sprinter, DnSweep *sweep, DnVec3 stride)
{
    DnVec3 end = dn_vec3_add(sweep->centre, stride);
    DnHit hit;
    if (!dn_sweep_overlap(sweep, &end, sweep->radius + DN_SLOP, &hit) ||
        hit.distance < sweep->radius - DN_SLOP || !continues_ground(sprinter, &hit))
        return false;
    sweep->centre = end;
    stand_on(sprinter, &hit);
    return true;
}

/* Gravity can wedge it in a funnel, which must not keep it from going sideways. */
static bool take_stride(DnSprinter *sprinter, DnSweep *sweep, DnVec3 stride)
{
    DnVec3 level = { stride.x, 0, stride.z };
    bool is_falling = !sprinter->on_ground && stride.y < 0;
    if (dn_sweep_stride(sweep, &stride))
        return true;
    if (!is_falling || !(level.x | level.z))
        return false;
    sprinter->velocity.y = 0;
    sprinter->events |= DN_SPRINTER_BUMPED;
    return dn_sweep_stride(sweep, &level);
}

/* Makes the velocity relative to the solid that it has landed on. False if that is at rest. */
static bool board(DnSprinter *sprinter, DnVec3 centre, DnFixed seconds)
{
    const DnSolid *solid = sprinter->riding;
    if (!solid || dn_solid_travel(solid) == 0)
        return false;
    DnVec3 was = dn_solid_to_world(solid, 0, dn_solid_to_local(solid, DN_FIXED_ONE, centre));
    sprinter->ground_velocity =
        dn_vec3_scale(dn_vec3_sub(centre, was), dn_fixed_div(DN_FIXED_ONE, seconds));
    sprinter->velocity = dn_vec3_sub(sprinter->velocity, sprinter->ground_velocity);
    flatten(&sprinter->velocity, &sprinter->up);
    return true;
}

void dn_sprinter_travel(DnSprinter *sprinter, const DnWorld *world, DnFixed seconds)
{
    DnBody *body = &sprinter->body;
    DnVec3 move = dn_vec3_scale(sprinter->velocity, seconds);
    DnSweep sweep;
    int strides = dn_sweep_begin(&sweep, world, body->centre, body->radius, move);
    DnFixed length = dn_divide_wide(dn_fixed_mul(sprinter->speed, seconds), strides);
    DnFixed reach = (sweep.radius >> 2) + (dn_min(length, sweep.radius) >> 1);
    for (int i = 0; i < strides; i++) {
        DnVec3 stride = dn_divided(dn_vec3_scale(sprinter->velocity, seconds), strides);
        if (sprinter->on_ground && glide(sprinter, &sweep, stride))
            continue;
        bool is_free = take_stride(sprinter, &sweep, stride);
        bool was_in_air = !sprinter->on_ground;
        DnVec3 drift = sprinter->ground_velocity;
        if (!meet_contacts(sprinter, &sweep) && sprinter->on_ground)
            keep_to_ground(sprinter, &sweep, reach);
        if (!is_free)
            sprinter->velocity = (DnVec3){ 0 };
        /* Leaving or boarding a moving solid changes the speed that the strides were cut for. */
        bool has_left = !sprinter->on_ground && (drift.x | drift.y | drift.z);
        if (!is_free || has_left || (was_in_air && board(sprinter, sweep.centre, seconds)))
            break;
    }
    /* Held up between slopes that are too steep to stand on, it can still jump out. */
    if (!sprinter->on_ground && move.y < 0 && sweep.centre.y - body->centre.y > move.y >> 3 &&
        (sprinter->events & DN_SPRINTER_BUMPED))
        sprinter->ledge_grace = sprinter->tuning->jump_grace + seconds;
    body->centre = sweep.centre;
}

/* The camera looks ahead of the hero, and follows the ground rather than each jump. */
#include "game.h"

#define LEAD DN_FIX(36)
#define LEAD_EASING DN_FIX(0.04)
#define FEET_BELOW_CENTRE DN_FIX(66)
#define JUMP_ROOM DN_FIX(84)
#define HANG_ROOM DN_FIX(48)
#define EASING DN_FIX(0.12)
#define TOP_SPEED DN_FIX(6) /* Pixels a step. */
#define SHAKE DN_FIX(10)    /* Pixels for each second that is left of it. */

static DnVec2 aim(const Camera *camera, DnFixed x)
{
    DnVec2 centre = { x + camera->lead, camera->ground - FEET_BELOW_CENTRE };
    return dn_camera2_centred(centre, dn_screen_size(), camera->bounds).position;
}

void camera_place(Camera *camera, const Stage *stage, DnVec2 feet)
{
    *camera = (Camera){ .bounds = dn_map_bounds(stage->map), .lead = LEAD, .ground = feet.y };
    camera->now.position = camera->before.position = aim(camera, feet.x);
}

void camera_lock(Camera *camera, DnFixed centre, DnFixed half_width)
{
    camera->bounds.min.x = centre - half_width;
    camera->bounds.max.x = centre + half_width;
}

static DnFixed ease(DnFixed from, DnFixed to)
{
    return from + dn_clamp(dn_fixed_mul(to - from, EASING), -TOP_SPEED, TOP_SPEED);
}

void camera_step(Camera *camera, const DnFighter *hero)
{
    DnVec2 feet = hero->mover.feet;
    if (hero->mover.floor)
        camera->ground = feet.y;
    if (hero->stance == DN_STANCE_HANG || hero->stance == DN_STANCE_SWING)
        camera->ground = feet.y + HANG_ROOM;
    camera->ground = dn_clamp(camera->ground, feet.y, feet.y + JUMP_ROOM);
    camera->lead = dn_fixed_lerp(camera->lead, hero->facing * LEAD, LEAD_EASING);

    camera->before = camera->now;
    DnVec2 wanted = aim(camera, feet.x), *at = &camera->now.position;
    *at = (DnVec2){ ease(at->x, wanted.x), ease(at->y, wanted.y) };
    count_down(&camera->shake);
    DnFixed jolt = dn_fixed_mul(camera->shake, SHAKE);
    at->y += camera->shake / STEP_SECONDS & 2 ? -jolt : jolt;
    at->y = dn_min(at->y, camera->bounds.max.y - dn_screen_size().y);
}

#include "sim/maths.h"

#include <dn/follow.h>

#define SIDE_VIEW DN_QUARTER_TURN
#define HEAD_ON DN_FIX(0.7) /* Of `up`, along the heading. */
#define FULL_CHASE_SPEED DN_FIX(10)
#define CHASE_TURNING DN_FIX(0.3)   /* Turns a second, behind a hero who runs across the view. */
#define REST_SECONDS DN_FIX(1)      /* For which it stays where the player turned it. */
#define LEAST_RETREAT DN_FIX(0.004) /* Of the way to the eye. */
/* Gaps closed a second. */
#define SWING_RATE DN_FIX(6)
#define LEANING_RATE DN_FIX(15)
#define LEVEL_RATE DN_FIX(6)
#define RETREAT_RATE DN_FIX(3)

DnFollowTarget dn_follow_sprinter(const DnSprinter *sprinter)
{
    return (DnFollowTarget){ sprinter->body.centre, sprinter->heading, sprinter->speed,
                             sprinter->up };
}

/* From the target to where the eye would like to be. */
static DnVec3 boom(const DnFollow *follow, DnVec3 centre, int32_t swing)
{
    /* From the side it stands half as far off again, to show more of a loop. */
    DnFixed distance = dn_fixed_mul(follow->desc.distance, DN_FIXED_ONE + 2 * dn_abs(swing));
    DnVec3 way = dn_vec3_scale(dn_facing((DnAngle)(follow->yaw + swing)), -distance);
    way.y = follow->level - centre.y;
    dn_add_scaled(&way, &follow->lean, follow->desc.height);
    return way;
}

/* How much of `way` can be seen along, from 0 to 1. */
static DnFixed open_share(const DnWorld *world, DnVec3 centre, DnVec3 way)
{
    DnHit hit;
    if (!dn_world_ray(world, centre, dn_vec3_add(centre, way), &hit))
        return DN_FIXED_ONE;
    return dn_fixed_div(hit.distance, dn_vec3_length(way));
}

/* It comes in at once, and goes out again gently. */
static void place_eye(DnFollow *follow, const DnWorld *world, DnVec3 centre, DnFixed easing)
{
    DnVec3 way = boom(follow, centre, follow->swing);
    DnFixed extent =
        dn_min(dn_fixed_lerp(follow->extent, DN_FIXED_ONE, easing), open_share(world, centre, way));
    DnFixed clearance = follow->desc.clearance, length = dn_vec3_length(way);
    for (DnFixed least = LEAST_RETREAT;; least *= 3) {
        follow->eye = centre;
        dn_add_scaled(&follow->eye, &way, extent);
        DnHit hit;
        if (extent == 0 || !dn_world_overlap(world, follow->eye, clearance, &hit))
            break;
        /* Enough to clear a flat surface. Beside one, ever longer retreats keep the tries few. */
        DnFixed gain = dn_max(-dn_dot(&way, &hit.normal), length >> 2);
        extent = dn_max(extent - dn_fixed_div(clearance - hit.distance, gain) - least, 0);
    }
    follow->extent = extent;
    follow->focus = centre;
    /* A little ahead of the hero and above it, which also gives a view when the eye is all the way
     * in. */
    DnVec3 ahead = dn_facing((DnAngle)(follow->yaw + follow->swing));
    dn_add_scaled(&follow->focus, &ahead, clearance);
    follow->focus.y += dn_fixed_mul(follow->desc.height >> 2, extent);
}

void dn_follow_hold(DnFollow *follow)
{
    follow->last_eye = follow->eye;
    follow->last_focus = follow->focus;
}

DnFollow dn_follow_make(const DnFollowDesc *desc, const DnWorld *world, DnFollowTarget target)
{
    const DnFollowDesc given = desc ? *desc : (DnFollowDesc){ 0 };
    DnFollow follow = {
        { dn_or_default(given.distance, DN_FIX(5)), dn_or_default(given.height, DN_FIX(2)),
          dn_or_default(given.clearance, DN_FIX(0.3)), dn_or_default(given.turning, DN_FIX(0.4)) },
        target.heading,
        .lean = DN_UP,
        .level = target.centre.y
    };
    place_eye(&follow, world, target.centre, DN_FIXED_ONE);
    dn_follow_hold(&follow);
    return follow;
}

/* By the sine of the angle, so that a hero who runs at the camera does not spin it. */
static void come_round(DnFollow *follow, const DnFollowTarget *target, DnFixed seconds)
{
    DnFixed pace = dn_min(dn_fixed_div(target->speed, FULL_CHASE_SPEED), DN_FIXED_ONE);
    DnFixed rate = dn_fixed_mul(dn_sin((DnAngle)(target->heading - follow->yaw)), CHASE_TURNING);
    follow->yaw += dn_mul_div(dn_fixed_mul(rate, pace), seconds, DN_FIXED_ONE);
}

/* As in a loop. Along a wall or through a corkscrew, the way behind stays open. */
static bool climbs_head_on(const DnFollowTarget *target)
{
    DnVec3 ahead = dn_facing(target->heading);
    return dn_abs(dn_dot(&target->up, &ahead)) > HEAD_ON;
}

static void swing_aside(DnFollow *follow, const DnWorld *world, const DnFollowTarget *target,
                        DnFixed seconds)
{
    DnVec3 centre = target->centre;
    bool is_sideways =
        (target->up.x | target->up.y | target->up.z) && target->up.y < DN_LEAST_FOOTING;
    /* Its height is then away from the wall, and does not lag, or the wall would be in the way. */
    DnFixed easing = dn_easing(LEANING_RATE, seconds);
    follow->lean = dn_vec3_lerp(follow->lean, is_sideways ? target->up : DN_UP, easing);
    if (is_sideways)
        follow->level = dn_fixed_lerp(follow->level, centre.y, easing);
    if (!is_sideways)
        follow->swing_goal = 0;
    else if (follow->swing_goal == 0 && climbs_head_on(target))
        follow->swing_goal = open_share(world, centre, boom(follow, centre, SIDE_VIEW)) >=
                                     open_share(world, centre, boom(follow, centre, -SIDE_VIEW))
                                 ? SIDE_VIEW
                                 : -SIDE_VIEW;
    follow->swing =
        dn_fixed_lerp(follow->swing, follow->swing_goal, dn_easing(SWING_RATE, seconds));
}

void dn_follow_step(DnFollow *follow, const DnWorld *world, DnFollowTarget target, DnFixed turn,
                    DnFixed seconds)
{
    dn_follow_hold(follow);
    follow->rest = turn ? REST_SECONDS : dn_max(follow->rest - seconds, 0);
    follow->yaw -= dn_fixed_mul(dn_fixed_mul(turn, follow->desc.turning), seconds);
    if (follow->rest == 0)
        come_round(follow, &target, seconds);
    swing_aside(follow, world, &target, seconds);
    /* It lags a jump, but not so far as to look from below or from straight above. */
    DnFixed level = dn_fixed_lerp(follow->level, target.centre.y, dn_easing(LEVEL_RATE, seconds));
    follow->level = dn_approach(target.centre.y, level, follow->desc.height);
    place_eye(follow, world, target.centre, dn_easing(RETREAT_RATE, seconds));
}

void dn_follow_aim(const DnFollow *follow, DnFixed blend, DnCamera *camera)
{
    camera->position = dn_vec3_lerp(follow->last_eye, follow->eye, blend);
    dn_camera_look_at(camera, dn_vec3_lerp(follow->last_focus, follow->focus, blend));
}

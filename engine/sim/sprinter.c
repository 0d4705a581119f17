#include "sim/footing.h"
#include "sim/maths.h"

#define BRAKING_ANGLE DN_DEGREES(135)
#define LEAST_ROLLING_SPEED DN_FIX(1.5)
#define LEAST_BRAKING_SPEED DN_FIX(1)
#define LEAST_LAUNCH DN_FIX(0.5)  /* Metres a second away from the ground. */
#define NEARLY_LEVEL DN_FIX(0.95) /* Of up.y: here `forward` shows the true heading. */
#define LEANING_RATE DN_FIX(20)
#define SLIP_SECONDS DN_FIX(0.3)

const DnSprinterTuning dn_sprinter_tuning = {
    .top_speed = DN_FIX(20),
    .speed_limit = DN_FIX(60),
    .acceleration = DN_FIX(14),
    .braking = DN_FIX(50),
    .friction = DN_FIX(20),
    .grip = DN_FIX(90),
    .rolling_friction = DN_FIX(2),
    .air_control = DN_FIX(14),
    .gravity = DN_FIX(25),
    .jump_speed = DN_FIX(11),
    .hop_speed = DN_FIX(4),
    .cling_speed = DN_FIX(5),
    .slow_turning = DN_FIX(2.5),
    .fast_turning = DN_FIX(0.45),
    .jump_grace = DN_FIX(0.1),
};

DnSprinter dn_sprinter_make(DnVec3 feet, DnAngle heading, DnFixed radius)
{
    radius = dn_clamp(radius, DN_LEAST_RADIUS, DN_MOST_RADIUS);
    feet.y += radius;
    return (DnSprinter){ .body = { feet, feet, radius },
                         .tuning = &dn_sprinter_tuning,
                         .up = DN_UP,
                         .lean = DN_UP,
                         .forward = dn_facing(heading),
                         .heading = heading };
}

static void turn(DnSprinter *sprinter, DnAngle angle)
{
    if (angle == 0)
        return;
    DnVec3 left = dn_vec3_cross(sprinter->up, sprinter->forward), forward = { 0 };
    dn_add_scaled(&forward, &sprinter->forward, dn_cos(angle));
    dn_add_scaled(&forward, &left, dn_sin(angle));
    sprinter->forward = forward;
    sprinter->heading += angle;
}

/* Undoes the rounding of many turns. It is so nearly right that one Newton step does for a root. */
static void square_up(DnSprinter *sprinter)
{
    DnVec3 *forward = &sprinter->forward;
    dn_add_scaled(forward, &sprinter->up, -dn_dot(forward, &sprinter->up));
    dn_add_scaled(forward, forward, (DN_FIXED_ONE - dn_dot(forward, forward)) >> 1);
    if (sprinter->on_ground && sprinter->up.y >= NEARLY_LEVEL)
        sprinter->heading = dn_yaw_of(*forward);
}

/* Turns towards the stick. Returns how hard that is pushed, from 0 to 1; or -1 to brake. */
static DnFixed steer(DnSprinter *sprinter, const DnSprinterInput *input, DnFixed seconds)
{
    const DnSprinterTuning *tuning = sprinter->tuning;
    if (sprinter->stick_lock > 0 || (input->x == 0 && input->y == 0))
        return 0;
    DnAngle wish = (DnAngle)(input->yaw + dn_atan2(-input->x, input->y));
    int32_t off = dn_angle_delta(sprinter->heading, wish);
    DnFixed ahead = dn_dot(&sprinter->velocity, &sprinter->forward);
    if (dn_abs(off) > BRAKING_ANGLE && ahead > LEAST_BRAKING_SPEED)
        return -DN_FIXED_ONE;
    DnFixed pace = dn_clamp(dn_fixed_div(ahead, tuning->top_speed), 0, DN_FIXED_ONE);
    DnFixed rate = dn_fixed_lerp(tuning->slow_turning, tuning->fast_turning, pace);
    turn(sprinter, (DnAngle)dn_approach(0, off, dn_fixed_mul(rate, seconds)));
    if (dn_abs(input->x) >= DN_FIXED_ONE || dn_abs(input->y) >= DN_FIXED_ONE)
        return DN_FIXED_ONE;
    return dn_min(dn_vec3_length((DnVec3){ input->x, input->y, 0 }), DN_FIXED_ONE);
}

static DnFixed drive(DnSprinter *sprinter, DnFixed ahead, DnFixed push, DnFixed seconds)
{
    const DnSprinterTuning *tuning = sprinter->tuning;
    DnFixed target = 0, rate = 0;
    if (push < 0) {
        rate = sprinter->on_ground ? tuning->braking : tuning->air_control;
        sprinter->events |= sprinter->on_ground ? DN_SPRINTER_BRAKED : 0;
    } else if (sprinter->on_ground && sprinter->rolling) {
        rate = tuning->rolling_friction;
    } else if (push > 0) {
        target = dn_fixed_mul(tuning->top_speed, push);
        rate = !sprinter->on_ground ? tuning->air_control : tuning->acceleration;
        if (ahead > target)
            rate = sprinter->on_ground ? tuning->rolling_friction : 0;
    } else if (sprinter->on_ground && sprinter->stick_lock == 0) {
        rate = tuning->friction;
    }
    return dn_approach(ahead, target, dn_fixed_mul(rate, seconds));
}

static void accelerate(DnSprinter *sprinter, DnFixed push, DnFixed seconds)
{
    const DnSprinterTuning *tuning = sprinter->tuning;
    DnVec3 *velocity = &sprinter->velocity, left = dn_vec3_cross(sprinter->up, sprinter->forward);
    DnFixed rise = sprinter->on_ground ? 0 : velocity->y;
    /* Legs hold against the slopes that they can stand on, when climbing slowly. */
    bool holds = sprinter->up.y >= DN_LEAST_FOOTING && push > 0 && !sprinter->rolling &&
                 sprinter->speed < tuning->cling_speed;
    if (sprinter->on_ground && !holds)
        velocity->y -= dn_fixed_mul(tuning->gravity, seconds);
    DnFixed ahead = dn_dot(velocity, &sprinter->forward), slip = dn_dot(velocity, &left);
    DnFixed grip = sprinter->on_ground ? tuning->grip : push ? tuning->air_control : 0;
    DnFixed across = dn_approach(slip, 0, dn_fixed_mul(grip, seconds));
    /* A turn costs no speed. */
    if (push > 0 && ahead > dn_abs(slip) && dn_abs(slip) > ahead >> 8)
        ahead = dn_sqrt_wide(
            (uint64_t)(dn_mul_wide(ahead, ahead) + dn_mul_wide(slip - across, slip + across)));
    *velocity = (DnVec3){ 0, rise, 0 };
    dn_add_scaled(velocity, &sprinter->forward, drive(sprinter, ahead, push, seconds));
    dn_add_scaled(velocity, &left, across);
}

static void jump(DnSprinter *sprinter, bool held, DnFixed seconds)
{
    const DnSprinterTuning *tuning = sprinter->tuning;
    if (held && !sprinter->jump_held)
        sprinter->press_grace = tuning->jump_grace + 1;
    if (sprinter->on_ground)
        sprinter->ledge_grace = tuning->jump_grace + 1;
    sprinter->jump_held = held;
    if (sprinter->press_grace > 0 && sprinter->ledge_grace > 0) {
        sprinter->jump_way = sprinter->up;
        dn_clip(&sprinter->velocity, &sprinter->up);
        dn_add_scaled(&sprinter->velocity, &sprinter->up, tuning->jump_speed);
        dn_sprinter_leave_ground(sprinter);
        sprinter->lift = tuning->jump_speed - tuning->hop_speed;
        sprinter->press_grace = sprinter->ledge_grace = 0;
        sprinter->events |= DN_SPRINTER_JUMPED;
    } else if (!held && sprinter->lift > 0) {
        /* Only the jump is cut short, not the speed that a ramp gave. */
        dn_add_scaled(&sprinter->velocity, &sprinter->jump_way, -sprinter->lift);
        sprinter->lift = 0;
    }
    sprinter->lift = dn_max(sprinter->lift - dn_fixed_mul(tuning->gravity, seconds), 0);
    sprinter->press_grace = dn_max(sprinter->press_grace - seconds, 0);
    sprinter->ledge_grace = dn_max(sprinter->ledge_grace - seconds, 0);
}

static void ride(DnSprinter *sprinter, const DnWorld *world, DnFixed seconds)
{
    DnBody *body = &sprinter->body;
    DnPush push = dn_world_push(world, body->centre, body->radius, sprinter->riding);
    body->centre = push.centre;
    sprinter->events |= push.crushed ? DN_SPRINTER_CRUSHED : 0;
    sprinter->ground_velocity = (DnVec3){ 0 };
    if (sprinter->riding)
        dn_add_scaled(&sprinter->ground_velocity, &push.carried,
                      dn_fixed_div(DN_FIXED_ONE, seconds));
    turn(sprinter, push.turned);
}

static void limit_speed(DnSprinter *sprinter)
{
    DnFixed limit = sprinter->tuning->speed_limit;
    sprinter->speed = dn_vec3_length(sprinter->velocity);
    if (sprinter->speed > limit) {
        sprinter->velocity =
            dn_vec3_scale(sprinter->velocity, dn_fixed_div(limit, sprinter->speed));
        sprinter->speed = limit;
    }
}

void dn_sprinter_step(DnSprinter *sprinter, const DnWorld *world, DnSprinterInput input,
                      DnFixed seconds)
{
    const DnSprinterTuning *tuning = sprinter->tuning;
    sprinter->events = 0;
    sprinter->body.last_centre = sprinter->body.centre;
    ride(sprinter, world, seconds);
    square_up(sprinter);
    sprinter->rolling = input.roll && sprinter->speed > LEAST_ROLLING_SPEED;
    accelerate(sprinter, steer(sprinter, &input, seconds), seconds);
    sprinter->stick_lock = dn_max(sprinter->stick_lock - seconds, 0);
    jump(sprinter, input.jump, seconds);

    /* Half before the move and half after, so that a jump is as high at any step rate. */
    DnFixed fall = sprinter->on_ground ? 0 : dn_fixed_mul(tuning->gravity, seconds) >> 1;
    sprinter->velocity.y -= fall;
    limit_speed(sprinter);
    dn_sprinter_travel(sprinter, world, seconds);
    if (!sprinter->on_ground)
        sprinter->velocity.y -= fall;
    if (sprinter->events || !sprinter->on_ground)
        limit_speed(sprinter);

    if (sprinter->on_ground && sprinter->up.y < DN_LEAST_FOOTING &&
        sprinter->speed < tuning->cling_speed) {
        dn_sprinter_leave_ground(sprinter);
        sprinter->stick_lock = SLIP_SECONDS;
    }
    DnVec3 unleaned = dn_vec3_sub(sprinter->up, sprinter->lean);
    dn_add_scaled(&sprinter->lean, &unleaned, dn_easing(LEANING_RATE, seconds));
}

void dn_sprinter_launch(DnSprinter *sprinter, DnVec3 velocity, DnFixed lock)
{
    if (sprinter->on_ground && dn_dot(&velocity, &sprinter->up) > LEAST_LAUNCH)
        dn_sprinter_leave_ground(sprinter);
    sprinter->velocity = velocity;
    sprinter->stick_lock = lock;
    sprinter->lift = sprinter->ledge_grace = 0;
    limit_speed(sprinter);
    /* Along the ground it must face the way that it goes, or grip would stop it. */
    if (sprinter->on_ground && sprinter->speed > 0) {
        DnVec3 left = dn_vec3_cross(sprinter->up, sprinter->forward);
        turn(sprinter, dn_atan2(dn_dot(&velocity, &left), dn_dot(&velocity, &sprinter->forward)));
    }
}

void dn_sprinter_pose(const DnSprinter *sprinter, DnFixed blend, DnMatrix *out)
{
    DnVec3 right = dn_vec3_cross(sprinter->forward, sprinter->lean), up = sprinter->lean;
    if (dn_dot(&right, &right) < DN_FIXED_ONE / 64) {
        up = sprinter->up;
        right = dn_vec3_cross(sprinter->forward, up);
    }
    up = dn_vec3_normalize(up);
    right = dn_vec3_normalize(right);
    DnVec3 feet = dn_vec3_lerp(sprinter->body.last_centre, sprinter->body.centre, blend);
    dn_add_scaled(&feet, &up, -sprinter->body.radius);
    dn_matrix_set_column(out, 0, right);
    dn_matrix_set_column(out, 1, up);
    dn_matrix_set_column(out, 2, dn_vec3_cross(right, up));
    dn_matrix_set_column(out, 3, feet);
}

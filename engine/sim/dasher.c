/* The dasher's controls, and the forces on it. */
#include "sim/dasher.h"

#include "sim/maths.h"

#define DEAD_ZONE DN_FIX(0.2)
#define LEAST_ROLL DN_FIX(40)     /* Pixels a second. */
#define LEAST_SKID DN_FIX(180)    /* Pixels a second. */
#define RESTING_SLOPE DN_FIX(0.6) /* The sine of the steepest slope that it stands still on. */
#define SLIP_SECONDS DN_FIX(0.45)
#define LEAST_LIFT DN_FIX(30)   /* Pixels a second, away from the ground, that leave it. */
#define TURNING_RATE DN_FIX(30) /* Of the drawn angle, times its error a second; */
#define RIGHTING_RATE DN_FIX(6) /* and in the air. */

const DnDasherTuning dn_dasher_tuning = {
    .top_speed = DN_FIX(400),
    .speed_limit = DN_FIX(960),
    .acceleration = DN_FIX(340),
    .braking = DN_FIX(1600),
    .friction = DN_FIX(380),
    .rolling_friction = DN_FIX(70),
    .air_control = DN_FIX(480),
    .gravity = DN_FIX(860),
    .slope_pull = DN_FIX(400),
    .rolling_pull = DN_FIX(1000),
    .jump_speed = DN_FIX(410),
    .hop_speed = DN_FIX(200),
    .cling_speed = DN_FIX(130),
    .jump_grace = DN_FIX(0.08),
};

DnDasher dn_dasher_make(DnVec2 feet, DnFixed radius)
{
    radius = dn_clamp(radius, DN_FIX(4), DN_FIX(32));
    DnVec2 centre = { feet.x, feet.y - radius };
    return (DnDasher){ &dn_dasher_tuning, centre, centre, radius, .up = DN_DASHER_UPRIGHT };
}

void dn_dasher_launch(DnDasher *dasher, DnVec2 velocity, DnFixed lock)
{
    bool was_on_ground = dasher->on_ground;
    dasher->velocity = velocity;
    dasher->on_ground = false;
    dn_dasher_limit(dasher);
    dasher->on_ground = was_on_ground;
    dasher->speed = dn_vec2_dot(dasher->velocity, dn_dasher_way(dasher));
    if (dn_vec2_dot(dasher->velocity, dasher->up) > LEAST_LIFT)
        dn_dasher_leave_ground(dasher);
    dasher->stick_lock = lock;
    dasher->ledge_grace = 0;
    dasher->rising = false;
    dn_dasher_limit(dasher);
}

/* Speeds up towards the top speed, but takes nothing from a speed above it. */
static DnFixed pushed(DnFixed speed, DnFixed push, DnFixed top, DnFixed gain)
{
    DnFixed goal = dn_fixed_mul(top, dn_abs(push));
    return push > 0 ? dn_max(speed, dn_min(speed + gain, goal))
                    : dn_min(speed, dn_max(speed - gain, -goal));
}

static void pull_downhill(DnDasher *dasher, DnFixed push, DnFixed seconds)
{
    DnFixed slope = dn_dasher_way(dasher).y;
    if (dasher->speed == 0 && push == 0 && dn_abs(slope) < RESTING_SLOPE)
        return;
    bool downhill = (slope > 0) == (dasher->speed > 0);
    const DnDasherTuning *tuning = dasher->tuning;
    DnFixed pull = dasher->rolling && downhill ? tuning->rolling_pull : tuning->slope_pull;
    dasher->speed += dn_fixed_mul(dn_fixed_mul(pull, seconds), slope);
}

static void run(DnDasher *dasher, DnFixed push, DnFixed seconds)
{
    const DnDasherTuning *tuning = dasher->tuning;
    DnFixed slowing = 0;
    if (push != 0 && dasher->speed != 0 && (push > 0) != (dasher->speed > 0)) {
        slowing = dasher->rolling ? tuning->braking / 4 : tuning->braking;
        if (!dasher->rolling && dn_abs(dasher->speed) > LEAST_SKID)
            dasher->events |= DN_DASHER_BRAKED;
    } else if (dasher->rolling) {
        slowing = tuning->rolling_friction;
    } else if (push == 0 && dasher->stick_lock == 0) {
        slowing = dn_fixed_mul(tuning->friction, dn_abs(dasher->up.y));
    }
    DnFixed before = dasher->speed;
    dasher->speed = dn_approach(before, 0, dn_fixed_mul(slowing, seconds));
    /* Having stopped, it sets off in the same step, or a slope would take it back each time. */
    if (push != 0 && !dasher->rolling && (slowing == 0 || dasher->speed == 0)) {
        dasher->speed = pushed(dasher->speed, push, tuning->top_speed,
                               dn_fixed_mul(tuning->acceleration, seconds));
        dasher->facing_left = push < 0;
    }
}

static void roll(DnDasher *dasher, bool wanted)
{
    bool fast = dn_abs(dasher->speed) >= LEAST_ROLL;
    if (wanted && fast && !dasher->rolling)
        dasher->events |= DN_DASHER_ROLLED;
    dasher->rolling = fast && (wanted || dasher->rolling);
    if (dasher->rolling)
        dasher->facing_left = dasher->speed < 0;
}

static void slip(DnDasher *dasher)
{
    if (-dasher->up.y >= DN_LEAST_FOOTING || dn_abs(dasher->speed) >= dasher->tuning->cling_speed)
        return;
    if (dasher->stick_lock == 0)
        dasher->stick_lock = SLIP_SECONDS;
    if (-dasher->up.y < DN_DASHER_LEAST_RISE) {
        dn_dasher_leave_ground(dasher);
        dasher->ledge_grace = 0;
    }
}

static void fly(DnDasher *dasher, DnFixed push, bool jump_held, DnFixed seconds)
{
    const DnDasherTuning *tuning = dasher->tuning;
    DnVec2 *velocity = &dasher->velocity;
    if (push != 0) {
        velocity->x = pushed(velocity->x, push, tuning->top_speed,
                             dn_fixed_mul(tuning->air_control, seconds));
        dasher->facing_left = push < 0;
    }
    if (dasher->rising && !jump_held)
        velocity->y = dn_max(velocity->y, -tuning->hop_speed);
    velocity->y += dn_fixed_mul(tuning->gravity, seconds);
    dasher->rising &= velocity->y < 0;
}

static void jump(DnDasher *dasher)
{
    if (!dasher->on_ground)
        dasher->velocity.y = dn_min(dasher->velocity.y, 0);
    dasher->velocity =
        dn_vec2_add(dasher->velocity, dn_vec2_scale(dasher->up, dasher->tuning->jump_speed));
    dn_dasher_leave_ground(dasher);
    dasher->rolling = dasher->rising = true;
    dasher->ledge_grace = dasher->press_grace = dasher->stick_lock = 0;
    dasher->events |= DN_DASHER_JUMPED;
}

static void ease_angle(DnDasher *dasher, DnFixed seconds)
{
    DnAngle goal = dn_atan2(dasher->up.x, -dasher->up.y);
    DnFixed share = dn_easing(dasher->on_ground ? TURNING_RATE : RIGHTING_RATE, seconds);
    DnAngle eased = dn_angle_lerp(dasher->angle, goal, share);
    dasher->angle = eased == dasher->angle ? goal : eased;
}

void dn_dasher_step(DnDasher *dasher, const DnTerrain *terrain, DnDasherInput input,
                    DnFixed seconds)
{
    dasher->previous = dasher->position;
    dasher->events = 0;
    bool pressed = input.jump && !dasher->jump_held;
    dasher->jump_held = input.jump;
    dasher->press_grace =
        pressed ? dasher->tuning->jump_grace : dn_max(dasher->press_grace - seconds, 0);
    dasher->ledge_grace =
        dasher->on_ground ? dasher->tuning->jump_grace : dn_max(dasher->ledge_grace - seconds, 0);
    dasher->stick_lock = dn_max(dasher->stick_lock - seconds, 0);
    DnFixed push = dasher->stick_lock > 0 || dn_abs(input.x) < DEAD_ZONE ? 0 : input.x;

    if ((pressed || dasher->press_grace > 0) && (dasher->on_ground || dasher->ledge_grace > 0)) {
        jump(dasher);
    } else if (dasher->on_ground) {
        roll(dasher, input.roll);
        pull_downhill(dasher, push, seconds);
        run(dasher, push, seconds);
        dn_dasher_limit(dasher);
        slip(dasher);
    } else {
        fly(dasher, push, input.jump, seconds);
    }
    dn_dasher_limit(dasher);
    dn_dasher_move(dasher, terrain, seconds);
    if (dasher->events & DN_DASHER_LANDED && dasher->on_ground)
        dasher->rolling = input.roll;
    ease_angle(dasher, seconds);
}

#include "game.h"
#include "space.h"

#define BOOST_DRAIN (DN_FIXED_ONE / STEPS(3.5))
#define LEAST_CHARGE DN_FIX(0.08) /* To begin a boost. */
#define FIRST_CHARGE DN_FIX(0.3)
#define GEM_CHARGE DN_FIX(0.025)
#define GUIDE_AHEAD DN_FIX(3.5)
#define GUIDE_WIDTH DN_FIX(4.5)
#define CAMERA_AHEAD DN_FIX(14)
#define CAMERA_WIDTH DN_FIX(9)
#define SWERVING_SPEED DN_FIX(11)
#define TANGENT_OF_30 DN_FIX(0.577)
#define SKID_SPEED DN_FIX(7)

enum { GEMS_A_LIFE = 100 };

#define TUNING(top, push, hold, drag)                                                              \
    {                                                                                              \
        .top_speed = (top), .speed_limit = DN_FIX(40), .acceleration = DN_FIX(push),               \
        .braking = DN_FIX(2.2 * (drag)), .friction = DN_FIX(drag), .grip = DN_FIX(hold),           \
        .rolling_friction = DN_FIX(3), .air_control = DN_FIX(18), .gravity = GRAVITY,              \
        .jump_speed = DN_FIX(11), .hop_speed = DN_FIX(5), .cling_speed = DN_FIX(5),                \
        .slow_turning = DN_FIX(2.5), .fast_turning = DN_FIX(0.6), .jump_grace = DN_FIX(0.12),      \
    }

static const DnSprinterTuning running = TUNING(HERO_TOP_SPEED, 15, 100, 26);
static const DnSprinterTuning boosting = TUNING(HERO_BOOST_SPEED, 50, 140, 26);
static const DnSprinterTuning skating = TUNING(HERO_TOP_SPEED, 8, 14, 4);

void hero_appear(Hero *hero, Game *game)
{
    DnVec3 right = facing((DnAngle)(hero->home.yaw - DN_QUARTER_TURN));
    DnVec3 feet = raised(moved(hero->home.feet, right, hero->aside), DN_FIX(0.1));
    hero->sprinter = dn_sprinter_make(feet, hero->home.yaw, HERO_RADIUS);
    /* Half a screen shows less above and below, so its camera is lower and further off. */
    const DnFollowDesc camera = { .distance = game->hero_count == 1 ? DN_FIX(4.2) : DN_FIX(4.8),
                                  .height = game->hero_count == 1 ? DN_FIX(1.8) : DN_FIX(1.6) };
    hero->follow =
        dn_follow_make(&camera, &game->actors->world, dn_follow_sprinter(&hero->sprinter));
    hero->state = HERO_PLAYING;
    hero->flight = FLIGHT_FALL;
    hero->charge = dn_max(hero->charge, FIRST_CHARGE);
    hero->mark = line_find(&game->line, feet);
    game->actors->players[hero->player] = &hero->sprinter.body;
}

void hero_launch(Hero *hero, DnVec3 velocity, DnFixed lock, Flight flight)
{
    DnSprinter *sprinter = &hero->sprinter;
    dn_sprinter_launch(sprinter, velocity, lock);
    if (!sprinter->on_ground && (velocity.x | velocity.z)) {
        sprinter->heading = yaw_of(velocity);
        sprinter->forward = facing(sprinter->heading);
    }
    hero->flight = flight;
    if (hero->state == HERO_REELING)
        hero->state = HERO_PLAYING;
}

void hero_ignore_jump(Hero *hero)
{
    hero->ignores_jump = !hero->jump_held;
}

void hero_add_charge(Hero *hero, DnFixed charge)
{
    hero->charge = dn_min(hero->charge + charge, DN_FIXED_ONE);
}

void hero_add_gems(Hero *hero, Game *game, int count)
{
    if (game->mode != MODE_RACE && hero->found % GEMS_A_LIFE + count >= GEMS_A_LIFE)
        game_add_life(game, hero);
    hero->gems += count;
    hero->found += count;
    hero_add_charge(hero, count * GEM_CHARGE);
}

bool hero_is_ball(const Hero *hero)
{
    return hero->state == HERO_PLAYING &&
           (hero->is_boosting || hero->sprinter.rolling || hero->flight == FLIGHT_JUMP ||
            hero->flight == FLIGHT_DASH);
}

/* The way to the line, `ahead` metres on. False if the hero is over `width` from it. */
static bool way_along_line(const Hero *hero, const Line *line, DnFixed ahead, DnFixed width,
                           DnVec3 *way)
{
    DnVec3 centre = hero->sprinter.body.centre;
    if (!is_within(line->path.points[hero->mark].position, centre, width))
        return false;
    DnFixed progress = line_progress(line, hero->mark, centre);
    *way = dn_vec3_sub(line_place(line, hero->mark, progress + ahead), centre);
    return true;
}

/* Nobody can steer upside down: in a loop, any push but a pull leads along the line. */
static void guide(const Hero *hero, const Line *line, DnSprinterInput *input)
{
    const DnSprinter *sprinter = &hero->sprinter;
    DnVec3 way;
    if (!line->is_guided[hero->mark] || !sprinter->on_ground || input->y < -DN_FIXED_HALF ||
        !(input->x | input->y) || sprinter->speed < running.cling_speed ||
        !way_along_line(hero, line, GUIDE_AHEAD, GUIDE_WIDTH, &way))
        return;
    DnFixed ahead = dn_vec3_dot(way, sprinter->forward);
    if (ahead <= 0)
        return;
    DnFixed left = dn_vec3_dot(way, dn_vec3_cross(sprinter->up, sprinter->forward));
    input->yaw = (DnAngle)(sprinter->heading + dn_atan2(left, ahead));
    input->x = 0;
    input->y = DN_FIXED_ONE;
}

static void boost(Hero *hero, Game *game, DnSprinterInput *input)
{
    bool was_boosting = hero->is_boosting;
    hero->is_boosting = input->roll && hero->charge > (was_boosting ? 0 : LEAST_CHARGE) &&
                        (was_boosting || hero->sprinter.on_ground);
    if (!hero->is_boosting)
        return;
    if (!was_boosting)
        game_cue(game, CUE_BOOST, hero, hero->sprinter.body.centre);
    if (hero->sprinter.on_ground && !hero->invincible)
        hero->charge = dn_max(hero->charge - BOOST_DRAIN, 0);
    input->roll = false;
    if (!(input->x | input->y))
        *input = (DnSprinterInput){ 0, DN_FIXED_ONE, hero->sprinter.heading, input->jump, false };
}

static DnSprinterInput read_pad(Hero *hero, Game *game, const DnPad *pad)
{
    hero->ignores_jump &= (pad->held & JUMP_BUTTONS) != 0;
    bool jump = (pad->held & JUMP_BUTTONS) && !hero->ignores_jump,
         pressed = jump && !hero->jump_held;
    hero->jump_held = jump;
    if (hero->state != HERO_PLAYING || game->step <= COUNTDOWN_STEPS) {
        hero->is_boosting = false;
        hero->target = (DnActorId){ 0 };
        return (DnSprinterInput){ 0 };
    }
    DnSprinterInput input = { pad->x, pad->y, hero->follow.yaw, jump, pad->held & DN_BUTTON_B };
    /* At speed a d-pad's 45 degrees is a swerve, so it becomes 30. */
    if (pad->kind == DN_PAD_DIGITAL && pad->y > 0 && hero->sprinter.speed > SWERVING_SPEED)
        input.x = dn_fixed_mul(input.x, TANGENT_OF_30);
    if (!hero->sprinter.on_ground) {
        DnAngle wish = pad->x | pad->y ? (DnAngle)(input.yaw + dn_atan2(-pad->x, pad->y))
                                       : hero->sprinter.heading;
        dash_step(hero, game, wish, pressed);
    }
    boost(hero, game, &input);
    guide(hero, &game->line, &input);
    return input;
}

static void meet_events(Hero *hero, Game *game, bool was_braking)
{
    const DnSprinter *sprinter = &hero->sprinter;
    DnVec3 centre = sprinter->body.centre;
    if (sprinter->events & DN_SPRINTER_JUMPED) {
        hero->flight = FLIGHT_JUMP;
        game_cue(game, CUE_JUMP, hero, centre);
    }
    if (sprinter->on_ground) {
        if ((sprinter->events & DN_SPRINTER_LANDED) && hero->flight != FLIGHT_FALL)
            game_cue(game, CUE_LAND, hero, centre);
        hero->flight = FLIGHT_FALL;
        hero->can_dash = true;
        hero->target = (DnActorId){ 0 };
    }
    if ((sprinter->events & DN_SPRINTER_BRAKED) && !was_braking && sprinter->speed > SKID_SPEED)
        game_cue(game, CUE_SKID, hero, centre);
    if (hero->state == HERO_REELING && (sprinter->on_ground || --hero->timer == 0))
        hero->state = HERO_PLAYING;
    if (hero->state == HERO_FINISHED)
        return;
    if (centre.y - HERO_RADIUS < game->kill_height || (sprinter->events & DN_SPRINTER_CRUSHED))
        hero_die(hero, game);
    else if (sprinter->on_ground && sprinter->surface == GROUND_HOT)
        hero_hurt(hero, game, centre);
}

/* The camera looks half way into the next bend, so that up on the pad leads along the road. */
static void move_camera(Hero *hero, const Game *game, const DnPad *pad)
{
    DnFollowTarget target = dn_follow_sprinter(&hero->sprinter);
    DnVec3 way;
    if (!game->line.is_guided[hero->mark] &&
        way_along_line(hero, &game->line, CAMERA_AHEAD, CAMERA_WIDTH, &way)) {
        int32_t bend = dn_angle_delta(target.heading, yaw_of(way));
        if (dn_abs(bend) < DN_DEGREES(70))
            target.heading += bend / 2;
    }
    dn_follow_step(&hero->follow, &game->actors->world, target,
                   pad->right_trigger - pad->left_trigger, STEP_SECONDS);
}

void hero_step(Hero *hero, Game *game, const DnPad *pad)
{
    if (game->step > COUNTDOWN_STEPS && hero->state != HERO_FINISHED)
        hero->time = dn_min(hero->time + 1, LONGEST_TIME);
    if (hero->state == HERO_DYING || hero->state == HERO_OUT) {
        hero_step_dying(hero, game);
        return;
    }
    hero->invincible -= hero->invincible > 0;
    hero->blinking -= hero->blinking > 0;

    DnSprinter *sprinter = &hero->sprinter;
    /* Past the goal there may be no more ground. */
    if (hero->state == HERO_FINISHED && sprinter->on_ground)
        sprinter->velocity = dn_vec3_scale(sprinter->velocity, DN_FIX(0.92));
    DnSprinterInput input = read_pad(hero, game, pad);
    bool is_on_ice = sprinter->on_ground && sprinter->surface == GROUND_ICE;
    bool was_braking = sprinter->events & DN_SPRINTER_BRAKED;
    sprinter->tuning = hero->is_boosting ? &boosting : is_on_ice ? &skating : &running;
    dn_sprinter_step(sprinter, &game->actors->world, input, STEP_SECONDS);
    hero->mark = line_follow(&game->line, hero->mark, sprinter->body.centre, game->step);
    meet_events(hero, game, was_braking);
    move_camera(hero, game, pad);
}

#include "host/rush/autopilot.h"

#define STICK_SLACK DN_DEGREES(1.5) /* It keeps recordings small. */
#define FULL_STICK 127
#define ARRIVED DN_FIX(0.7)

enum { JUMP_STEPS = 26 };

typedef struct Hints {
    bool jump, wait, spring;
    DnFixed speed;
} Hints;

static const Thing *thing_near(const Game *game, DnVec3 point, DnFixed reach,
                               const DnBehaviour *const *kinds)
{
    DnActorId found[16];
    for (int i = dn_actors_near(game->actors, point, reach, found, 16); i-- > 0;) {
        const DnActor *actor = dn_actor_find(game->actors, found[i]);
        for (const DnBehaviour *const *kind = kinds; *kind; kind++)
            if (actor->behaviour == *kind && !thing_of(actor)->is_gone)
                return thing_of(actor);
    }
    return NULL;
}

static DnVec3 point_of(const Game *game, int index)
{
    return game->line.path.points[dn_clamp(index, 0, game->line.path.count - 1)].position;
}

static Hints hints_at(const Game *game, int index)
{
    int entity = game->line.path.points[dn_clamp(index, 0, game->line.path.count - 1)].entity;
    return (Hints){ dn_level_entity_number(game->level, entity, "jump", 0, 0),
                    dn_level_entity_number(game->level, entity, "wait", 0, 0),
                    thing_near(game, point_of(game, index), DN_FIX(0.5),
                               (const DnBehaviour *[]){ &spring, NULL }),
                    dn_level_entity_number(game->level, entity, "speed", 0, DN_FIX(99)) };
}

static bool has_ground(const Game *game, DnVec3 point, DnFixed depth)
{
    DnHit hit;
    return dn_world_ray(&game->actors->world, raised(point, DN_FIX(1)), raised(point, -depth),
                        &hit) &&
           hit.surface != GROUND_HOT;
}

static DnFixed level_gap(DnVec3 a, DnVec3 b)
{
    return dn_vec3_length(levelled(dn_vec3_sub(a, b)));
}

static bool has_reached(const Pilot *pilot, const Game *game, const Hero *hero, Hints hints)
{
    DnVec3 point = point_of(game, pilot->next), centre = hero->sprinter.body.centre;
    DnVec3 way = dn_vec3_sub(point, point_of(game, pilot->next - 1));
    DnVec3 to_go = dn_vec3_sub(point, centre);
    if (hints.spring)
        return hero->flight == FLIGHT_SPRING && is_within(point, centre, DN_FIX(2.5));
    if (hints.wait)
        return hero->sprinter.on_ground && is_within(point, centre, ARRIVED);
    if (!game->line.is_guided[pilot->next] && level_gap(way, (DnVec3){ 0 }) > DN_FIXED_ONE)
        way.y = 0;
    if (hints.jump && !hero->sprinter.on_ground)
        return dn_vec3_dot(to_go, dn_vec3_normalize(way)) < DN_FIX(-2);
    return is_within(point, centre, DN_FIX(14)) &&
           dn_vec3_dot(to_go, dn_vec3_normalize(way)) <
               DN_FIX(0.3) + (hints.jump ? pilot->whim.jump_lead : 0);
}

static void pass_points(Pilot *pilot, const Game *game, const Hero *hero)
{
    if (pilot->is_waiting) {
        if (!has_ground(game, point_of(game, pilot->next), DN_FIX(0.4)) &&
            !is_within(point_of(game, pilot->next), hero->sprinter.body.centre, ARRIVED))
            return;
        pilot->is_waiting = false;
        pilot->jumping = hints_at(game, pilot->next - 1).jump ? JUMP_STEPS : 0;
    }
    Hints hints = hints_at(game, pilot->next);
    if (pilot->next == game->line.path.count - 1 || !has_reached(pilot, game, hero, hints))
        return;
    pilot->next++;
    pilot->is_waiting = hints.wait;
    if (hints.jump && !hints.wait && hero->sprinter.on_ground)
        pilot->jumping = JUMP_STEPS;
}

/* Whether `place` is worth leaving the line for: ahead, near it, and on ground as level. */
static bool is_on_the_way(const Pilot *pilot, const Game *game, const Hero *hero, DnVec3 place)
{
    DnVec3 way = dn_vec3_sub(place, hero->sprinter.body.centre);
    DnFixed ahead = dn_vec3_dot(way, hero->sprinter.forward), gap = dn_vec3_length(way);
    DnFixed progress = line_progress(&game->line, pilot->next - 1, place);
    return ahead > DN_FIX(2.5) && gap < DN_FIX(13) && ahead > gap - gap / 10 &&
           level_gap(line_place(&game->line, pilot->next, progress), place) < DN_FIX(3.2) &&
           has_ground(game, place, DN_FIXED_ONE);
}

static void seek_gems(const Pilot *pilot, const Game *game, const Hero *hero, DnVec3 *aim)
{
    for (int i = pilot->next - 1; i < dn_min(pilot->next + 3, game->line.path.count); i++) {
        Hints hints = hints_at(game, i);
        if (hints.jump || hints.wait || hints.spring || game->line.is_guided[i])
            return;
    }
    DnVec3 centre = hero->sprinter.body.centre;
    int64_t least = INT64_MAX;
    Bunch *near[16];
    for (int i = gems_near(&game->gems, centre, DN_FIX(13), near, 16); i-- > 0;) {
        for (int j = 0; j < BUNCH_GEMS; j++) {
            const DnVec3 *place = &near[i]->places[j];
            if ((near[i]->left[gems_side(game, hero->player)] & 1 << j) &&
                square_gap(*place, centre) < least && is_on_the_way(pilot, game, hero, *place)) {
                least = square_gap(*place, centre);
                *aim = *place;
            }
        }
    }
}

/* Some way on along the line, but never past a point that must be met. */
static DnVec3 choose_aim(const Pilot *pilot, const Game *game, const Hero *hero)
{
    const Line *line = &game->line;
    DnFixed progress = line_progress(line, dn_max(pilot->next - 1, 0), hero->sprinter.body.centre);
    progress += DN_FIX(2) + hero->sprinter.speed / 5;
    if (!hero->sprinter.on_ground)
        progress = dn_max(progress, line->path.points[pilot->next].distance);
    for (int i = pilot->next; i < line->path.count && line->path.points[i].distance <= progress;
         i++) {
        Hints hints = hints_at(game, i);
        if (hints.wait || hints.spring)
            return point_of(game, i);
    }
    DnVec3 right = facing((DnAngle)(hero->sprinter.heading - DN_QUARTER_TURN));
    DnVec3 aim = moved(line_place(line, pilot->next, progress), right, pilot->whim.aside);
    if (hero->sprinter.on_ground && !pilot->whim.ignores_gems)
        seek_gems(pilot, game, hero, &aim);
    return aim;
}

/* The most from which it can still slow down for what is coming. */
static DnFixed choose_speed(const Pilot *pilot, const Game *game, const Hero *hero)
{
    DnFixed speed = hints_at(game, pilot->next - 1).speed;
    for (int i = pilot->next; i < pilot->next + 3; i++) {
        Hints hints = hints_at(game, i);
        DnFixed there = hints.wait ? 0 : hints.speed;
        DnFixed gap = dn_min(level_gap(point_of(game, i), hero->sprinter.body.centre), DN_FIX(99));
        speed = dn_min(speed, dn_fixed_sqrt(dn_fixed_mul(there, there) + 30 * gap));
    }
    return pilot->whim.top_speed ? dn_min(speed, pilot->whim.top_speed) : speed;
}

static bool must_jump(const Pilot *pilot, const Game *game, const Hero *hero)
{
    static const DnBehaviour *const dangers[] = { &crawler, &hopper, &drone, &spikes, &mine, NULL };
    const DnSprinter *sprinter = &hero->sprinter;
    if (game->line.is_guided[hero->mark] || pilot->is_waiting)
        return false;
    DnVec3 soon = moved(sprinter->body.centre, sprinter->forward,
                        sprinter->speed / 4 + DN_FIXED_ONE + pilot->whim.jump_lead);
    const Thing *danger = thing_near(game, soon, DN_FIX(0.8), dangers);
    if (danger && !hero->invincible && !(danger->is_target && hero->is_boosting))
        return true;
    DnVec3 next = moved(sprinter->body.centre, sprinter->forward, DN_FIX(0.6));
    return (sprinter->events & DN_SPRINTER_BUMPED) ? sprinter->speed < DN_FIX(3)
                                                   : !has_ground(game, next, DN_FIX(7));
}

typedef struct Wish {
    DnAngle yaw;
    DnFixed push;
    bool boost, dash;
} Wish;

static Wish wish_on_ground(Pilot *pilot, const Game *game, const Hero *hero, DnVec3 aim)
{
    const DnSprinter *sprinter = &hero->sprinter;
    DnVec3 way = dn_vec3_sub(aim, sprinter->body.centre);
    DnAngle off = dn_atan2(dn_vec3_dot(way, dn_vec3_cross(sprinter->up, sprinter->forward)),
                           dn_vec3_dot(way, sprinter->forward));
    if (game->line.is_guided[hero->mark] && sprinter->up.y < DN_FIX(0.9))
        return (Wish){ hero->follow.yaw, DN_FIXED_ONE, hero->is_boosting, false };
    if (pilot->whim.pause > 0 || pilot->is_waiting) {
        pilot->whim.pause -= pilot->whim.pause > 0;
        return (Wish){ 0 };
    }
    if ((pilot->whim.hop && --pilot->whim.hop == 0) ||
        (!pilot->jumping && must_jump(pilot, game, hero)))
        pilot->jumping = JUMP_STEPS;
    DnFixed speed = choose_speed(pilot, game, hero);
    if (sprinter->speed > speed + DN_FIX(4))
        return (Wish){ (DnAngle)(sprinter->heading + DN_HALF_TURN), DN_FIXED_ONE, false, false };
    bool boost = !pilot->whim.saves_charge && speed > HERO_BOOST_SPEED &&
                 (hero->is_boosting || hero->charge > pilot->thrift);
    return (Wish){ (DnAngle)(sprinter->heading + off), sprinter->speed < speed ? DN_FIXED_ONE : 0,
                   boost, false };
}

static Wish wish_in_air(const Pilot *pilot, const Game *game, const Hero *hero, DnVec3 aim)
{
    const DnSprinter *sprinter = &hero->sprinter;
    DnVec3 centre = sprinter->body.centre;
    DnFixed rise = sprinter->velocity.y, drop = centre.y - HERO_RADIUS - aim.y;
    DnFixed fall = dn_fixed_sqrt(dn_fixed_mul(rise, rise) + 2 * dn_fixed_mul(GRAVITY, drop));
    DnVec3 landing = moved(centre, sprinter->velocity, dn_fixed_div(rise + fall, GRAVITY));
    landing.y = aim.y;
    Hints hints = hints_at(game, pilot->next);
    bool is_safe = has_ground(game, landing, DN_FIX(5)) && !hints.spring && !hints.wait;
    bool overshoots = level_gap(landing, centre) > level_gap(aim, centre);
    Wish wish = { yaw_of(dn_vec3_sub(aim, centre)), DN_FIXED_ONE, hero->is_boosting, false };
    const DnActor *target = dn_actor_find(game->actors, hero->target);
    if (target)
        wish.dash = rise < DN_FIX(4) && (!is_safe || !pilot->whim.spares_targets) &&
                    (target->behaviour != &spring || hints.spring);
    else if (!is_safe && overshoots && !pilot->whim.spares_targets)
        wish.yaw = (DnAngle)(sprinter->heading + DN_HALF_TURN);
    else
        wish.dash = !is_safe && !overshoots && hero->can_dash && rise < DN_FIX(-6);
    return wish;
}

static uint16_t dpad_towards(DnAngle stick)
{
    enum { U = DN_BUTTON_UP, D = DN_BUTTON_DOWN, L = DN_BUTTON_LEFT, R = DN_BUTTON_RIGHT };
    static const uint16_t ways[] = { U, U | L, L, D | L, D, D | R, R, U | R };
    return ways[(DnAngle)(stick + DN_DEGREES(22.5)) / DN_DEGREES(45)];
}

void pilot_decide(Pilot *pilot, const Game *game, const Hero *hero)
{
    Wish wish = { 0 };
    if (game->step >= COUNTDOWN_STEPS && hero->state != HERO_FINISHED) {
        pass_points(pilot, game, hero);
        DnVec3 aim = choose_aim(pilot, game, hero);
        wish = hero->sprinter.on_ground ? wish_on_ground(pilot, game, hero, aim)
                                        : wish_in_air(pilot, game, hero, aim);
    }
    bool jump = wish.dash ? !hero->jump_held : pilot->jumping > 0;
    pilot->jumping = wish.dash ? 0 : dn_max(pilot->jumping - 1, 0);
    uint16_t buttons = (jump ? DN_BUTTON_A : 0) | (wish.boost ? DN_BUTTON_B : 0);

    DnAngle stick = (DnAngle)(wish.yaw - hero->follow.yaw);
    /* With eight ways only, it leans further than it means to, and back again. */
    if (pilot->uses_dpad && dn_abs(dn_angle_delta(0, stick)) < DN_DEGREES(45))
        stick = (DnAngle)dn_clamp(3 * dn_angle_delta(0, stick), -DN_DEGREES(45), DN_DEGREES(45));
    if (dn_abs(dn_angle_delta(pilot->stick, stick)) > STICK_SLACK && game->step % 3 == 0)
        pilot->stick = stick;
    pilot->sample = (DnPadSample){ .kind = pilot->uses_dpad ? DN_PAD_DIGITAL : DN_PAD_3D };
    if (wish.push && pilot->uses_dpad) {
        buttons |= dpad_towards(pilot->stick);
    } else if (wish.push) {
        DnFixed x = -dn_sin(pilot->stick), y = -dn_cos(pilot->stick);
        DnFixed longer = dn_max(dn_abs(x), dn_abs(y));
        /* The dead zone is taken off each axis, so it is put on here. */
        const int dead = 12;
        int across = dn_mul_div(x, FULL_STICK - dead, longer);
        int down = dn_mul_div(y, FULL_STICK - dead, longer);
        pilot->sample.x = (int8_t)(across + dn_clamp(across * dead, -dead, dead));
        pilot->sample.y = (int8_t)(down + dn_clamp(down * dead, -dead, dead));
    }
    pilot->sample.buttons[0] = (uint8_t)(buttons >> 8);
    pilot->sample.buttons[1] = (uint8_t)buttons;
}

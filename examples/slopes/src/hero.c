/* Tock: dn/dasher.h moves it, and this adds boosts, knocks and animation. */
#include "play.h"

/* Pixels a second. */
#define BOOST_SPEED DN_FIX(640)
#define DASH_SPEED DN_FIX(390)
#define WALK_SPEED DN_FIX(12)
#define BOUNCE_SPEED DN_FIX(280)
#define KNOCK DN_VEC2(130, -230)
/* A wheel's clips play at their own pace at this speed. */
#define CLIP_SPEED DN_FIX(260)
#define GOAL_DRAG DN_FIX(0.9) /* What each step leaves of its speed. */
#define REELING_SECONDS DN_FIX(0.5)
/* Less of a slope than this, and it stands upright. */
#define LEAST_TURN DN_DEGREES(7)

enum { REELING_STEPS = 30, SHIELDED_STEPS = 120, BOOSTING_STEPS = 36, SKIDDING_STEPS = 18 };
enum { ENEMY_POINTS = 100, LONGEST_CHAIN = 4, DUST_STEPS = 4 };

void hero_start(Hero *hero, DnVec2 feet)
{
    *hero = (Hero){ dn_dasher_make(feet, DN_DASHER_RADIUS),
                    dn_sequencer_make(sprite_of(ASSET_TOCK), TOCK_CLIP_IDLE), .energy = MAX_ENERGY,
                    .boost = 2 * BOOST_COST };
}

void hero_boost(Play *play, bool leftwards, DnFixed speed)
{
    DnDasher *dasher = &play->hero.dasher;
    if (leftwards == (dasher->speed < 0) && dasher->on_ground)
        speed = dn_max(speed, dn_abs(dasher->speed));
    DnVec2 along = { -dasher->up.y, dasher->up.x };
    dn_dasher_launch(dasher, dn_vec2_scale(along, leftwards ? -speed : speed), DN_FIX(0.1));
    dasher->facing_left = leftwards;
    play->hero.boosting = BOOSTING_STEPS;
    play_cue(play, CUE_BOOST);
}

void hero_hurt(Play *play, DnVec2 from)
{
    Hero *hero = &play->hero;
    if (hero->shielded)
        return;
    DnVec2 knock = KNOCK;
    knock.x = from.x > hero->dasher.position.x ? -knock.x : knock.x;
    dn_dasher_launch(&hero->dasher, knock, REELING_SECONDS);
    hero->dasher.rolling = false;
    hero->reeling = REELING_STEPS;
    hero->shielded = SHIELDED_STEPS;
    hero->boosting = 0;
    play_cue(play, CUE_HURT);
    if (--hero->energy > 0)
        return;
    play_add_loose(play, &puff_kind, PUFF_CLIP_BURST, hero->dasher.position);
    play_end(play, LOST);
}

void hero_fight(Play *play, Thing *enemy)
{
    Hero *hero = &play->hero;
    DnDasher *dasher = &hero->dasher;
    DnRect body = dn_sequencer_box(&enemy->sequencer, 0, enemy->position, enemy->flip);
    bool from_above =
        !dasher->on_ground && dasher->velocity.y > 0 && dasher->previous.y < body.min.y;
    if (hero->reeling || !(from_above || dasher->rolling || hero->boosting)) {
        hero_hurt(play, enemy->position);
        return;
    }
    if (from_above)
        dn_dasher_launch(
            dasher,
            (DnVec2){ dasher->velocity.x, -dn_max(BOUNCE_SPEED, dasher->velocity.y / 4 * 3) }, 0);
    play->tally.score += ENEMY_POINTS << hero->chain;
    hero->chain = dn_min(hero->chain + 1, LONGEST_CHAIN);
    play_add_loose(play, &puff_kind, PUFF_CLIP_BURST, dn_rect_centre(body));
    play_cue(play, CUE_POP);
    enemy->kind = NULL;
}

/* Stops within sight of the bell, however it came. */
static void pull_up(Hero *hero)
{
    DnDasher *dasher = &hero->dasher;
    dasher->speed = dn_fixed_mul(dasher->speed, GOAL_DRAG);
    dasher->velocity.x = dn_fixed_mul(dasher->velocity.x, GOAL_DRAG);
    dasher->rolling &= !dasher->on_ground;
    hero->skidding = SKIDDING_STEPS;
}

static DnDasherInput steer(Play *play, const DnPad *pad)
{
    Hero *hero = &play->hero;
    if (play->outcome == WON)
        pull_up(hero);
    if (play->outcome != PLAYING || hero->reeling)
        return (DnDasherInput){ 0 };
    if (pad->pressed & DN_BUTTON_B && hero->boost >= BOOST_COST && !hero->boosting) {
        hero->boost -= BOOST_COST;
        hero_boost(play, pad->x ? pad->x < 0 : hero->dasher.facing_left, BOOST_SPEED);
    }
    DnDasherInput input = dn_dasher_input(pad);
    input.jump = pad->held & (DN_BUTTON_A | DN_BUTTON_C);
    return input;
}

static void follow_events(Play *play)
{
    Hero *hero = &play->hero;
    uint32_t events = hero->dasher.events;
    if (events & DN_DASHER_JUMPED)
        play_cue(play, CUE_JUMP);
    else if (events & DN_DASHER_ROLLED)
        play_cue(play, CUE_ROLL);
    if (events & DN_DASHER_BRAKED && !hero->skidding) {
        hero->skidding = SKIDDING_STEPS;
        play_cue(play, CUE_SKID);
    }
    if (hero->dasher.on_ground) {
        hero->sprung = false;
        hero->chain = 0;
    }
    if (events & DN_DASHER_SPRUNG) {
        hero->sprung = true;
        spring_throw(play, hero->dasher.spring);
    }
    if (events & DN_DASHER_FELL && play->outcome == PLAYING) {
        play_cue(play, CUE_HURT);
        play_end(play, LOST);
    }
}

static int choose_clip(const Play *play)
{
    const Hero *hero = &play->hero;
    const DnDasher *dasher = &hero->dasher;
    DnFixed speed = dn_abs(dasher->speed);
    if (hero->reeling || play->outcome == LOST)
        return TOCK_CLIP_HURT;
    if (dasher->rolling)
        return TOCK_CLIP_ROLL;
    if (!dasher->on_ground && hero->sprung && dasher->velocity.y < 0)
        return TOCK_CLIP_RISE;
    if (!dasher->on_ground)
        return dasher->velocity.y > DN_FIX(150) ? TOCK_CLIP_FALL : TOCK_CLIP_DASH;
    if (speed < WALK_SPEED)
        return play->outcome == WON ? TOCK_CLIP_CHEER : TOCK_CLIP_IDLE;
    if (hero->skidding)
        return TOCK_CLIP_SKID;
    return speed >= DASH_SPEED ? TOCK_CLIP_DASH : TOCK_CLIP_RUN;
}

static void animate(Play *play)
{
    Hero *hero = &play->hero;
    const DnDasher *dasher = &hero->dasher;
    int clip = choose_clip(play);
    dn_sequencer_keep(&hero->sequencer, clip);
    bool wheeling = dasher->on_ground && (clip == TOCK_CLIP_RUN || clip == TOCK_CLIP_ROLL);
    hero->sequencer.speed =
        wheeling ? DN_FIXED_HALF + dn_fixed_div(dn_abs(dasher->speed), CLIP_SPEED) : DN_FIX(1.25);
    dn_sequencer_advance(&hero->sequencer, STEP_SECONDS);
    if (dasher->on_ground && (clip == TOCK_CLIP_SKID || hero->boosting) &&
        play->steps % DUST_STEPS == 0)
        play_add_loose(play, &puff_kind, PUFF_CLIP_DUST,
                       dn_vec2_sub(dasher->position, dn_vec2_scale(dasher->up, DN_FIX(11))));
    hero->trail[play->steps % TRAIL_STEPS] = hero_pose(hero, DN_FIXED_ONE);
}

void hero_step(Play *play, const DnPad *pad)
{
    Hero *hero = &play->hero;
    hero->reeling -= hero->reeling > 0;
    hero->shielded -= hero->shielded > 0;
    hero->boosting -= hero->boosting > 0;
    hero->skidding -= hero->skidding > 0;
    dn_dasher_step(&hero->dasher, play->terrain, steer(play, pad), STEP_SECONDS);
    follow_events(play);
    animate(play);
}

Pose hero_pose(const Hero *hero, DnFixed blend)
{
    const DnDasher *dasher = &hero->dasher;
    int clip = hero->sequencer.clip;
    /* A skid and a wheel face the way that they go, not the way that the pad points. */
    bool by_motion = dasher->on_ground && (clip == TOCK_CLIP_SKID || clip == TOCK_CLIP_ROLL);
    bool left = by_motion ? dasher->speed < 0 : dasher->facing_left && clip != TOCK_CLIP_CHEER;
    bool upright = dn_abs((int16_t)dasher->angle) < LEAST_TURN || clip == TOCK_CLIP_IDLE;
    return (Pose){ dn_dasher_centre(dasher, blend), upright ? 0 : dasher->angle,
                   hero->sequencer.frame, left ? DN_FLIP_X : DN_FLIP_NONE };
}

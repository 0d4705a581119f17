#include <dn/fighter.h>

#include "sim/maths.h"
#include "sim/side/ground.h"

#define CATCH_SLACK DN_FIX(8)     /* Hands this far short of a bar still catch it. */
#define SLIP_SECONDS DN_FIX(0.25) /* After a drop, hands catch nothing for so long. */

static DnFixed speed_to_rise(DnFixed height, DnFixed gravity)
{
    return dn_sqrt_wide(2 * (uint64_t)dn_mul_wide(gravity, height));
}

DnFighter dn_fighter_make(const DnFighterDesc *desc, const DnGround2 *ground, DnVec2 feet)
{
    DnFighter fighter = { .facing = 1 };
    if (desc)
        fighter.tuning = *desc;
    DnFighterDesc *tuning = &fighter.tuning;
    fighter.mover = dn_mover_make(&tuning->body, ground, feet);
    tuning->body = fighter.mover.shape;
    tuning->crouch_height = dn_or_default(tuning->crouch_height, tuning->body.height / 8 * 5);
    tuning->reach = dn_or_default(tuning->reach, tuning->body.height / 4 * 5);
    tuning->walk_speed = dn_or_default(tuning->walk_speed, DN_FIX(130));
    tuning->crawl_speed = dn_or_default(tuning->crawl_speed, DN_FIX(50));
    tuning->hang_speed = dn_or_default(tuning->hang_speed, DN_FIX(60));
    tuning->grip = dn_or_default(tuning->grip, DN_FIX(1400));
    tuning->air_control = dn_or_default(tuning->air_control, DN_FIX(700));
    tuning->jump_height = dn_or_default(tuning->jump_height, DN_FIX(80));
    tuning->hop_height = dn_or_default(tuning->hop_height, tuning->jump_height / 3);
    tuning->grace = dn_or_default(tuning->grace, DN_FIX(0.1));
    fighter.jump_speed = speed_to_rise(tuning->jump_height, tuning->body.gravity);
    fighter.hop_speed = speed_to_rise(tuning->hop_height, tuning->body.gravity);
    fighter.stance = fighter.mover.floor ? DN_STANCE_STAND : DN_STANCE_FALL;
    /* It may begin in a crawlway. */
    fighter.mover.shape.height = tuning->crouch_height;
    dn_mover_resize(&fighter.mover, ground, tuning->body.height);
    return fighter;
}

bool dn_fighter_is_low(const DnFighter *fighter)
{
    return fighter->mover.shape.height < fighter->tuning.body.height;
}

bool dn_fighter_blocks(const DnFighter *fighter, DnFixed x)
{
    return fighter->stance == DN_STANCE_BLOCK &&
           (x >= fighter->mover.position.x) == (fighter->facing > 0);
}

void dn_fighter_knock(DnFighter *fighter, DnVec2 velocity, DnFixed seconds)
{
    fighter->mover.velocity = velocity;
    fighter->stance = DN_STANCE_REEL;
    fighter->reel_left = fighter->slip_left = seconds;
    fighter->grace_left = fighter->wish_left = 0;
    fighter->may_cut_jump = false;
}

static void jump(DnFighter *fighter)
{
    fighter->mover.velocity.y = -fighter->jump_speed;
    fighter->mover.floor = NULL;
    fighter->grace_left = fighter->wish_left = 0;
    fighter->may_cut_jump = true;
    fighter->stance = DN_STANCE_JUMP;
    fighter->events |= DN_FIGHTER_JUMPED;
}

static void drop(DnFighter *fighter, DnFixed slip)
{
    fighter->grace_left = fighter->wish_left = 0;
    fighter->slip_left = slip;
    fighter->stance = DN_STANCE_FALL;
    fighter->events |= DN_FIGHTER_DROPPED;
}

/* Moves the hands by `run` and onto a bar from `above` them to `below`, if the body has room. */
static bool take_hold(DnFighter *fighter, const DnGround2 *ground, DnFixed run, DnFixed above,
                      DnFixed below)
{
    DnMover *mover = &fighter->mover;
    DnVec2 hands = { mover->position.x + run, mover->position.y - fighter->tuning.reach };
    DnGroundHit bar;
    if (!dn_ground_below(ground, (DnVec2){ hands.x, hands.y - above }, above + below, DN_GROUND_BAR,
                         &bar))
        return false;
    DnRect box = dn_mover_box(mover);
    if (run && dn_ground_sweep_x(ground, &box, run).piece)
        return false;
    box = dn_rect_move(box, (DnVec2){ run, 0 });
    DnFixed fall = bar.point.y - hands.y;
    if (fall && dn_ground_sweep_y(ground, &box, fall).piece)
        return false;
    mover->feet = mover->position = (DnVec2){ hands.x, mover->position.y + fall };
    mover->velocity = (DnVec2){ 0 };
    return true;
}

static void hang(DnFighter *fighter, const DnGround2 *ground, DnFighterInput input, DnFixed seconds)
{
    DnFixed run = dn_fixed_mul(dn_fixed_mul(input.x, fighter->tuning.hang_speed), seconds);
    DnFixed rise = 2 * dn_abs(run);
    fighter->mover.last_feet = fighter->mover.feet;
    bool moves = run && !input.busy && take_hold(fighter, ground, run, rise, rise);
    fighter->stance = moves ? DN_STANCE_SWING : DN_STANCE_HANG;
    if (fighter->wish_left <= 0 || input.busy)
        return;
    if (input.down) {
        drop(fighter, SLIP_SECONDS);
    } else {
        jump(fighter);
        fighter->mover.velocity.x = dn_fixed_mul(input.x, fighter->tuning.walk_speed);
    }
}

static void choose_height(DnFighter *fighter, const DnGround2 *ground, DnFighterInput input)
{
    const DnFighterDesc *tuning = &fighter->tuning;
    bool crouches = input.down && fighter->mover.floor;
    if (!input.busy)
        dn_mover_resize(&fighter->mover, ground,
                        crouches ? tuning->crouch_height : tuning->body.height);
}

static void consider_jump(DnFighter *fighter, const DnGround2 *ground, DnFighterInput input)
{
    DnMover *mover = &fighter->mover;
    if (fighter->wish_left > 0 && !input.busy && !input.block) {
        if (input.down && dn_mover_drop(mover, ground))
            drop(fighter, 0);
        else if ((mover->floor || fighter->grace_left > 0) &&
                 dn_mover_resize(mover, ground, fighter->tuning.body.height))
            jump(fighter);
    }
    if (fighter->may_cut_jump && !input.jump) {
        mover->velocity.y = dn_max(mover->velocity.y, -fighter->hop_speed);
        fighter->may_cut_jump = false;
    }
}

static void steer(DnFighter *fighter, DnFighterInput input, DnFixed seconds)
{
    const DnFighterDesc *tuning = &fighter->tuning;
    DnMover *mover = &fighter->mover;
    bool crawls = mover->floor && dn_fighter_is_low(fighter);
    DnFixed wanted = dn_fixed_mul(input.x, crawls ? tuning->crawl_speed : tuning->walk_speed);
    if (mover->floor && (input.busy || input.block))
        wanted = 0;
    DnFixed change = dn_fixed_mul(mover->floor ? tuning->grip : tuning->air_control, seconds);
    mover->velocity.x = dn_approach(mover->velocity.x, wanted, change);
}

static DnStance stance_after_move(const DnFighter *fighter, DnFighterInput input)
{
    const DnMover *mover = &fighter->mover;
    bool moves = input.x && mover->velocity.x && !input.busy && !input.block;
    if (fighter->reel_left > 0)
        return DN_STANCE_REEL;
    if (!mover->floor)
        return mover->velocity.y < 0 ? DN_STANCE_JUMP : DN_STANCE_FALL;
    if (dn_fighter_is_low(fighter))
        return moves ? DN_STANCE_CRAWL : DN_STANCE_CROUCH;
    if (input.block && !input.busy)
        return DN_STANCE_BLOCK;
    return moves ? DN_STANCE_WALK : DN_STANCE_STAND;
}

static void move(DnFighter *fighter, const DnGround2 *ground, DnFighterInput input, DnFixed seconds)
{
    DnMover *mover = &fighter->mover;
    choose_height(fighter, ground, input);
    consider_jump(fighter, ground, input);
    if (fighter->reel_left <= 0 || mover->floor)
        steer(fighter, input, seconds);
    DnFixed start = mover->position.y;
    bool stood = mover->floor != NULL;
    dn_mover_step(mover, ground, seconds);
    if (stood && mover->velocity.y == 0)
        fighter->grace_left = fighter->tuning.grace + seconds;
    fighter->events |= mover->landed ? DN_FIGHTER_LANDED : 0;
    fighter->stance = stance_after_move(fighter, input);
    if (fighter->stance == DN_STANCE_FALL && fighter->slip_left <= 0 &&
        !dn_fighter_is_low(fighter) &&
        take_hold(fighter, ground, 0, dn_max(mover->position.y - start, 0) + CATCH_SLACK, 0)) {
        fighter->stance = DN_STANCE_HANG;
        fighter->grace_left = 0;
        fighter->events |= DN_FIGHTER_CAUGHT;
    }
}

static void count_down(DnFixed *left, DnFixed seconds)
{
    *left = dn_max(*left - seconds, 0);
}

void dn_fighter_step(DnFighter *fighter, const DnGround2 *ground, DnFighterInput input,
                     DnFixed seconds)
{
    fighter->events = 0;
    count_down(&fighter->grace_left, seconds);
    count_down(&fighter->wish_left, seconds);
    count_down(&fighter->reel_left, seconds);
    count_down(&fighter->slip_left, seconds);
    if (input.jump && !fighter->jump_was_held)
        fighter->wish_left = fighter->tuning.grace;
    fighter->jump_was_held = input.jump;
    if (fighter->reel_left > 0)
        input = (DnFighterInput){ .busy = true };
    if (input.x && !input.busy)
        fighter->facing = input.x > 0 ? 1 : -1;

    if (fighter->stance == DN_STANCE_HANG || fighter->stance == DN_STANCE_SWING)
        hang(fighter, ground, input, seconds);
    else
        move(fighter, ground, input, seconds);
}

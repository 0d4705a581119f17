#include <dn/mover.h>

#include "sim/maths.h"
#include "sim/side/ground.h"

/* The most that a floor rises or falls over `run`, with a margin. */
static DnFixed steepest_rise(DnFixed run)
{
    return dn_abs(run) + (dn_abs(run) >> 2);
}

/* What falls off the world stops a little beyond it, so that its place never wraps round. */
static DnFixed within_world(DnFixed from, DnFixed distance)
{
    const DnFixed limit = DN_FIX(DN_GROUND_EXTENT + 1000);
    return dn_clamp(from + distance, -limit, limit) - from;
}

static DnStop move_x(DnMover *mover, const DnGround2 *ground, DnFixed distance)
{
    DnRect box = dn_mover_box(mover);
    DnStop stop = dn_ground_sweep_x(ground, &box, within_world(mover->position.x, distance));
    mover->position.x += stop.distance;
    return stop;
}

static DnStop move_y(DnMover *mover, const DnGround2 *ground, DnFixed distance)
{
    DnRect box = dn_mover_box(mover);
    DnStop stop = dn_ground_sweep_y(ground, &box, within_world(mover->position.y, distance));
    mover->position.y += stop.distance;
    return stop;
}

/* The box rests on a corner, so on a slope the floor under its middle is lower. */
static DnFixed depth_of_feet(const DnMover *mover, const DnGround2 *ground)
{
    DnGroundHit hit;
    bool found = mover->floor &&
                 dn_ground_below(ground, mover->position, steepest_rise(mover->shape.half_width),
                                 DN_GROUND_FLOORS, &hit);
    return found ? hit.point.y - mover->position.y : 0;
}

void dn_mover_place(DnMover *mover, const DnGround2 *ground, DnVec2 feet)
{
    /* From so far up, only the floor is in the way of a box without height. */
    DnFixed reach = mover->shape.height >> 1, half_width = mover->shape.half_width;
    DnRect sole = { { feet.x - half_width, feet.y - reach },
                    { feet.x + half_width, feet.y - reach } };
    DnStop stop = dn_ground_sweep_y(ground, &sole, 2 * reach);
    mover->position = (DnVec2){ feet.x, stop.piece ? sole.max.y + stop.distance : feet.y };
    mover->floor = stop.piece && !stop.slips ? stop.piece->path : NULL;
    mover->velocity = (DnVec2){ 0 };
    mover->feet = (DnVec2){ feet.x, mover->position.y + depth_of_feet(mover, ground) };
    mover->last_feet = mover->feet;
    mover->edition = ground->edition;
}

DnMover dn_mover_make(const DnMoverDesc *desc, const DnGround2 *ground, DnVec2 feet)
{
    DnMoverDesc asked = desc ? *desc : (DnMoverDesc){ 0 };
    DnMover mover = { .shape = { dn_or_default(asked.half_width, DN_FIX(8)),
                                 dn_or_default(asked.height, DN_FIX(64)),
                                 dn_or_default(asked.step_height, DN_FIX(8)),
                                 dn_or_default(asked.gravity, DN_FIX(1500)),
                                 dn_or_default(asked.fall_speed, DN_FIX(540)) } };
    dn_mover_place(&mover, ground, feet);
    return mover;
}

/* Up, across and down again; with no floor within reach, it is left level with where it began. */
static DnStop stride(DnMover *mover, const DnGround2 *ground, DnFixed run, DnFixed lift)
{
    DnFixed start = mover->position.y;
    DnFixed lifted = lift ? -move_y(mover, ground, -lift).distance : 0;
    mover->hit_wall = run && move_x(mover, ground, run).piece;
    DnFixed drop = dn_max(mover->shape.step_height, steepest_rise(run)) + 2 * DN_GROUND_SKIN;
    DnStop stop = move_y(mover, ground, lifted + drop);
    if (!stop.piece || (stop.slips && mover->position.y > start))
        mover->position.y = start;
    return stop;
}

static void walk(DnMover *mover, const DnGround2 *ground, DnFixed run)
{
    DnVec2 start = mover->position;
    DnFixed lift = run ? dn_max(mover->shape.step_height, steepest_rise(run)) + DN_GROUND_SKIN : 0;
    DnStop stop = stride(mover, ground, run, lift);
    /* It may have climbed what is too steep, or met with its head what it can pass under. */
    if (lift && (mover->hit_wall || (stop.slips && mover->position.y < start.y))) {
        DnMover low = *mover;
        low.position = start;
        DnStop low_stop = stride(&low, ground, run, 0);
        if (stop.slips || dn_abs(low.position.x - start.x) > dn_abs(mover->position.x - start.x)) {
            *mover = low;
            stop = low_stop;
        }
    }
    mover->floor = stop.piece && !stop.slips ? stop.piece->path : NULL;
}

/* Down a steep face. Wedged, it counts as standing, so that it can jump out. */
static DnStop slide(DnMover *mover, const DnGround2 *ground, const DnPiece *face, DnFixed fall)
{
    DnVec2 along = dn_vec2_sub(face->right, face->left);
    DnFixed aside = dn_mul_div(fall, along.x, along.y);
    aside += along.y > 0 ? DN_GROUND_SKIN : -DN_GROUND_SKIN;
    bool is_wedged = move_x(mover, ground, aside).piece != NULL;
    DnStop stop = move_y(mover, ground, fall);
    stop.slips = stop.slips && !is_wedged;
    return stop;
}

/* Falling across a ledge that rises ahead, its feet must not slip under that. */
static void drift(DnMover *mover, const DnGround2 *ground, DnFixed run)
{
    DnVec2 start = mover->position;
    if (mover->velocity.y >= 0) {
        DnFixed lifted = -move_y(mover, ground, -steepest_rise(run)).distance;
        bool is_clear = !move_x(mover, ground, run).piece;
        DnStop stop = move_y(mover, ground, lifted);
        if (is_clear && !stop.slips && (!stop.piece || stop.piece->top != stop.piece->bottom))
            return;
        mover->position = start;
    }
    mover->hit_wall = move_x(mover, ground, run).piece != NULL;
}

static void fly(DnMover *mover, const DnGround2 *ground, DnFixed run, DnFixed seconds)
{
    if (run)
        drift(mover, ground, run);
    DnFixed before = mover->velocity.y;
    mover->velocity.y =
        dn_min(before + dn_fixed_mul(mover->shape.gravity, seconds), mover->shape.fall_speed);
    /* By the mean speed, a jump is as high at any length of step. */
    DnFixed fall = dn_fixed_mul((before >> 1) + (mover->velocity.y >> 1), seconds);
    DnStop stop = move_y(mover, ground, fall);
    if (stop.slips)
        stop = slide(mover, ground, stop.piece, fall - stop.distance);
    if (!stop.piece || stop.slips)
        return;
    mover->velocity.y = 0;
    mover->hit_ceiling = fall < 0;
    mover->landed = fall > 0;
    mover->floor = fall > 0 ? stop.piece->path : NULL;
}

void dn_mover_step(DnMover *mover, const DnGround2 *ground, DnFixed seconds)
{
    const DnFixed settling_speed = DN_FIX(240);
    if (mover->floor && mover->edition != dn_ground_refresh(ground))
        dn_mover_place(mover, ground, mover->feet);
    mover->edition = ground->edition;
    DnFixed run = dn_fixed_mul(mover->velocity.x, seconds);
    DnFixed depth = mover->feet.y - mover->position.y;
    mover->last_feet = mover->feet;
    mover->landed = mover->hit_wall = mover->hit_ceiling = false;
    if (mover->floor && mover->velocity.y >= 0) {
        mover->velocity.y = 0;
        if (!run && depth == depth_of_feet(mover, ground))
            return;
        if (run)
            walk(mover, ground, run);
    } else {
        mover->floor = NULL;
        fly(mover, ground, run, seconds);
    }
    if (mover->hit_wall)
        mover->velocity.x = 0;
    depth = dn_approach(depth, depth_of_feet(mover, ground), dn_fixed_mul(settling_speed, seconds));
    mover->feet = (DnVec2){ mover->position.x, mover->position.y + depth };
}

bool dn_mover_resize(DnMover *mover, const DnGround2 *ground, DnFixed height)
{
    DnRect box = dn_mover_box(mover);
    DnFixed growth = height - mover->shape.height;
    if (growth > 0 && dn_ground_sweep_y(ground, &box, -growth).piece)
        return false;
    mover->shape.height = height;
    return true;
}

bool dn_mover_drop(DnMover *mover, const DnGround2 *ground)
{
    if (!mover->floor || mover->floor->uses & DN_GROUND_SOLID)
        return false;
    /* Only what is solid stops a box whose bottom is already below it. */
    const DnFixed depth = DN_FIX(1);
    DnRect box = dn_mover_box(mover);
    box.max.y += depth;
    DnStop stop = dn_ground_sweep_y(ground, &box, DN_GROUND_SKIN);
    if (stop.piece && stop.piece->uses & DN_GROUND_SOLID)
        return false;
    mover->position.y += depth;
    mover->floor = NULL;
    return true;
}

bool dn_mover_has_footing(const DnMover *mover, const DnGround2 *ground, DnFixed ahead)
{
    DnFixed reach = mover->shape.step_height + steepest_rise(ahead);
    DnGroundHit hit;
    return dn_ground_below(ground, (DnVec2){ mover->feet.x + ahead, mover->feet.y - reach },
                           2 * reach, DN_GROUND_FLOORS, &hit);
}

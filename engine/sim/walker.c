/* The body is a sphere held above the ground by a ray, so that steps and slopes never catch it. */
#include "sim/maths.h"

#include <dn/walker.h>
#include <stddef.h>

#define FASTEST_FALL DN_FIX(50)

DnWalker dn_walker_make(const DnWalkerDesc *desc)
{
    return (DnWalker){ .position = desc->position,
                       .shape = { .height = dn_or_default(desc->height, DN_FIX(1.8)),
                                  .radius = dn_or_default(desc->radius, DN_FIX(0.35)),
                                  .step_height = dn_or_default(desc->step_height, DN_FIX(0.45)),
                                  .jump_height = dn_or_default(desc->jump_height, DN_FIX(1.2)),
                                  .gravity = dn_or_default(desc->gravity, DN_FIX(20)) } };
}

static DnVec3 raised(DnVec3 point, DnFixed height)
{
    return (DnVec3){ point.x, point.y + height, point.z };
}

/* Moves the body, unless that would put the head in something. */
static DnSlide move_body(const DnWalker *walker, const DnWorld *world, DnVec3 body, DnVec3 move)
{
    const DnWalkerDesc *shape = &walker->shape;
    DnFixed neck = shape->height - shape->step_height - 2 * shape->radius;
    if (neck > 0) {
        DnVec3 head = raised(body, neck);
        DnSlide above = dn_world_slide(world, head, shape->radius, move);
        move = dn_vec3_sub(above.centre, head);
        DnSlide below = dn_world_slide(world, body, shape->radius, move);
        return below.touched || !above.touched ? below
                                               : (DnSlide){ below.centre, true, above.normal };
    }
    return dn_world_slide(world, body, shape->radius, move);
}

void dn_walker_step(DnWalker *walker, const DnWorld *world, DnVec3 velocity, bool jump,
                    DnFixed seconds)
{
    const DnWalkerDesc *shape = &walker->shape;
    if (walker->on_ground && jump) {
        walker->rise = dn_fixed_sqrt(2 * dn_fixed_mul(shape->gravity, shape->jump_height));
        walker->on_ground = false;
    }
    DnFixed fall = walker->on_ground ? 0 : dn_fixed_mul(shape->gravity, seconds);
    velocity.y = walker->rise - fall / 2;
    walker->rise = dn_max(walker->rise - fall, -FASTEST_FALL);

    DnFixed legs = shape->step_height + shape->radius;
    DnPush push =
        dn_world_push(world, raised(walker->position, legs), shape->radius, walker->riding);
    walker->crushed = push.crushed;
    DnSlide slide = move_body(walker, world, push.centre, dn_vec3_scale(velocity, seconds));
    DnVec3 body = slide.centre;
    if (slide.touched && slide.normal.y < -DN_LEAST_FOOTING)
        walker->rise = dn_min(walker->rise, 0);

    /* On the ground it reaches further down, so as to follow stairs rather than fall down them. */
    DnHit foot;
    DnFixed reach = legs + (walker->on_ground ? shape->step_height : 0);
    walker->on_ground = walker->rise <= 0 &&
                        dn_world_ray(world, body, raised(body, -reach), &foot) &&
                        foot.normal.y >= DN_LEAST_FOOTING;
    walker->riding = walker->on_ground ? foot.solid : NULL;
    if (walker->on_ground)
        walker->surface = foot.surface;
    if (walker->on_ground && dn_abs(legs - foot.distance) > 1)
        body = move_body(walker, world, body, (DnVec3){ 0, legs - foot.distance, 0 }).centre;
    /* Held up over a gap that is narrower than the body. */
    walker->on_ground |= walker->rise <= 0 && slide.touched && slide.normal.y >= DN_LEAST_FOOTING;
    if (walker->on_ground)
        walker->rise = 0;
    walker->position = raised(body, -legs);
}

/* Crouches, then leaps at a hero, but keeps within `range` of its home. */
#include "thing.h"

#define HOPPER_SIGHT DN_FIX(16)
#define HOP_LENGTH DN_FIX(3)
#define HOP_HEIGHT DN_FIX(1.8)

enum { CROUCH_STEPS = STEPS(0.45), HOP_STEPS = STEPS(0.65) };

typedef struct Hopper {
    Thing thing;
    DnVec3 home, stride;
    DnFixed range;
    int beat; /* Steps into the crouch and the hop. */
} Hopper;

static DnResult hopper_start(DnActor *actor)
{
    Hopper *self = actor->state;
    thing_stand(actor, LOOK_HOPPER);
    self->home = actor->position;
    self->range = thing_number(actor, "range", DN_FIX(3));
    return DN_OK;
}

static DnVec3 no_longer_than(DnVec3 way, DnFixed most)
{
    return dn_vec3_length(way) > most ? dn_vec3_scale(dn_vec3_normalize(way), most) : way;
}

static void hopper_aim(DnActor *actor, const Hero *hero)
{
    Hopper *self = actor->state;
    DnVec3 way = levelled(dn_vec3_sub(hero->sprinter.body.centre, self->home));
    DnVec3 end = dn_vec3_add(self->home, no_longer_than(way, self->range));
    way = no_longer_than(levelled(dn_vec3_sub(end, actor->position)), HOP_LENGTH);
    self->stride = dn_vec3_scale(way, DN_FIXED_ONE / HOP_STEPS);
    self->thing.value = yaw_of(dn_vec3_sub(hero->sprinter.body.centre, actor->position));
}

static void hopper_step(DnActor *actor)
{
    Hopper *self = actor->state;
    if (!enemy_is_alive(actor, STEPS(20)))
        return;
    if (self->beat == 0) {
        const Hero *hero = thing_hero_near(actor, HOPPER_SIGHT);
        if (!hero)
            return;
        hopper_aim(actor, hero);
    }
    enemy_face(actor, self->thing.value);
    int flown = ++self->beat - CROUCH_STEPS;
    self->thing.squash = flown < 0 ? self->beat * (DN_FIX(0.35) / CROUCH_STEPS) : 0;
    if (flown <= 0)
        return;
    actor->position = dn_vec3_add(actor->position, self->stride);
    actor->position.y =
        self->home.y + flown * (HOP_STEPS - flown) * (4 * HOP_HEIGHT / (HOP_STEPS * HOP_STEPS));
    if (flown == HOP_STEPS)
        self->beat = 0;
}

const DnBehaviour hopper = { "hopper",
                             { DN_FIX(0.45), DN_FIX(0.45), DN_FIX(0.45) },
                             .state_size = sizeof(Hopper),
                             .start = hopper_start,
                             .step = hopper_step,
                             .touch = enemy_touch,
                             .draw = thing_draw };

/* Stands still, and lobs a spore to each side. */
#include "play.h"

#define SPOUT DN_VEC2(0, -30)
#define THROW DN_VEC2(60, -210) /* Pixels a second. */
#define GRAVITY DN_FIX(420)
#define LONGEST_FALL DN_FIX(32)

static void fall(Play *play, Thing *spore, uint32_t events)
{
    (void)play, (void)events;
    spore->velocity.y += dn_fixed_mul(GRAVITY, STEP_SECONDS);
    spore->position = dn_vec2_add(spore->position, dn_vec2_scale(spore->velocity, STEP_SECONDS));
    if (spore->position.y > spore->home.y + LONGEST_FALL)
        spore->kind = NULL;
}

static void sting(Play *play, Thing *spore)
{
    if (!play->hero.boosting)
        hero_hurt(play, spore->position);
    spore->kind = NULL;
}

static const Kind spore_kind = { "spore", ASSET_SPORE, .step = fall, .touch = sting };

static void step(Play *play, Thing *puffer, uint32_t events)
{
    if (!(events & 1U << PUFFER_EVENT_SPIT))
        return;
    for (int side = -1; side <= 1; side += 2)
        play_add_loose(play, &spore_kind, 0, dn_vec2_add(puffer->position, SPOUT))->velocity =
            (DnVec2){ side * THROW.x, THROW.y };
    play_cue(play, CUE_SPIT);
}

const Kind puffer_kind = { "puffer", ASSET_PUFFER, .step = step, .touch = hero_fight };

/* Particles. */
#include "show.h"

#include "assets.h"

#define TRAIL_SECONDS DN_FIX(0.06)

typedef enum Pool { POOL_NONE, POOL_SPARKLES, POOL_PUFFS, POOL_BLASTS, POOL_COUNT } Pool;

static DnParticles *pools[POOL_COUNT];
static DnFixed trail_times[MOST_HEROES];

static void make_pool(Pool pool, DnAssetId asset, DnParticlesDesc desc)
{
    Picture picture = picture_find(asset);
    desc.frames = picture.frames;
    desc.frame_count = (uint16_t)picture.count;
    DN_CHECK(dn_particles_make(&desc, &pools[pool]));
}

void effects_start(void)
{
    make_pool(POOL_SPARKLES, ASSET_SPARKLE,
              (DnParticlesDesc){ 16, .sizes = { DN_FIX(0.5), DN_FIX(0.35) } });
    make_pool(POOL_PUFFS, ASSET_PUFF,
              (DnParticlesDesc){ 8, DN_VEC3(0, 3, 0), .sizes = { DN_FIX(0.35), DN_FIX(0.7) } });
    make_pool(POOL_BLASTS, ASSET_BLAST,
              (DnParticlesDesc){ 2, .sizes = { DN_FIX(1.4), DN_FIX(2.2) } });
}

typedef struct Effect {
    uint8_t pool, count;
    DnFixed spread, lifetime, height;
    DnFixed
        carried; /* The share of the hero's velocity, without which it is left behind at once. */
} Effect;

static void emit(const Effect *effect, DnVec3 position, const Hero *hero)
{
    dn_particles_emit(pools[effect->pool],
                      &(DnBurst){ raised(position, effect->height),
                                  dn_vec3_scale(hero->sprinter.velocity, effect->carried),
                                  effect->spread, effect->lifetime, effect->count });
}

void effects_cue(const Cue *cue, const Game *game)
{
    static const Effect blast = { POOL_BLASTS, 1, 0, DN_FIX(0.4), 0, DN_FIX(0.4) };
    static const Effect shower = { POOL_SPARKLES, 8, DN_FIX(3), DN_FIX(0.6), 0, DN_FIX(0.9) };
    static const Effect glint = { POOL_SPARKLES, 1,           DN_FIX(2),
                                  DN_FIX(0.3),   DN_FIX(0.2), DN_FIX(0.85) };
    static const Effect dust = { POOL_PUFFS, 3, DN_FIX(2), DN_FIX(0.3), DN_FIX(-0.4), DN_FIX(0.7) };
    static const Effect *const effects[CUE_KINDS] = {
        [CUE_LAND] = &dust,   [CUE_DASH] = &dust,     [CUE_BOOST] = &dust,
        [CUE_GEM] = &glint,   [CUE_POP] = &blast,     [CUE_CRATE] = &blast,
        [CUE_FALL] = &dust,   [CUE_SWITCH] = &shower, [CUE_RELIC] = &shower,
        [CUE_GOAL] = &shower, [CUE_LIFE] = &shower,   [CUE_CHECKPOINT] = &shower,
    };
    if (effects[cue->kind])
        emit(effects[cue->kind], cue->position, &game->heroes[cue->player]);
}

void effects_trail(const Hero *hero, DnFixed seconds)
{
    static const Effect stars = { POOL_SPARKLES, 1, DN_FIX(2), DN_FIX(0.3), 0, DN_FIX(0.8) };
    static const Effect smoke = {
        POOL_PUFFS, 1, DN_FIX(1), DN_FIX(0.22), DN_FIX(-0.4), DN_FIX(0.75)
    };
    const DnSprinter *sprinter = &hero->sprinter;
    bool smokes =
        sprinter->on_ground && (hero->is_boosting || (sprinter->events & DN_SPRINTER_BRAKED));
    DnFixed *time = &trail_times[hero->player];
    if ((!smokes && !hero->invincible) || (*time += seconds) < TRAIL_SECONDS)
        return;
    *time = 0;
    emit(hero->invincible ? &stars : &smoke, sprinter->body.centre, hero);
}

void effects_advance(DnFixed seconds)
{
    for (int i = POOL_NONE + 1; i < POOL_COUNT; i++)
        dn_particles_advance(pools[i], seconds);
}

void effects_draw(DnView *view)
{
    for (int i = POOL_NONE + 1; i < POOL_COUNT; i++)
        dn_particles_draw(view, pools[i]);
}

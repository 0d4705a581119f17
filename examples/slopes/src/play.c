#include "play.h"

#include <dn/assert.h>
#include <dn/sprite.h>
#include <string.h>

/* Things whose homes are farther to the side than this sleep. */
#define WAKING_DISTANCE DN_FIX(400)
/* Those farther to the side than this cannot be touched. */
#define REACH DN_FIX(64)

static const Kind *const kinds[] = { &gem_kind,      &spring_kind, &snail_kind,   &bat_kind,
                                     &burr_kind,     &puffer_kind, &booster_kind, &battery_kind,
                                     &pinwheel_kind, &bell_kind };

const DnSprite *sprite_of(DnAssetId asset)
{
    const DnSprite *sprite;
    DN_CHECK(dn_sprite_find(asset, &sprite));
    return sprite;
}

static Thing make_thing(const Kind *kind, int clip, DnVec2 position)
{
    return (Thing){ kind, position, position,
                    .sequencer = dn_sequencer_make(sprite_of(kind->sprite), clip) };
}

static void add_object(Play *play, int index)
{
    DnEntity object = dn_terrain_entity(play->terrain, index);
    DnVec2 position = dn_vec3_xy(object.position);
    for (unsigned i = 0; i < DN_COUNT_OF(kinds); i++) {
        if (strcmp(kinds[i]->type, object.type) != 0)
            continue;
        DN_ASSERT(play->thing_count < MAX_THINGS, "the level has too many objects");
        Thing *thing = &play->things[play->thing_count++];
        for (; thing > play->things && thing[-1].home.x > position.x; thing--)
            *thing = thing[-1];
        *thing = make_thing(kinds[i], 0, position);
        thing->object = index;
        if (kinds[i]->start)
            kinds[i]->start(play, thing);
        return;
    }
}

static void wake_things(Play *play)
{
    DnFixed left = play->hero.dasher.position.x - WAKING_DISTANCE,
            right = left + 2 * WAKING_DISTANCE;
    const Thing *things = play->things;
    while (play->first_awake > 0 && things[play->first_awake - 1].home.x >= left)
        play->first_awake--;
    while (play->first_awake < play->thing_count && things[play->first_awake].home.x < left)
        play->first_awake++;
    play->end_awake = play->first_awake;
    while (play->end_awake < play->thing_count && things[play->end_awake].home.x < right)
        play->end_awake++;
}

void play_start(Play *play, const DnTerrain *terrain, Tally tally)
{
    memset(play, 0, offsetof(Play, things));
    play->terrain = terrain;
    play->tally = tally;
    hero_start(&play->hero, tally.has_checkpoint ? tally.checkpoint : dn_terrain_start(terrain));
    for (int i = 0; i < dn_terrain_entity_count(terrain); i++)
        add_object(play, i);
    wake_things(play);
}

Thing *play_add_loose(Play *play, const Kind *kind, int clip, DnVec2 position)
{
    Thing *thing = &play->loose[play->next_loose];
    play->next_loose = (play->next_loose + 1) % MAX_LOOSE;
    *thing = make_thing(kind, clip, position);
    return thing;
}

void play_end(Play *play, Outcome outcome)
{
    if (play->outcome == PLAYING)
        play->outcome = outcome;
}

static void step_thing(Play *play, Thing *thing, DnRect hero)
{
    if (!thing->kind)
        return;
    uint32_t events = dn_sequencer_advance(&thing->sequencer, STEP_SECONDS);
    if (thing->kind->step)
        thing->kind->step(play, thing, events);
    if (thing->kind && thing->kind->touch && play->outcome == PLAYING &&
        dn_abs(thing->position.x - hero.min.x) < REACH &&
        dn_rect_overlaps(hero,
                         dn_sequencer_box(&thing->sequencer, 0, thing->position, thing->flip)))
        thing->kind->touch(play, thing);
}

void play_step(Play *play, const DnPad *pad)
{
    play->cues = 0;
    play->steps++;
    play->tally.steps += play->outcome == PLAYING;
    play->steps_since_outcome += play->outcome != PLAYING;
    hero_step(play, pad);
    wake_things(play);

    const DnDasher *dasher = &play->hero.dasher;
    /* The box stays upright, so on walls and ceilings it is the wheel's. */
    DnRect hero =
        dasher->up.y < -DN_FIXED_HALF
            ? dn_sequencer_box(&play->hero.sequencer, TOCK_BOX_BODY, dasher->position, DN_FLIP_NONE)
            : dn_rect_grow((DnRect){ dasher->position, dasher->position }, dasher->radius);
    for (int i = play->first_awake; i < play->end_awake; i++)
        step_thing(play, &play->things[i], hero);
    for (int i = 0; i < MAX_LOOSE; i++)
        step_thing(play, &play->loose[i], hero);
}

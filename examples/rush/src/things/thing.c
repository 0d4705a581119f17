#include "thing.h"

Hero *thing_toucher(const DnActor *actor, int player)
{
    Hero *hero = &game_of(actor)->heroes[player];
    return hero->state == HERO_PLAYING || hero->state == HERO_REELING ? hero : NULL;
}

void thing_stand(DnActor *actor, Look look)
{
    thing_of(actor)->look = look;
    thing_of(actor)->pitch = dn_level_entity(actor->actors->desc.level, actor->entity).pitch;
    actor->position.y += actor->half_size.y;
}

DnFixed thing_number(const DnActor *actor, const char *property, DnFixed fallback)
{
    return dn_level_entity_number(actor->actors->desc.level, actor->entity, property, 0, fallback);
}

DnVec3 thing_vector(const DnActor *actor, const char *property, DnVec3 fallback)
{
    const DnLevel *level = actor->actors->desc.level;
    return (DnVec3){ dn_level_entity_number(level, actor->entity, property, 0, fallback.x),
                     dn_level_entity_number(level, actor->entity, property, 1, fallback.y),
                     dn_level_entity_number(level, actor->entity, property, 2, fallback.z) };
}

uint16_t thing_channel(const DnActor *actor)
{
    return (uint16_t)dn_clamp(dn_fixed_round(thing_number(actor, "channel", 0)), 0, CHANNELS - 1);
}

bool thing_is_passed(const DnActor *gate, const Hero *hero)
{
    DnVec3 way = dn_vec3_sub(hero->sprinter.body.centre, gate->position);
    return dn_vec3_dot(way, facing(gate->yaw)) >= 0;
}

const Hero *thing_hero_near(const DnActor *actor, DnFixed reach)
{
    const Game *game = game_of(actor);
    const Hero *nearest = NULL;
    for (const Hero *hero = game->heroes; hero < game->heroes + game->hero_count; hero++) {
        DnVec3 centre = hero->sprinter.body.centre;
        if (is_within(centre, actor->position, reach) &&
            (!nearest || square_gap(centre, actor->position) <
                             square_gap(nearest->sprinter.body.centre, actor->position)))
            nearest = hero;
    }
    return nearest;
}

void hazard_touch(DnActor *actor, int player, bool entered)
{
    (void)entered;
    if (!thing_of(actor)->is_gone)
        hero_hurt(&game_of(actor)->heroes[player], game_of(actor), actor->position);
}

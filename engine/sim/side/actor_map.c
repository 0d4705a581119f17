#include <dn/actor2.h>
#include <dn/map.h>

#include "sim/actor_pool.h"

#include <string.h>

static DnResult spawn_object(DnActors *actors, const DnBehaviour *behaviour, const DnEntity *object,
                             int index)
{
    DnVec3 half = dn_vec3_scale(dn_vec3_sub(object->max, object->min), DN_FIXED_HALF);
    DnActor model = { .half_size = behaviour->half_size, .behaviour = behaviour, .entity = index };
    if (!(model.half_size.x | model.half_size.y))
        model.half_size = half;
    dn_actor_set_feet(&model, (DnVec2){ object->min.x + half.x, object->max.y });
    return dn_actor_spawn_from(actors, &model, NULL);
}

DnResult dn_actors_populate2(DnActors *actors, const DnBehaviour *const *behaviours)
{
    const DnMap *map = actors->desc.map;
    DnResult result = DN_OK;
    for (int i = 0; map && result == DN_OK && i < dn_map_entity_count(map); i++) {
        DnEntity object = dn_map_entity(map, i);
        for (const DnBehaviour *const *at = behaviours; *at && result == DN_OK; at++)
            if ((*at)->type && strcmp((*at)->type, object.type) == 0)
                result = spawn_object(actors, *at, &object, i);
    }
    return result;
}

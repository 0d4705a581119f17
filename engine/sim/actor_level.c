#include "sim/actor_pool.h"

#include <string.h>

static DnResult spawn_entity(DnActors *actors, const DnBehaviour *behaviour, const DnEntity *entity,
                             int index)
{
    DnActor model = { entity->position, entity->yaw, behaviour->half_size, .behaviour = behaviour,
                      .entity = index };
    if (!(model.half_size.x | model.half_size.y | model.half_size.z)) {
        model.half_size = dn_vec3_scale(dn_vec3_sub(entity->max, entity->min), DN_FIXED_HALF);
        model.position = dn_vec3_add(entity->min, model.half_size);
        /* The bounds are along the world's axes already. */
        model.yaw = behaviour->is_solid ? 0 : model.yaw;
    }
    return dn_actor_spawn_from(actors, &model, NULL);
}

DnResult dn_actors_populate(DnActors *actors, const DnBehaviour *const *behaviours)
{
    const DnLevel *level = actors->desc.level;
    DnResult result = DN_OK;
    for (int i = 0; level && result == DN_OK && i < dn_level_entity_count(level); i++) {
        DnEntity entity = dn_level_entity(level, i);
        for (const DnBehaviour *const *at = behaviours; *at && result == DN_OK; at++)
            if ((*at)->type && strcmp((*at)->type, entity.type) == 0)
                result = spawn_entity(actors, *at, &entity, i);
    }
    return result;
}

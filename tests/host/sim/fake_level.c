/* What the simulation asks of the renderer, answered from a level's source. */
#include "host/sim/worlds.h"

#include "compile/level/pack.h"

const DnCollision *dn_level_collision(const DnLevel *level)
{
    return level->sim.level;
}

int dn_level_entity_count(const DnLevel *level)
{
    return (int)level->source->entities->len;
}

DnEntity dn_level_entity(const DnLevel *level, int index)
{
    const Entity *entity = &g_array_index(level->source->entities, Entity, index);
    DnLevelPose pose = pose_pack(entity->pose);
    return (DnEntity){ entity->type,
                       entity->name,
                       { pose.position[0], pose.position[1], pose.position[2] },
                       pose.yaw,
                       pose.pitch,
                       to_fixed(entity->bounds.min),
                       to_fixed(entity->bounds.max),
                       entity->is_trigger };
}

static const json_t *property_of(const DnLevel *level, int index, const char *name, int element)
{
    const Entity *entity = &g_array_index(level->source->entities, Entity, index);
    const json_t *value = json_object_get(entity->properties, name);
    return json_is_array(value) ? json_array_get(value, (size_t)element) : element ? NULL : value;
}

DnFixed dn_level_entity_number(const DnLevel *level, int index, const char *property, int element,
                               DnFixed fallback)
{
    const json_t *value = property_of(level, index, property, element);
    if (json_is_boolean(value))
        return json_is_true(value) ? DN_FIXED_ONE : 0;
    return json_is_number(value) ? (DnFixed)lround(json_number_value(value) * DN_FIXED_ONE)
                                 : fallback;
}

const char *dn_level_entity_text(const DnLevel *level, int index, const char *property, int element,
                                 const char *fallback)
{
    const json_t *value = property_of(level, index, property, element);
    return json_is_string(value) ? json_string_value(value) : fallback;
}

const DnCamera *dn_view_camera(const DnView *view)
{
    return &view->camera;
}

bool dn_view_sees(const DnView *view, DnVec3 centre, DnFixed radius)
{
    DnVec3 way = dn_vec3_sub(centre, view->camera.position);
    return way.z < radius && dn_vec3_length(way) < view->camera.far + radius;
}

int dn_camera_focal_length(const DnCamera *camera G_GNUC_UNUSED)
{
    return 229;
}

void dn_camera_look_at(DnCamera *camera G_GNUC_UNUSED, DnVec3 target G_GNUC_UNUSED)
{
}

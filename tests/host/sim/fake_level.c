/* What the simulation asks of the renderer, answered from a level's source. */
#include "host/sim/worlds.h"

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
    return (DnEntity){ entity->type,
                       entity->name,
                       to_fixed(entity->pose.position),
                       .min = to_fixed(entity->bounds.min),
                       .max = to_fixed(entity->bounds.max),
                       .is_trigger = entity->is_trigger };
}

/* OBJ files have no properties. */
DnFixed dn_level_entity_number(const DnLevel *level G_GNUC_UNUSED, int index G_GNUC_UNUSED,
                               const char *property G_GNUC_UNUSED, int element G_GNUC_UNUSED,
                               DnFixed fallback)
{
    return fallback;
}

const char *dn_level_entity_text(const DnLevel *level G_GNUC_UNUSED, int index G_GNUC_UNUSED,
                                 const char *property G_GNUC_UNUSED, int element G_GNUC_UNUSED,
                                 const char *fallback)
{
    return fallback;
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

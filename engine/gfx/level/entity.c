#include "gfx/level/level.h"
#include "gfx/property.h"

/* NULL if there is none. */
static const DnLevelEntity *stored(const DnLevel *level, int index)
{
    const DnLevelEntity *entities = dn_level_follow(level, level->header->entities);
    return index >= 0 && index < level->header->entity_count ? &entities[index] : NULL;
}

static DnVec3 vector(const int32_t parts[3])
{
    return (DnVec3){ parts[0], parts[1], parts[2] };
}

int dn_level_entity_count(const DnLevel *level)
{
    return level->header->entity_count;
}

DnEntity dn_level_entity(const DnLevel *level, int index)
{
    const DnLevelEntity *entity = stored(level, index);
    if (!entity)
        return DN_NO_ENTITY;
    return (DnEntity){ .type = dn_level_follow(level, entity->type),
                       .name = dn_level_follow(level, entity->name),
                       .position = vector(entity->pose.position),
                       .yaw = entity->pose.yaw,
                       .pitch = entity->pose.pitch,
                       .min = vector(entity->min),
                       .max = vector(entity->max),
                       .is_trigger = entity->is_trigger };
}

static DnProperties properties_of(const DnLevel *level, int index)
{
    const DnLevelEntity *entity = stored(level, index);
    return entity ? (DnProperties){ level->parts, entity->properties, entity->property_count }
                  : (DnProperties){ .count = 0 };
}

DnFixed dn_level_entity_number(const DnLevel *level, int index, const char *property, int element,
                               DnFixed fallback)
{
    return dn_property_number(properties_of(level, index), property, element, fallback);
}

const char *dn_level_entity_text(const DnLevel *level, int index, const char *property, int element,
                                 const char *fallback)
{
    return dn_property_text(properties_of(level, index), property, element, fallback);
}

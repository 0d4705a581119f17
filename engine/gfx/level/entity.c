#include "gfx/level/level.h"

#include <dn/assert.h>
#include <string.h>

static const DnLevelEntity *stored(const DnLevel *level, int index)
{
    DN_ASSERT(index >= 0 && index < level->header->entity_count);
    const DnLevelEntity *entities = dn_level_follow(level, level->header->entities);
    return &entities[index];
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
    return (DnEntity){ .type = dn_level_follow(level, entity->type),
                       .name = dn_level_follow(level, entity->name),
                       .position = vector(entity->pose.position),
                       .yaw = entity->pose.yaw,
                       .pitch = entity->pose.pitch,
                       .min = vector(entity->min),
                       .max = vector(entity->max),
                       .is_trigger = entity->is_trigger };
}

static const DnLevelProperty *find(const DnLevel *level, int index, const char *name, int element)
{
    const DnLevelEntity *entity = stored(level, index);
    const DnLevelProperty *properties = dn_level_follow(level, entity->properties);
    for (int i = 0; i < entity->property_count; i++)
        if (strcmp(dn_level_follow(level, properties[i].name), name) == 0 && element-- == 0)
            return &properties[i];
    return NULL;
}

DnFixed dn_level_entity_number(const DnLevel *level, int index, const char *property, int element,
                               DnFixed fallback)
{
    const DnLevelProperty *found = find(level, index, property, element);
    return found && !found->text ? found->number : fallback;
}

const char *dn_level_entity_text(const DnLevel *level, int index, const char *property, int element,
                                 const char *fallback)
{
    const DnLevelProperty *found = find(level, index, property, element);
    return found && found->text ? dn_level_follow(level, found->text) : fallback;
}

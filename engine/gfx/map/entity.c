#include "gfx/map/map.h"
#include "gfx/property.h"

#include <string.h>

/* NULL if there is none. */
static const DnMapEntity *stored(const DnMap *map, int index)
{
    const DnMapEntity *itself = dn_link_follow(map->parts, map->header->entities);
    bool exists = index >= DN_MAP_ITSELF && index < dn_map_entity_count(map);
    return exists ? &itself[index - DN_MAP_ITSELF] : NULL;
}

static DnVec3 on_plane(const int32_t parts[2])
{
    return (DnVec3){ parts[0], parts[1], 0 };
}

int dn_map_entity_count(const DnMap *map)
{
    return (int)map->header->entity_count;
}

DnEntity dn_map_entity(const DnMap *map, int index)
{
    const DnMapEntity *entity = stored(map, index);
    if (!entity)
        return DN_NO_ENTITY;
    return (DnEntity){ .type = dn_link_follow(map->parts, entity->type),
                       .name = dn_link_follow(map->parts, entity->name),
                       .position = on_plane(entity->position),
                       .yaw = entity->rotation,
                       .min = on_plane(entity->min),
                       .max = on_plane(entity->max),
                       .is_trigger = entity->shape >= DN_SHAPE_RECTANGLE &&
                                     entity->shape <= DN_SHAPE_POLYGON };
}

DnOutline dn_map_entity_outline(const DnMap *map, int index)
{
    const DnMapEntity *entity = stored(map, index);
    if (!entity)
        return (DnOutline){ .layer = "" };
    return (DnOutline){ .shape = entity->shape,
                        .points = dn_link_follow_any(map->parts, entity->points),
                        .point_count = (int)entity->point_count,
                        .layer = dn_link_follow(map->parts, entity->layer),
                        .flipped = entity->flipped };
}

static bool is_text(const DnMap *map, DnLink link, const char *text)
{
    return strcmp(dn_link_follow(map->parts, link), text) == 0;
}

int dn_map_find_entity(const DnMap *map, const char *word, int first)
{
    for (int i = dn_max(first, 0); i < dn_map_entity_count(map); i++) {
        const DnMapEntity *entity = stored(map, i);
        if (is_text(map, entity->type, word) || is_text(map, entity->name, word))
            return i;
    }
    return -1;
}

static DnProperties properties_of(const DnMap *map, int index)
{
    const DnMapEntity *entity = stored(map, index);
    return entity ? (DnProperties){ map->parts, entity->properties, entity->property_count }
                  : (DnProperties){ .count = 0 };
}

DnFixed dn_map_entity_number(const DnMap *map, int index, const char *property, int element,
                             DnFixed fallback)
{
    return dn_property_number(properties_of(map, index), property, element, fallback);
}

const char *dn_map_entity_text(const DnMap *map, int index, const char *property, int element,
                               const char *fallback)
{
    return dn_property_text(properties_of(map, index), property, element, fallback);
}

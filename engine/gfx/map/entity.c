#include "gfx/map/map.h"

#include <dn/assert.h>
#include <string.h>

static const DnMapEntity *stored(const DnMap *map, int index)
{
    /* A game may hold an index from before its map was edited. */
    if (dn_assets_edition() && index >= dn_map_entity_count(map))
        index = DN_MAP_ITSELF;
    DN_ASSERT(index >= DN_MAP_ITSELF && index < dn_map_entity_count(map),
              "the map has no entity %d", index);
    const DnMapEntity *itself = dn_map_follow(map->parts, map->header->entities);
    return &itself[index - DN_MAP_ITSELF];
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
    return (DnEntity){ .type = dn_map_follow(map->parts, entity->type),
                       .name = dn_map_follow(map->parts, entity->name),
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
    return (DnOutline){ .shape = entity->shape,
                        .points = dn_map_follow(map->parts, entity->points),
                        .point_count = (int)entity->point_count,
                        .layer = dn_map_follow(map->parts, entity->layer),
                        .flipped = entity->flipped };
}

static bool is_text(const DnMap *map, DnMapLink link, const char *text)
{
    return strcmp(dn_map_follow(map->parts, link), text) == 0;
}

int dn_map_entity_find(const DnMap *map, const char *word, int first)
{
    for (int i = dn_max(first, 0); i < dn_map_entity_count(map); i++) {
        const DnMapEntity *entity = stored(map, i);
        if (is_text(map, entity->type, word) || is_text(map, entity->name, word))
            return i;
    }
    return -1;
}

static const DnMapProperty *find(const DnMap *map, int index, const char *name, int element)
{
    const DnMapEntity *entity = stored(map, index);
    const DnMapProperty *properties = dn_map_follow(map->parts, entity->properties);
    for (uint32_t i = 0; i < entity->property_count; i++) {
        if (is_text(map, properties[i].name, name) && element-- == 0)
            return &properties[i];
    }
    return NULL;
}

DnFixed dn_map_entity_number(const DnMap *map, int index, const char *property, int element,
                             DnFixed fallback)
{
    const DnMapProperty *found = find(map, index, property, element);
    return found && !found->text ? found->number : fallback;
}

const char *dn_map_entity_text(const DnMap *map, int index, const char *property, int element,
                               const char *fallback)
{
    const DnMapProperty *found = find(map, index, property, element);
    return found && found->text ? dn_map_follow(map->parts, found->text) : fallback;
}

#include "sim/terrain.h"

#include <string.h>

static const void *at(const DnTerrain *terrain, uint32_t big_offset)
{
    return (const char *)terrain + DN_BIG(big_offset);
}

DnRect dn_terrain_bounds(const DnTerrain *terrain)
{
    return (DnRect){ .max = dn_vec2_from_ints(DN_BIG(terrain->width), DN_BIG(terrain->height)) };
}

DnVec2 dn_terrain_start(const DnTerrain *terrain)
{
    return (DnVec2){ DN_BIG(terrain->start_x), DN_BIG(terrain->start_y) };
}

int dn_terrain_entity_count(const DnTerrain *terrain)
{
    return DN_BIG(terrain->object_count);
}

/* NULL if there is none. */
static const DnTerrainPlaced *placed(const DnTerrain *terrain, int index)
{
    const DnTerrainPlaced *objects = at(terrain, terrain->objects);
    return index >= 0 && index < dn_terrain_entity_count(terrain) ? &objects[index] : NULL;
}

DnEntity dn_terrain_entity(const DnTerrain *terrain, int index)
{
    DnEntity entity = DN_NO_ENTITY;
    const DnTerrainPlaced *object = placed(terrain, index);
    if (object) {
        entity.type = at(terrain, object->type);
        entity.min = entity.max = entity.position =
            (DnVec3){ DN_BIG(object->x), DN_BIG(object->y), 0 };
    }
    return entity;
}

static const DnTerrainProperty *find(const DnTerrain *terrain, int index, const char *key)
{
    const DnTerrainPlaced *object = placed(terrain, index);
    for (uint32_t i = 0; object && i < DN_BIG(object->property_count); i++) {
        const DnTerrainProperty *properties = at(terrain, object->properties);
        if (strcmp(at(terrain, properties[i].key), key) == 0)
            return &properties[i];
    }
    return NULL;
}

DnFixed dn_terrain_entity_number(const DnTerrain *terrain, int index, const char *property,
                                 DnFixed fallback)
{
    const DnTerrainProperty *found = find(terrain, index, property);
    return found && DN_BIG(found->number) != INT32_MIN ? DN_BIG(found->number) : fallback;
}

const char *dn_terrain_entity_text(const DnTerrain *terrain, int index, const char *property,
                                   const char *fallback)
{
    const DnTerrainProperty *found = find(terrain, index, property);
    return found ? at(terrain, found->text) : fallback;
}

static int cell_of(DnFixed place, int count)
{
    return dn_clamp(dn_fixed_floor(place), 0, (count << DN_TERRAIN_CELL_SHIFT) - 1) >>
           DN_TERRAIN_CELL_SHIFT;
}

DnNear dn_near_box(const DnTerrain *terrain, DnVec2 min, DnVec2 max)
{
    int columns = DN_BIG(terrain->columns), rows = DN_BIG(terrain->rows);
    return (DnNear){ terrain, .first_column = cell_of(min.x, columns),
                     .last_column = cell_of(max.x, columns), .row = cell_of(min.y, rows),
                     .last_row = cell_of(max.y, rows) };
}

/* The cells of one row have their items together. */
static bool next_row(DnNear *near)
{
    const DnTerrain *terrain = near->terrain;
    const uint16_t *items = at(terrain, terrain->items);
    while (near->row <= near->last_row) {
        const uint32_t *starts =
            (const uint32_t *)at(terrain, terrain->starts) + near->row++ * DN_BIG(terrain->columns);
        near->next = items + DN_BIG(starts[near->first_column]);
        near->end = items + DN_BIG(starts[near->last_column + 1]);
        if (near->next != near->end)
            return true;
    }
    return false;
}

const DnTerrainEdge *dn_near_edge(DnNear *near, int layer)
{
    const DnTerrainEdge *edges = at(near->terrain, near->terrain->edges);
    int count = DN_BIG(near->terrain->edge_count), wanted = layer ? DN_EDGE_ON_B : DN_EDGE_ON_A;
    while (near->next != near->end || next_row(near)) {
        uint16_t item = *near->next++;
        if (DN_BIG(item) < count && DN_BIG(edges[DN_BIG(item)].flags) & wanted)
            return &edges[DN_BIG(item)];
    }
    return NULL;
}

const DnTerrainGadget *dn_near_gadget(DnNear *near)
{
    const DnTerrainGadget *gadgets = at(near->terrain, near->terrain->gadgets);
    int first = DN_BIG(near->terrain->edge_count);
    while (near->next != near->end || next_row(near)) {
        uint16_t item = *near->next++;
        if (DN_BIG(item) >= first)
            return &gadgets[DN_BIG(item) - first];
    }
    return NULL;
}

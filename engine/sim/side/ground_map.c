#include "sim/side/ground.h"

#include <dn/log.h>
#include <dn/map.h>
#include <string.h>

enum { RECTANGLE_CORNERS = 4 };

static unsigned uses_of_class(const char *type)
{
    if (strcmp(type, "ground") == 0)
        return DN_GROUND_SOLID;
    if (strcmp(type, "ledge") == 0)
        return DN_GROUND_LEDGE;
    return strcmp(type, "bar") == 0 ? DN_GROUND_BAR : 0;
}

/* From the top left, clockwise. Only the bounds of a turned rectangle are kept, not its sides. */
static DnResult find_corners(const DnEntity *object, DnVec2 corners[RECTANGLE_CORNERS])
{
    DnVec3 low = object->min, high = object->max;
    corners[0] = dn_vec3_xy(low);
    corners[1] = (DnVec2){ high.x, low.y };
    corners[2] = dn_vec3_xy(high);
    corners[3] = (DnVec2){ low.x, high.y };
    return object->yaw % DN_QUARTER_TURN == 0 ? DN_OK : DN_ERR_ARGUMENT;
}

static DnResult read_points(const DnEntity *object, DnOutline outline, DnArena *arena,
                            DnGroundPath *path)
{
    DnVec2 corners[RECTANGLE_CORNERS];
    bool is_closed = outline.shape != DN_SHAPE_POLYLINE;
    if (outline.shape == DN_SHAPE_RECTANGLE || outline.shape == DN_SHAPE_TILE) {
        if (find_corners(object, corners) != DN_OK)
            return DN_ERR_ARGUMENT;
        /* Of a box, only the top is a ledge or a bar. */
        is_closed = path->uses & DN_GROUND_SOLID;
        outline.points = corners;
        outline.point_count = is_closed ? RECTANGLE_CORNERS : 2;
    }
    if (outline.point_count < 2 || outline.point_count >= (int)UINT16_MAX)
        return DN_ERR_ARGUMENT;
    path->count = (uint16_t)(outline.point_count + is_closed);
    DnVec2 *points = DN_NEW(arena, DnVec2, path->count);
    if (!points)
        return DN_ERR_NO_RAM;
    points[path->count - 1] = outline.points[0];
    path->points = memcpy(points, outline.points, (size_t)outline.point_count * sizeof *points);
    return DN_OK;
}

static DnResult read_path(const DnMap *map, int index, DnArena *arena, DnGroundPath *path)
{
    DnEntity object = dn_map_entity(map, index);
    path->uses = (uint8_t)uses_of_class(object.type);
    if (dn_map_entity_number(map, index, "hang", 0, 0))
        path->uses |= DN_GROUND_BAR;
    path->surface = (uint8_t)dn_fixed_floor(dn_map_entity_number(map, index, "surface", 0, 0));
    path->look = dn_map_entity_text(map, index, "look", 0, object.type);
    DnResult result = read_points(&object, dn_map_entity_outline(map, index), arena, path);
    if (result == DN_ERR_ARGUMENT)
        dn_log("the %s at %d, %d must be a polyline, a polygon or an upright rectangle",
               object.type, (int)dn_fixed_round(object.position.x),
               (int)dn_fixed_round(object.position.y));
    return result;
}

static DnResult read_ground(const DnMap *map, DnArena *arena, const DnGround2 **out)
{
    int path_count = 0, trigger_count = 0;
    for (int i = 0; i < dn_map_entity_count(map); i++) {
        const char *type = dn_map_entity(map, i).type;
        path_count += uses_of_class(type) != 0;
        trigger_count += strcmp(type, "trigger") == 0;
    }
    DnGroundPath *paths = DN_NEW(arena, DnGroundPath, path_count), *path = paths;
    DnTrigger *triggers = DN_NEW(arena, DnTrigger, trigger_count), *trigger = triggers;
    DnResult result = paths && triggers ? DN_OK : DN_ERR_NO_RAM;
    for (int i = 0; result == DN_OK && i < dn_map_entity_count(map); i++) {
        DnEntity object = dn_map_entity(map, i);
        if (uses_of_class(object.type))
            result = read_path(map, i, arena, path++);
        else if (strcmp(object.type, "trigger") == 0)
            *trigger++ = (DnTrigger){ { object.min.x / 2 + object.max.x / 2, object.max.y },
                                      object.name,
                                      i };
    }
    return result == DN_OK
               ? dn_ground_finish(paths, path_count, triggers, trigger_count, arena, out)
               : result;
}

DnResult dn_ground_from_map(const DnMap *map, DnArena *arena, const DnGround2 **out)
{
    DnArenaMark mark = dn_arena_mark(arena);
    *out = NULL;
    DnGroundSource *source = DN_NEW(arena, DnGroundSource, 1);
    DnResult result = source ? read_ground(map, arena, out) : DN_ERR_NO_RAM;
    if (result != DN_OK) {
        dn_arena_rewind(arena, mark);
        return result;
    }
    *source = (DnGroundSource){ map, arena, dn_ground_from_map };
    ((DnGround2 *)*out)->source = source;
    return DN_OK;
}

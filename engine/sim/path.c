#include "sim/maths.h"

#include <dn/path.h>
#include <string.h>

#define CIRCUIT_GAP DN_FIX(0.1)

/* Shorter names first, so that 9 comes before 10. */
static bool comes_before(const char *a, const char *b)
{
    return strlen(a) != strlen(b) ? strlen(a) < strlen(b) : strcmp(a, b) < 0;
}

static bool is_of_type(const DnLevel *level, int index, const char *type)
{
    return strcmp(dn_level_entity(level, index).type, type) == 0;
}

DnResult dn_path_from_level(const DnLevel *level, const char *type, DnArena *arena, DnPath *out)
{
    *out = (DnPath){ 0 };
    int count = 0;
    for (int i = 0; i < dn_level_entity_count(level); i++)
        count += is_of_type(level, i, type);
    if (count == 0)
        return DN_ERR_NOT_FOUND;
    DnPathPoint *points = DN_NEW(arena, DnPathPoint, count);
    if (!points)
        return DN_ERR_NO_RAM;
    for (int i = 0, sorted = 0; sorted < count; i++) {
        if (!is_of_type(level, i, type))
            continue;
        DnEntity entity = dn_level_entity(level, i);
        int at = sorted++;
        for (; at > 0 &&
               comes_before(entity.name, dn_level_entity(level, points[at - 1].entity).name);
             at--)
            points[at] = points[at - 1];
        points[at] = (DnPathPoint){ entity.position, .entity = i };
    }
    for (int i = 1; i < count; i++)
        points[i].distance =
            points[i - 1].distance +
            dn_vec3_length(dn_vec3_sub(points[i].position, points[i - 1].position));
    *out = (DnPath){ points, count };
    return DN_OK;
}

DnFixed dn_path_lap(const DnPath *path)
{
    const DnPathPoint *last = &path->points[path->count - 1];
    bool is_circuit =
        dn_within_box(path->points[0].position, last->position, (DnVec3){ 0 }, CIRCUIT_GAP);
    return is_circuit ? last->distance : 2 * last->distance;
}

DnVec3 dn_path_at(const DnPath *path, DnFixed distance)
{
    DnFixed lap = dn_path_lap(path);
    if (lap == 0)
        return path->points[0].position;
    distance -= dn_divide_wide(distance, lap) * lap;
    distance += distance < 0 ? lap : 0;
    if (distance > path->points[path->count - 1].distance)
        distance = lap - distance;
    const DnPathPoint *from = path->points;
    while (from[1].distance < distance)
        from++;
    DnFixed gone = distance - from->distance, length = dn_max(from[1].distance - from->distance, 1);
    return dn_vec3_lerp(from->position, from[1].position, dn_fixed_div(gone, length));
}

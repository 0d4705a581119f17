/* The limits of a level. */
#include "terrain/level.h"

#include "base/error.h"

#include <math.h>

typedef struct Totals {
    gsize points, contours;
    double length;
} Totals;

static bool in_range(int x, int y)
{
    return MIN(x, y) >= -TERRAIN_MAX_COORDINATE && MAX(x, y) <= TERRAIN_MAX_COORDINATE;
}

static double handle_length(const TerrainPoint *from, const TerrainPoint *to)
{
    double across = hypot((double)to->x + to->in_x - from->x - from->out_x,
                          (double)to->y + to->in_y - from->y - from->out_y);
    return hypot(from->out_x, from->out_y) + across + hypot(to->in_x, to->in_y);
}

static bool add_contour(const GArray *points, bool open, Totals *totals)
{
    totals->points += points->len;
    totals->contours++;
    for (guint i = 0; i < points->len; i++) {
        const TerrainPoint *p = terrain_point(points, i);
        if (!in_range(p->x, p->y) || !in_range(p->in_x, p->in_y) || !in_range(p->out_x, p->out_y) ||
            !in_range(p->x + p->in_x, p->y + p->in_y) ||
            !in_range(p->x + p->out_x, p->y + p->out_y))
            return false;
        if (!open || i + 1 < points->len)
            totals->length += handle_length(p, terrain_point(points, (i + 1) % points->len));
    }
    return true;
}

static gboolean check_shapes(const TerrainLevel *level, const char *path, GError **error)
{
    Totals totals = { 0 };
    for (guint i = 0; i < level->shapes->len; i++) {
        const TerrainShape *shape = level->shapes->pdata[i];
        for (guint c = 0; c < shape->contours->len; c++) {
            if (!add_contour(terrain_shape_points(shape, c), shape->open, &totals))
                return fail_at(error, path, shape->line,
                               "a point or handle of this shape is more than %d pixels from the "
                               "origin; move it nearer",
                               TERRAIN_MAX_COORDINATE);
        }
    }
    if (level->shapes->len > TERRAIN_MAX_SHAPES ||
        MAX(totals.points, totals.contours) > TERRAIN_MAX_POINTS)
        return fail(error, path, "a level may have up to %d shapes and %d points; split this one",
                    TERRAIN_MAX_SHAPES, TERRAIN_MAX_POINTS);
    if (totals.length > TERRAIN_MAX_EDGE_LENGTH)
        return fail(error, path,
                    "the edges are %.0f pixels long in all, and the limit is %d; split the level",
                    totals.length, TERRAIN_MAX_EDGE_LENGTH);
    return TRUE;
}

static gboolean check_objects(const TerrainLevel *level, const char *path, GError **error)
{
    if (level->objects->len > TERRAIN_MAX_OBJECTS)
        return fail(error, path, "a level may have up to %d objects; remove some",
                    TERRAIN_MAX_OBJECTS);
    for (guint i = 0; i < level->objects->len; i++) {
        const TerrainObject *object = level->objects->pdata[i];
        if (!in_range(object->x, object->y) || object->properties->len > TERRAIN_MAX_PROPERTIES)
            return fail_at(error, path, object->line,
                           "an object must lie within %d pixels of the origin, and have at most %d "
                           "properties",
                           TERRAIN_MAX_COORDINATE, TERRAIN_MAX_PROPERTIES);
    }
    return TRUE;
}

gboolean terrain_level_check(const TerrainLevel *level, const char *path, GError **error)
{
    if (MIN(level->width, level->height) < TERRAIN_MIN_SIDE ||
        MAX(level->width, level->height) > TERRAIN_MAX_COORDINATE ||
        level->width * level->height > TERRAIN_MAX_AREA)
        return fail(error, path,
                    "the size is %d by %d, but each side must be from %d to %d, and the area at "
                    "most %d pixels",
                    level->width, level->height, TERRAIN_MIN_SIDE, TERRAIN_MAX_COORDINATE,
                    TERRAIN_MAX_AREA);
    return check_shapes(level, path, error) && check_objects(level, path, error);
}

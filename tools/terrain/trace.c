#include "terrain/trace.h"

#include "import/outline.h"

static TerrainPoint round_point(const OutlinePoint *point)
{
    return (TerrainPoint){
        (int)lroundf(point->at.x), (int)lroundf(point->at.y),  (int)lroundf(point->in.x),
        (int)lroundf(point->in.y), (int)lroundf(point->out.x), .out_y = (int)lroundf(point->out.y),
    };
}

TerrainLevel *level_from_outline(const char *path, GError **error)
{
    Vec2 size;
    g_autoptr(GArray) outline = outline_load(path, &size, error);
    if (!outline)
        return NULL;
    g_autoptr(TerrainLevel) level =
        terrain_level_new(MAX((int)size.x, TERRAIN_MIN_SIDE), MAX((int)size.y, TERRAIN_MIN_SIDE));
    TerrainShape *shape = NULL;
    GArray *contour = NULL;
    for (guint i = 0; i < outline->len; i++) {
        const OutlinePoint *point = &g_array_index(outline, OutlinePoint, i);
        if (point->is_hole) {
            contour = terrain_shape_add_contour(shape);
        } else if (point->begins_ring) {
            shape = terrain_shape_new(false);
            contour = terrain_shape_points(shape, 0);
            g_ptr_array_add(level->shapes, shape);
        }
        TerrainPoint rounded = round_point(point);
        g_array_append_val(contour, rounded);
    }
    return terrain_level_check(level, path, error) ? g_steal_pointer(&level) : NULL;
}

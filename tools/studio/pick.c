#include "studio/pick.h"

#include "studio/curve.h"
#include "studio/markers.h"

const Segment *pick_segment(const Geometry *geometry, Vec2 at, float *distance)
{
    Area around =
        area_grow((Area){ (int)at.x, (int)at.y, (int)at.x, (int)at.y }, (int)*distance + 2);
    if (!area_overlaps(around, area_grow(geometry->bounds, 1)))
        return NULL;
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(guint));
    geometry_near(geometry, around, near);
    const Segment *nearest = NULL;
    for (guint i = 0; i < near->len; i++) {
        const Segment *segment = &geometry->segments[g_array_index(near, guint, i)];
        Vec2 along = vec2_sub(segment->to, segment->from), way = vec2_sub(at, segment->from);
        float t = vec2_dot(way, along) / vec2_dot(along, along);
        float gap = vec2_distance(way, vec2_scale(along, CLAMP(t, 0, 1)));
        if (gap < *distance) {
            *distance = gap;
            nearest = segment;
        }
    }
    return nearest;
}

Pick pick_edge(const TerrainLevel *level, const Decor *decor, Vec2 at, float reach)
{
    Pick pick = { 0 };
    for (guint i = level->shapes->len; i-- > 0;) {
        const Segment *segment = pick_segment(decor_geometry(decor, i), at, &reach);
        if (segment)
            pick = (Pick){ PICK_EDGE, { i, segment->contour, segment->point }, 0 };
    }
    Item end;
    if (!pick.kind || !item_step(level, pick.item, 1, &end))
        return (Pick){ 0 };
    pick.t = cubic_nearest(edge_cubic(item_point(level, pick.item), item_point(level, end)), at);
    return pick;
}

/* Of equals, the later wins, as it is in front. */
static bool is_nearer(Vec2 a, Vec2 b, float *reach)
{
    if (fabsf(a.x - b.x) > *reach || vec2_distance(a, b) > *reach)
        return false;
    *reach = vec2_distance(a, b);
    return true;
}

Pick pick_point(const TerrainLevel *level, const Selection *except, Vec2 at, float reach)
{
    Pick pick = { 0 };
    FOR_EACH_ITEM(item, level)
    {
        float nearer = reach;
        if (!item_is_object(item) && is_nearer(item_position(level, item), at, &nearer) &&
            !(except && selection_has(except, item))) {
            pick = (Pick){ PICK_POINT, item, 0 };
            reach = nearer;
        }
    }
    return pick;
}

/* A selected point, which wins over others in the same place, or one of its handles. */
static Pick pick_selected(const TerrainLevel *level, const Selection *selection, Vec2 at,
                          float reach)
{
    Pick pick = { 0 };
    guint count = selection_point_count(selection);
    for (guint i = 0; i < count && count <= PICK_MAX_HANDLED_POINTS; i++) {
        Item item = selection_item(selection, i);
        const TerrainPoint *point = item_point(level, item);
        Vec2 from_point = vec2_sub(at, point_position(point));
        if (is_nearer((Vec2){ (float)point->in_x, (float)point->in_y }, from_point, &reach))
            pick = (Pick){ PICK_IN_HANDLE, item, 0 };
        if (is_nearer((Vec2){ (float)point->out_x, (float)point->out_y }, from_point, &reach))
            pick = (Pick){ PICK_OUT_HANDLE, item, 0 };
        if (is_nearer((Vec2){ 0, 0 }, from_point, &reach))
            pick = (Pick){ PICK_POINT, item, 0 };
    }
    return pick;
}

Pick pick_at(const TerrainLevel *level, const Decor *decor, const Selection *selection, Vec2 at,
             float reach)
{
    Pick pick = pick_selected(level, selection, at, reach);
    if (!pick.kind)
        pick = pick_point(level, NULL, at, reach);
    Area around =
        area_grow((Area){ (int)at.x, (int)at.y, (int)at.x + 1, (int)at.y + 1 }, (int)reach / 2);
    for (guint i = level->objects->len; !pick.kind && i-- > 0;)
        if (area_overlaps(around, marker_area(level->objects->pdata[i])))
            pick = (Pick){ PICK_OBJECT, item_for_object(i), 0 };
    if (!pick.kind)
        pick = pick_edge(level, decor, at, reach);
    for (guint i = level->shapes->len; !pick.kind && i-- > 0;)
        if (geometry_contains(decor_geometry(decor, i), at))
            pick = (Pick){ PICK_INSIDE, { i, 0, 0 }, 0 };
    return pick;
}

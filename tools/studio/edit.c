#include "studio/edit.h"

#include "studio/curve.h"
#include "studio/markers.h"
#include "terrain/objects.h"

static void place(TerrainLevel *level, Item item, Vec2 at)
{
    if (item_is_object(item)) {
        TerrainObject *object = level->objects->pdata[item.index];
        object->x = (int)floorf(at.x + 0.5F);
        object->y = (int)floorf(at.y + 0.5F);
    } else {
        item_point(level, item)->x = (int)floorf(at.x + 0.5F);
        item_point(level, item)->y = (int)floorf(at.y + 0.5F);
    }
}

void edit_move(TerrainLevel *level, const Selection *selection, Vec2 *by)
{
    const int most = TERRAIN_MAX_COORDINATE;
    Area area = selection_area(selection, level);
    by->x = roundf(CLAMP(by->x, -most - area.left, most - area.right + 1));
    by->y = roundf(CLAMP(by->y, -most - area.top, most - area.bottom + 1));
    for (guint i = 0; i < selection->len; i++) {
        Item item = selection_item(selection, i);
        place(level, item, vec2_add(item_position(level, item), *by));
    }
}

static Vec2 apply(Vec2 across, Vec2 down, Vec2 v)
{
    return vec2_add(vec2_scale(across, v.x), vec2_scale(down, v.y));
}

static void turn_handle(Vec2 across, Vec2 down, int *x, int *y)
{
    Vec2 handle = apply(across, down, (Vec2){ (float)*x, (float)*y });
    *x = (int)lroundf(handle.x);
    *y = (int)lroundf(handle.y);
}

/* A spring goes on pointing the same way against its ground, and a mirrored loop still works. */
static void turn_object(TerrainObject *object, Vec2 across, Vec2 down)
{
    double degrees, old;
    if (object_is(object, "spring") && object_value(object, "angle", &old, "", NULL)) {
        float angle = (float)(old * G_PI / 180);
        Vec2 way = apply(across, down, (Vec2){ sinf(angle), -cosf(angle) });
        degrees = round(atan2f(way.x, -way.y) * 180 / G_PI);
        g_autofree char *text = g_strdup_printf("%d", (int)degrees);
        if (fabs(remainder(degrees - old, 360)) > 0.5)
            terrain_object_set(object, "angle", text);
    } else if (object_is(object, "switch") && across.x < 0) {
        const ObjectProperty *property = object_type_find("switch")->properties;
        g_autofree char *left = g_strdup(terrain_object_get(object, "left"));
        g_autofree char *right = g_strdup(terrain_object_get(object, "right"));
        for (; property->key; property++) {
            if (g_str_equal(property->key, "left"))
                terrain_object_set(object, "right", left ? left : property->preset);
            if (g_str_equal(property->key, "right"))
                terrain_object_set(object, "left", right ? right : property->preset);
        }
    }
}

void edit_transform(TerrainLevel *level, const Selection *selection, Vec2 across, Vec2 down)
{
    Area area = selection_area(selection, level);
    Vec2 middle = { (float)(area.left + area.right - 1) / 2,
                    (float)(area.top + area.bottom - 1) / 2 };
    for (guint i = 0; i < selection->len; i++) {
        Item item = selection_item(selection, i);
        Vec2 from_middle = vec2_sub(item_position(level, item), middle);
        place(level, item, vec2_add(middle, apply(across, down, from_middle)));
        if (item_is_object(item)) {
            turn_object(level->objects->pdata[item.index], across, down);
        } else {
            TerrainPoint *point = item_point(level, item);
            turn_handle(across, down, &point->in_x, &point->in_y);
            turn_handle(across, down, &point->out_x, &point->out_y);
        }
    }
}

void edit_delete(TerrainLevel *level, Selection *selection)
{
    for (guint i = selection->len; i-- > 0;) {
        Item item = selection_item(selection, i);
        if (item_is_object(item)) {
            g_ptr_array_remove_index(level->objects, item.index);
            continue;
        }
        TerrainShape *shape = level->shapes->pdata[item.shape];
        g_array_remove_index(item_contour(level, item), item.index);
        Item next = i > 0 ? selection_item(selection, i - 1) : item_for_object(0);
        if ((next.shape == item.shape && next.contour == item.contour) ||
            contour_has_substance(item_contour(level, item), shape->open))
            continue;
        if (item.contour > 0)
            g_ptr_array_remove_index(shape->contours, item.contour);
        else
            g_ptr_array_remove_index(level->shapes, item.shape);
    }
    selection_clear(selection);
}

void edit_split(TerrainLevel *level, Selection *selection, Item edge, float t)
{
    Item end;
    item_step(level, edge, 1, &end);
    TerrainPoint *from = item_point(level, edge), *to = item_point(level, end);
    Cubic cubic = edge_cubic(from, to);
    Vec2 at = cubic_at(cubic, t);
    TerrainPoint point = { (int)lroundf(at.x), (int)lroundf(at.y), .flags = from->flags };
    if (!edge_is_straight(from, to)) {
        edge_set_handles(from, &point, cubic_part(cubic, 0, t));
        edge_set_handles(&point, to, cubic_part(cubic, t, 1));
    }
    edge.index++;
    g_array_insert_val(item_contour(level, edge), edge.index, point);
    selection_clear(selection);
    selection_set(selection, edge, true);
}

void edit_set_smooth(TerrainLevel *level, const Selection *selection, bool smooth)
{
    for (guint i = 0; i < selection_point_count(selection); i++) {
        Item item = selection_item(selection, i), other;
        Vec2 at = item_position(level, item);
        Vec2 last = item_step(level, item, -1, &other) ? item_position(level, other) : at;
        Vec2 next = item_step(level, item, 1, &other) ? item_position(level, other) : at;
        float span = vec2_distance(last, next);
        Vec2 way = vec2_scale(vec2_sub(next, last), smooth && span > 0 ? 1 / span / 3 : 0);
        Vec2 in = vec2_scale(way, -vec2_distance(at, last));
        Vec2 out = vec2_scale(way, vec2_distance(at, next));
        TerrainPoint *point = item_point(level, item);
        edge_set_handles(point, point, (Cubic){ { { 0, 0 }, out, in, { 0, 0 } } });
    }
}

void edit_bend(TerrainLevel *level, Item edge, float t, Vec2 target)
{
    Item end;
    item_step(level, edge, 1, &end);
    TerrainPoint *from = item_point(level, edge), *to = item_point(level, end);
    Cubic cubic = edge_cubic(from, to);
    /* The least change to the two handles that does it. Near an end, that would be vast. */
    t = CLAMP(t, 0.15F, 0.85F);
    float first = 3 * t * (1 - t) * (1 - t), second = 3 * t * t * (1 - t);
    Vec2 pull =
        vec2_scale(vec2_sub(target, cubic_at(cubic, t)), 1 / (first * first + second * second));
    cubic.p[1] = vec2_add(cubic.p[1], vec2_scale(pull, first));
    cubic.p[2] = vec2_add(cubic.p[2], vec2_scale(pull, second));
    edge_set_handles(from, to, cubic);
}

void edit_restack(TerrainLevel *level, Selection *selection, int places)
{
    g_autoptr(GArray) shapes = selection_shapes(selection);
    g_autofree guint *moved = g_new(guint, level->shapes->len + 1);
    int count = (int)shapes->len, last = (int)level->shapes->len - 1;
    for (int n = 0; n < count; n++) {
        int from = (int)g_array_index(shapes, guint, places > 0 ? count - 1 - n : n);
        int to = places > 0 ? MIN(from + places, last - n) : MAX(from + places, n);
        g_ptr_array_insert(level->shapes, to, g_ptr_array_steal_index(level->shapes, from));
        moved[from] = to;
    }
    for (guint i = selection_point_count(selection); i-- > 0;)
        g_array_index(selection, Item, i).shape = moved[selection_item(selection, i).shape];
}

void edit_add_shape(TerrainLevel *level, Selection *selection, TerrainShape *shape)
{
    shape->line = 0;
    g_ptr_array_add(level->shapes, shape);
    selection_set_shape(selection, level, level->shapes->len - 1, true);
}

void edit_add_object(TerrainLevel *level, Selection *selection, TerrainObject *object)
{
    object->line = 0;
    g_ptr_array_add(level->objects, object);
    selection_set(selection, item_for_object(level->objects->len - 1), true);
}

GPtrArray *edit_find_flags(TerrainLevel *level, const Selection *selection, bool of_shapes)
{
    GPtrArray *words = g_ptr_array_new();
    for (guint i = 0; i < selection_point_count(selection); i++) {
        Item item = selection_item(selection, i);
        if (of_shapes && (i == 0 || selection_item(selection, i - 1).shape != item.shape))
            g_ptr_array_add(words, &((TerrainShape *)level->shapes->pdata[item.shape])->flags);
        else if (!of_shapes && selection_has_edge(selection, level, item))
            g_ptr_array_add(words, &item_point(level, item)->flags);
    }
    return words;
}

TerrainLevel *edit_copy(const TerrainLevel *level, const Selection *selection)
{
    TerrainLevel *clip = terrain_level_new(level->width, level->height);
    for (guint i = 0; i < level->shapes->len; i++)
        if (selection_touches_shape(selection, i))
            g_ptr_array_add(clip->shapes, terrain_shape_copy(level->shapes->pdata[i]));
    for (guint i = selection_point_count(selection); i < selection->len; i++)
        g_ptr_array_add(
            clip->objects,
            terrain_object_copy(level->objects->pdata[selection_item(selection, i).index]));
    return clip;
}

void edit_paste(TerrainLevel *level, Selection *selection, const TerrainLevel *clip)
{
    selection_clear(selection);
    for (guint i = 0; i < clip->shapes->len; i++)
        edit_add_shape(level, selection, terrain_shape_copy(clip->shapes->pdata[i]));
    for (guint i = 0; i < clip->objects->len; i++)
        edit_add_object(level, selection, terrain_object_copy(clip->objects->pdata[i]));
}

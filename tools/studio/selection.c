#include "studio/selection.h"

#include "base/order.h"
#include "studio/curve.h"

Vec2 item_position(const TerrainLevel *level, Item item)
{
    if (!item_is_object(item))
        return point_position(item_point(level, item));
    const TerrainObject *object = level->objects->pdata[item.index];
    return (Vec2){ (float)object->x, (float)object->y };
}

int item_compare(const void *a, const void *b)
{
    const Item *x = a, *y = b;
    if (x->shape != y->shape)
        return x->shape < y->shape ? -1 : 1;
    if (x->contour != y->contour)
        return x->contour < y->contour ? -1 : 1;
    return ORDER(x->index, y->index);
}

bool item_step(const TerrainLevel *level, Item item, int way, Item *neighbour)
{
    const TerrainShape *shape = level->shapes->pdata[item.shape];
    int count = (int)item_contour(level, item)->len, index = (int)item.index + way;
    *neighbour = (Item){ item.shape, item.contour, (index + count) % count };
    return count > 1 && (!shape->open || (index >= 0 && index < count));
}

bool item_settle(const TerrainLevel *level, Item *item)
{
    while (!item_is_object(*item)) {
        if (item->shape >= level->shapes->len)
            *item = item_for_object(0);
        else if (item->contour >=
                 ((TerrainShape *)level->shapes->pdata[item->shape])->contours->len)
            *item = (Item){ item->shape + 1, 0, 0 };
        else if (item->index >= item_contour(level, *item)->len)
            *item = (Item){ item->shape, item->contour + 1, 0 };
        else
            return true;
    }
    return item->index < level->objects->len;
}

Selection *selection_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Item));
}

/* How many come before `item`. */
static guint rank(const Selection *selection, Item item)
{
    guint low = 0, high = selection->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (item_compare(&g_array_index(selection, Item, middle), &item) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool selection_has(const Selection *selection, Item item)
{
    guint at = rank(selection, item);
    return at < selection->len && item_compare(&g_array_index(selection, Item, at), &item) == 0;
}

void selection_set(Selection *selection, Item item, bool selected)
{
    if (selection_has(selection, item) == selected)
        return;
    if (selected)
        g_array_insert_val(selection, rank(selection, item), item);
    else
        g_array_remove_index(selection, rank(selection, item));
}

static guint count_in_shape(const Selection *selection, guint shape)
{
    return rank(selection, (Item){ shape + 1, 0, 0 }) - rank(selection, (Item){ shape, 0, 0 });
}

void selection_set_shape(Selection *selection, const TerrainLevel *level, guint shape,
                         bool selected)
{
    g_autoptr(GArray) points = selection_new();
    Item item = { shape, 0, 0 };
    guint at = rank(selection, item);
    for (; selected && item_settle(level, &item) && item.shape == shape; item.index++)
        g_array_append_val(points, item);
    g_array_remove_range(selection, at, count_in_shape(selection, shape));
    g_array_insert_vals(selection, at, points->data, points->len);
}

static Area pixel_at(Vec2 at)
{
    return (Area){ (int)at.x, (int)at.y, (int)at.x + 1, (int)at.y + 1 };
}

void selection_add_area(Selection *selection, const TerrainLevel *level, Area area)
{
    g_autoptr(GArray) old = g_array_copy(selection);
    selection_clear(selection);
    FOR_EACH_ITEM(item, level)
    if (area_overlaps(area, pixel_at(item_position(level, item))) || selection_has(old, item))
        g_array_append_val(selection, item);
}

bool selection_has_edge(const Selection *selection, const TerrainLevel *level, Item edge)
{
    Item end;
    return !item_is_object(edge) && selection_has(selection, edge) &&
           item_step(level, edge, 1, &end) && selection_has(selection, end);
}

bool selection_touches_shape(const Selection *selection, guint shape)
{
    return count_in_shape(selection, shape) > 0;
}

bool selection_has_whole_shape(const Selection *selection, const TerrainLevel *level, guint shape)
{
    const TerrainShape *whole = level->shapes->pdata[shape];
    guint count = 0;
    for (guint i = 0; i < whole->contours->len; i++)
        count += terrain_shape_points(whole, i)->len;
    return count > 0 && count_in_shape(selection, shape) == count;
}

guint selection_point_count(const Selection *selection)
{
    return rank(selection, item_for_object(0));
}

GArray *selection_shapes(const Selection *selection)
{
    GArray *shapes = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0, points = selection_point_count(selection); i < points;) {
        guint shape = selection_item(selection, i).shape;
        g_array_append_val(shapes, shape);
        i += count_in_shape(selection, shape);
    }
    return shapes;
}

Area selection_area(const Selection *selection, const TerrainLevel *level)
{
    Area area = { 0 };
    for (guint i = 0; i < selection->len; i++)
        area = area_union(area, pixel_at(item_position(level, selection_item(selection, i))));
    return area;
}

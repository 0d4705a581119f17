/* Which points and objects of a level are selected. An edge is, if both its ends are. */
#pragma once

#include "terrain/geometry.h"

#define ITEM_OBJECT G_MAXUINT

/* A point, or the edge that starts at it; or, if `shape` is ITEM_OBJECT, an object. */
typedef struct Item {
    guint shape, contour, index;
} Item;

static inline Item item_for_object(guint index)
{
    return (Item){ ITEM_OBJECT, 0, index };
}

static inline bool item_is_object(Item item)
{
    return item.shape == ITEM_OBJECT;
}

static inline GArray *item_contour(const TerrainLevel *level, Item item)
{
    return terrain_shape_points(level->shapes->pdata[item.shape], item.contour);
}

static inline TerrainPoint *item_point(const TerrainLevel *level, Item item)
{
    return terrain_point(item_contour(level, item), item.index);
}

Vec2 item_position(const TerrainLevel *level, Item item);
int item_compare(const void *a, const void *b);

/* The next point along the contour (`way` is 1) or the last (-1). False at the end of a line. */
bool item_step(const TerrainLevel *level, Item item, int way, Item *neighbour);

/* Walks every point and then every object: start with `item` all zero, and add 1 to its index. */
bool item_settle(const TerrainLevel *level, Item *item);
#define FOR_EACH_ITEM(item, level)                                                                 \
    for (Item item = { 0 }; item_settle(level, &(item)); (item).index++)

/* A sorted array of Item. */
typedef GArray Selection;

Selection *selection_new(void);

static inline Item selection_item(const Selection *selection, guint index)
{
    return g_array_index(selection, Item, index);
}

static inline void selection_clear(Selection *selection)
{
    g_array_set_size(selection, 0);
}

bool selection_has(const Selection *selection, Item item);
void selection_set(Selection *selection, Item item, bool selected);
void selection_set_shape(Selection *selection, const TerrainLevel *level, guint shape,
                         bool selected);
void selection_add_area(Selection *selection, const TerrainLevel *level, Area area);

bool selection_has_edge(const Selection *selection, const TerrainLevel *level, Item edge);
bool selection_touches_shape(const Selection *selection, guint shape);
bool selection_has_whole_shape(const Selection *selection, const TerrainLevel *level, guint shape);

/* Objects come after this many points. */
guint selection_point_count(const Selection *selection);

/* The shapes with a selected point, as guint, from back to front. */
GArray *selection_shapes(const Selection *selection);

/* Holds every item's position. */
Area selection_area(const Selection *selection, const TerrainLevel *level);

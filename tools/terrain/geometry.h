/* Shapes as the straight segments that are both dressed and collided with, and a grid of those. */
#pragma once

#include "base/vec.h"
#include "terrain/level.h"

/* Whole pixels. Holds left and top, and not right or bottom. */
typedef struct Area {
    int left, top, right, bottom;
} Area;

static inline bool area_is_empty(Area a)
{
    return a.left >= a.right || a.top >= a.bottom;
}

static inline Area area_grow(Area a, int margin)
{
    return (Area){ a.left - margin, a.top - margin, a.right + margin, a.bottom + margin };
}

static inline Area area_intersect(Area a, Area b)
{
    return (Area){ MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                   MIN(a.bottom, b.bottom) };
}

static inline bool area_overlaps(Area a, Area b)
{
    return !area_is_empty(area_intersect(a, b));
}

static inline Area area_union(Area a, Area b)
{
    if (area_is_empty(a) || area_is_empty(b))
        return area_is_empty(a) ? b : a;
    return (Area){ MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                   MAX(a.bottom, b.bottom) };
}

enum { SEGMENT_MAX_LENGTH = 32, SEGMENT_STEPS = 256, SEGMENT_NONE = -1 };

/* Never of zero length. Its ends are multiples of 1 / SEGMENT_STEPS. */
typedef struct Segment {
    Vec2 from, to;
    int previous, next;   /* Indices along the contour, or SEGMENT_NONE at a line's end. */
    guint contour, point; /* The edge that it is part of starts at this point. */
    guint flags;          /* EdgeFlags, the shape's included. */
} Segment;

/* The pixels that it touches. */
Area segment_area(const Segment *segment);

typedef struct Grid Grid;

/* One shape, flattened. It does not change, so threads may share it. */
typedef struct Geometry {
    bool open;
    guint flags;
    Segment *segments; /* Contour by contour, in the order drawn. */
    Area *areas;       /* The segment_area() of each. */
    guint count;
    Area bounds;
    bool leftward; /* A line that ends left of its start. */
    Grid *cells, *columns;
} Geometry;

Geometry *geometry_new(const TerrainShape *shape);
void geometry_free(Geometry *geometry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Geometry, geometry_free)

/* Sets `indices`, of guint, to the segments whose segment_area() overlaps `area`, in order. */
void geometry_near(const Geometry *geometry, Area area, GArray *indices);

/* Nothing is inside a line. */
bool geometry_contains(const Geometry *geometry, Vec2 point);

/* Writes a byte for each pixel of `area`, row by row: 1 if its centre is inside, else 0. */
void geometry_mask(const Geometry *geometry, Area area, guint8 *mask);

/* Whether the outside is to the left of one who walks along the segment: above, if rightwards. */
bool geometry_outside_is_left(const Geometry *geometry, const Segment *segment);

/* Holds the whole edge from one point to the next. */
Area edge_area(const TerrainPoint *from, const TerrainPoint *to);

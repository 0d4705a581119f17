/* Small operations on arrays of quads that several stages of the level compiler need. */
#pragma once

#include "compile/surface/surface.h"

/* Quad.tag, in the level compiler. */
enum {
    TAG_BACK = 1,   /* The back of a two-sided face, which is a quad of its own. */
    TAG_BAKED = 2,  /* Simplified: its look comes from rays at the source, not from its UVs. */
    TAG_TINTED = 4, /* Its vertex colours are white, and the true ones are to be found by rays. */
};

static inline Quad *quads_at(const GArray *quads, guint index)
{
    return &g_array_index(quads, Quad, index);
}

static inline Polygon *polygons_at(const GArray *polygons, guint index)
{
    return &g_array_index(polygons, Polygon, index);
}

static inline void array_append_all(GArray *to, const GArray *from)
{
    g_array_append_vals(to, from->data, from->len);
}

static inline int box_longest_axis(Box box)
{
    Vec3 size = box_size(box);
    return size.x >= MAX(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
}

static inline bool quad_is_floor(const Quad *quad)
{
    return quad->normal.y > 0.5F;
}

Box quad_bounds(const Quad *quad);
Box quads_bounds(const GArray *quads);
float quads_area(const GArray *quads);

/* The mean length of the two sides that run along s, and of the two along t. */
Vec2 quad_extent(const Quad *quad);

/* As in format/level.h. */
int quad_facing(const Quad *quad);

/* The same face, seen from behind. */
Quad quad_reversed(const Quad *quad);

/* Appends one polygon, or two triangles if the quad is bent or its UVs are not affine. */
void quad_to_polygons(const Quad *quad, GArray *polygons);

/* Appends quads for the part on each side of `plane`. `front` and `back` may be one array. */
void quad_split(const Quad *quad, const GArray *materials, Plane plane, GArray *front,
                GArray *back);

/* Cuts polygons into cells of `size` and pairs triangles. Returns new quads. */
GArray *polygons_to_quads(const GArray *polygons, const GArray *materials, float size);

/* A model file on its way to becoming a `mesh` or a `model`. */
#pragma once

#include "compile/material/material.h"
#include "compile/rays.h"

extern const OptionSpec figure_options[];

typedef enum Lighting { LIGHTING_AUTO, LIGHTING_SMOOTH, LIGHTING_FLAT, LIGHTING_NONE } Lighting;

/* Polygon.tag and Quad.tag hold these. */
enum { TAG_TWO_SIDED = 1, TAG_DECAL = 2 };

typedef struct Figure {
    AssetBuild *build;
    const Options *options;
    Scene *scene; /* In metres. Corners that always move as one have the same `vertex`. */
    float scale;  /* From the file's units. */
    float size;   /* The longest side of its box. */
    Lighting lighting;
    PaletteMaterials *palette;
    GPtrArray *probes; /* Poses in metres, spread through its clips; none if it is still. */
    GArray *added;     /* Vertices that cuts have made. */
    Rays *rays;        /* Of its triangles at rest. */
    GArray *decals;    /* The numbers of the triangles that are painted onto others. */
} Figure;

Figure *figure_load(AssetBuild *build, GError **error);
void figure_free(Figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)

/* Numbers the vertices and tags the triangles. Call once `probes` is filled. */
void figure_join_up(Figure *figure);
void figure_choose_sides(const Figure *figure);
void figure_find_decals(Figure *figure);

/* A vertex that stays `share` of the way from one to another. */
guint figure_vertex_between(const Figure *figure, guint from, guint to, float share);

/* Where any vertex is, given where the file's are. */
Vec3 figure_vertex_position(const Figure *figure, const Vec3 *positions, guint vertex);

/* Whether a decal may lie over the quad. */
bool figure_has_decal_on(const Figure *figure, const Quad *quad);

/* The most that a decal floats above its host. */
static inline float figure_decal_height(const Figure *figure)
{
    return figure->size * 0.005F;
}

/* Whether the option `memory` allows DN_MEMORY_HIGH or DN_MEMORY_LOW. */
bool figure_may_use(const Figure *figure, DnMemory memory);

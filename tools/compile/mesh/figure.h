/* A model file on its way to becoming a `mesh` or a `model`. */
#pragma once

#include "compile/material/material.h"

extern const OptionSpec figure_options[];

typedef enum Lighting { LIGHTING_AUTO, LIGHTING_SMOOTH, LIGHTING_FLAT, LIGHTING_NONE } Lighting;

/* Polygon.tag and Quad.tag hold these. */
enum { TAG_TWO_SIDED = 1 };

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
} Figure;

Figure *figure_load(AssetBuild *build, GError **error);
void figure_free(Figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)

/* Numbers the vertices and settles which faces have two sides. Call once `probes` is filled. */
void figure_join_up(Figure *figure);

/* A vertex that stays `share` of the way from one to another. */
guint figure_vertex_between(const Figure *figure, guint from, guint to, float share);

/* Where any vertex is, given where the file's are. */
Vec3 figure_vertex_position(const Figure *figure, const Vec3 *positions, guint vertex);

/* Point `index` of `count` that lie evenly on the unit sphere, none at a pole. */
Vec3 sphere_point(guint index, guint count);

/* Whether the option `memory` allows DN_MEMORY_HIGH or DN_MEMORY_LOW. */
bool figure_may_use(const Figure *figure, DnMemory memory);

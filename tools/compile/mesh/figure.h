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
} Figure;

Figure *figure_load(AssetBuild *build, GError **error);
void figure_free(Figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)

/* Numbers the vertices and settles which faces have two sides. Call once `probes` is filled. */
void figure_join_up(Figure *figure);

/* DN_MEMORY_HIGH or DN_MEMORY_LOW. */
DnMemory figure_memory(const Figure *figure);

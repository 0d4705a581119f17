/* Neighbouring layers of a TileMap, as the one picture that a layer of the console shows. */
#pragma once

#include "compile/map/map.h"
#include "import/tiled/tile_map.h"

typedef struct Collage Collage;

/* With `under`, pixels that are partly clear are mixed with it; otherwise each is a hole or not. */
Collage *collage_new(const Rgba *under);
void collage_free(Collage *collage);

/* Adds a layer on top. It is retained. `alpha` is from 0 to 1. */
void collage_add(Collage *collage, const TileLayer *layer, double alpha);

/*
 * Sets the name, picture, origin and animations of `source`, which say how it repeats. They live as
 * long as the collage.
 */
gboolean collage_finish(Collage *collage, MapLayerSource *source, const char *path, GError **error);

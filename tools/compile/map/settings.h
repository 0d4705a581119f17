/* What an artist asks of a layer, in Tiled's own fields and in custom properties. */
#pragma once

#include "compile/map/map.h"
#include "import/tiled/tile_map.h"

/* Sets all of `source` that is not its picture. `separate` says that it is not to be merged. */
gboolean layer_settings_read(const TileLayer *layer, const char *path, MapLayerSource *source,
                             gboolean *separate, GError **error);

/* Whether two layers with these settings move and look alike, their transparency apart. */
gboolean layer_settings_match(const MapLayerSource *a, const MapLayerSource *b);

/* A property, whatever its letter case, and whether its words have "-", "_", " " or nothing
 * between. */
const json_t *property_find(const json_t *properties, const char *name);

/* A level from the silhouette of an SVG drawing or a PNG picture. */
#pragma once

#include "terrain/level.h"

/* Of the picture's size, with the default profile and no objects. See import/outline.h. */
TerrainLevel *level_from_outline(const char *path, GError **error);

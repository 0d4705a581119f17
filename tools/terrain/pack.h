/* A level's edges and objects as the console holds them: format/terrain.h. */
#pragma once

#include "terrain/level.h"

/*
 * The data is a DnTerrain without a picture, which dn/terrain.h and dn/dasher.h take on a PC too.
 * Fails, citing `path`, for a bad property or too many edges.
 */
GByteArray *terrain_pack(const TerrainLevel *level, const char *path, GError **error);

/*
 * dn/terrain.h: a 2D level of vector shapes: its picture, its edges and its objects.
 *
 * Units are those of dn/vector2.h. Only opening and drawing need the console; the rest gives the
 * same bits on a PC. dn/dasher.h is a hero to run on it.
 */
#pragma once

#include <dn/map.h>

typedef struct DnTerrain DnTerrain;

/**
 * Opens a loaded `terrain` asset. Its picture is a map, with the layers "backdrop-1" to
 * "backdrop-3" and "terrain": show it with dn_map_draw(). Both live as long as the scene. Master
 * SH-2 only.
 *
 * Fails as dn_map_open() does, or with DN_ERR_FORMAT for a plain map; both are then NULL.
 */
DnResult dn_terrain_open(DnAssetId asset, const DnTerrain **terrain, DnMap **picture);

/** From (0, 0) to the level's size. */
DnRect dn_terrain_bounds(const DnTerrain *terrain);

/** The first `start` object; without one, a place on the leftmost floor. */
DnVec2 dn_terrain_start(const DnTerrain *terrain);

/** Each edge is solid on either collision layer, or on both. */
typedef enum DnTerrainLayer { DN_TERRAIN_A, DN_TERRAIN_B } DnTerrainLayer;

typedef struct DnTerrainHit {
    DnVec2 point;
    DnVec2 normal; /* Length 1, towards where the ray came from. */
} DnTerrainHit;

/**
 * Finds the first edge on the way from `from` to `to`, which are under 16,384 pixels apart: for
 * enemies' feet, shots and shadows. A one-way edge stops only rays from its solid side. Its cost
 * grows with the box around the ray. Divides.
 */
bool dn_terrain_ray(const DnTerrain *terrain, DnTerrainLayer layer, DnVec2 from, DnVec2 to,
                    DnTerrainHit *hit);

/** The level's objects in its order, springs and switches too. */
int dn_terrain_entity_count(const DnTerrain *terrain);

/** A point with a type, and no name. */
DnEntity dn_terrain_entity(const DnTerrain *terrain, int index);

/** A property as a number; yes is 1 and no is 0. `property` is in lower case. */
DnFixed dn_terrain_entity_number(const DnTerrain *terrain, int index, const char *property,
                                 DnFixed fallback);

/** Any property, as it is written. */
const char *dn_terrain_entity_text(const DnTerrain *terrain, int index, const char *property,
                                   const char *fallback);

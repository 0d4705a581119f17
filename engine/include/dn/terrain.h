/*
 * dn/terrain.h: a 2D level of vector shapes: its picture, its edges and its objects.
 *
 * Units are those of dn/vector2.h. Only finding and drawing need the console; the rest gives the
 * same bits on a PC. dn/dasher.h is a hero to run on it.
 */
#pragma once

#include <dn/frame.h>
#include <dn/scene.h>
#include <dn/vector2.h>

typedef struct DnTerrain DnTerrain;

/** It lives as long as its scene. Fails as dn_asset_find() does, with *out NULL. */
DnResult dn_terrain_find(DnAssetId asset, const DnTerrain **out);

/** Shows the terrain and its profile's backdrop in this frame, behind all sprites. Master only. */
void dn_terrain_draw(DnFrame *frame, const DnTerrain *terrain, DnCamera2 camera);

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

typedef struct DnTerrainObject {
    const char *type; /* As in the level, in lower case. It lives as long as the terrain. */
    DnVec2 position;
} DnTerrainObject;

int dn_terrain_object_count(const DnTerrain *terrain);

/** Objects are in the level's order, springs and switches too. `index` is below the count. */
DnTerrainObject dn_terrain_object(const DnTerrain *terrain, int index);

/** An object's property, or `fallback` if it has none. `key` is in lower case. */
const char *dn_terrain_text(const DnTerrain *terrain, int index, const char *key,
                            const char *fallback);

/** The same as a number; yes is 1 and no is 0. Other text gives `fallback`. */
DnFixed dn_terrain_number(const DnTerrain *terrain, int index, const char *key, DnFixed fallback);

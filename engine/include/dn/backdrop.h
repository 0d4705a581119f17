/*
 * dn/backdrop.h: a sky and an endless floor behind the polygons. Master SH-2 only.
 *
 * VDP2 draws both, so they cost VDP1 nothing. Each shows in the frames in which you draw it; a
 * level draws its own. Both follow the camera's position, yaw, pitch and field of view, but not its
 * roll. Polygons always cover them, even those that lie under the floor.
 */
#pragma once

#include <dn/scene.h>
#include <dn/view.h>

typedef struct DnSky DnSky;
typedef struct DnFloor DnFloor;

/** Each lives as long as its scene, and fails as dn_asset_find() does, with *out NULL. */
DnResult dn_sky_find(DnAssetId asset, const DnSky **out);
DnResult dn_floor_find(DnAssetId asset, const DnFloor **out);

/** Fills the view's lines across the whole screen, so views one above another can each have it. */
void dn_sky_draw(const DnView *view, const DnSky *sky);

/**
 * Draw it after the sky: it fades into the sky's horizon, or without one into the back colour.
 * Two views, one above the other, can each have it, in less detail; otherwise only the last does.
 */
void dn_floor_draw(const DnFrame *frame, const DnView *view, const DnFloor *floor);

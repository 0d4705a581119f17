/*
 * dn/scene.h: loading what the project file lists. Call from the master SH-2 only.
 *
 * The assets under [always] are loaded by dn_init() and stay. One [scene] at a time joins them.
 * The generated assets.h names both: ASSET_HERO, SCENE_CRYPT.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <dn/fixed.h>
#include <dn/result.h>

/* 0 is no asset, and no scene. */
typedef uint16_t DnAssetId;
typedef uint16_t DnSceneId;

/**
 * Replaces the current scene: rewinds the scene arenas, then fills work RAM, video memory and
 * sound RAM in one sweep of the disc. Pointers into the old scene die, so stop drawing and playing
 * its assets first. Blocks, and stops CD audio.
 *
 * Returns DN_OK, DN_ERR_ARGUMENT, DN_ERR_NO_RAM, DN_ERR_FORMAT (damaged, or from another build) or
 * an error of the drive. After a failure no scene is loaded.
 */
DnResult dn_scene_load(DnSceneId scene);

/**
 * The same without blocking. Call dn_scene_poll() once a frame until it stops returning
 * DN_BUSY; it then gives the load's result. Meanwhile only [always] assets may be used.
 */
DnResult dn_scene_begin(DnSceneId scene);
DnResult dn_scene_poll(void);

/** How far the load has come, from 0 to DN_FIXED_ONE. */
DnFixed dn_scene_progress(void);

/** 0 while none is loaded. */
DnSceneId dn_scene_current(void);

/** An asset's parts in high and low work RAM: 16-byte aligned, or NULL where it has none. */
typedef struct DnAsset {
    const void *high, *low;
    uint32_t high_size, low_size; /* Bytes. */
} DnAsset;

/**
 * Finds a loaded asset of the kind that `magic` names. It lives as long as its scene.
 *
 * Returns DN_OK, DN_ERR_NOT_LOADED, or DN_ERR_FORMAT for another kind or version.
 * On failure *out is zeroed.
 */
DnResult dn_asset_find(DnAssetId id, uint32_t magic, uint16_t version, DnAsset *out);

/** The bytes of a `data` asset. `size` may be NULL. Fails as dn_asset_find() does. */
DnResult dn_data_find(DnAssetId id, const void **data, uint32_t *size);

/**
 * Starts at 0, and rises whenever `dione run --watch` has replaced loaded assets, which it does in
 * dn_frame_begin(). What dn_..._find() and dn_..._open() gave stays valid, and the engine refreshes
 * what it made from them. A game that wants to show moved entities reads them again.
 */
uint32_t dn_assets_edition(void);

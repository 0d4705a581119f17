/*
 * dn/vdp1.h: raw VDP1 commands and textures, below the mesh renderer. Master SH-2 only.
 * format/vdp1.h names the commands' fields. Debug builds check each list against the console's
 * rules.
 */
#pragma once

#include "format/vdp1.h"

#include <dn/scene.h>
#include <dn/view.h>
#include <stddef.h>

typedef enum DnLayer {
    DN_LAYER_BACK,  /* Under every view. */
    DN_LAYER_FRONT, /* Over every view: the HUD. */
} DnLayer;

/**
 * Adds `count` cleared commands to a layer, over those that it has, for you to fill before the
 * frame ends. Coordinates count from the screen's top left. Leave `link` and the DN_CMD_LINK_MASK
 * bits alone. Layers get their room before views do, so a crowded view never costs the HUD.
 * Returns NULL if the list is full.
 */
DnCommand *dn_vdp1_commands(DnFrame *frame, DnLayer layer, int count);

/** Gives one of those commands a Gouraud table, and the mode bit. False if the list is full. */
bool dn_vdp1_shade(DnFrame *frame, DnCommand *command, const DnGouraud *table);

/**
 * Sorts a copy of `command` in among a view's meshes, as if it lay at `position`. Its coordinates
 * count from the screen's top left: see dn_view_project. `table` may be NULL.
 */
void dn_vdp1_sort(DnView *view, DnVec3 position, const DnCommand *command, const DnGouraud *table);

/**
 * Finds a loaded `texture` asset's frames, which live as long as its scene. `frame_count` may be
 * NULL. Fails as dn_asset_find does, and *frames is then NULL.
 */
DnResult dn_texture_find(DnAssetId asset, const DnTexture **frames, int *frame_count);

typedef struct DnTextureDesc {
    const void *texels;    /* Rows from the top; at 4 bits, the left texel is the high half. */
    uint16_t width;        /* 8 to 504, in eights. */
    uint16_t height;       /* 1 to 255. */
    uint16_t colour_mode;  /* DN_MODE_BANK_16 to DN_MODE_RGB. */
    uint16_t first_colour; /* Banks: the colour RAM entry of texel 0, a multiple of their size. */
    const uint16_t *table; /* DN_MODE_TABLE_16: 16 colours. */
    bool cut_out;          /* Texel 0 is a hole. */
} DnTextureDesc;

/**
 * Copies a texture into the memory that the scene leaves free, where it stays until the next scene
 * is loaded. Returns DN_OK, DN_ERR_ARGUMENT or DN_ERR_NO_VRAM.
 */
DnResult dn_texture_make(const DnTextureDesc *desc, DnTexture *out);

/**
 * Copies an even number of bytes to an even offset in VDP1's memory, at once. VDP1 may be drawing
 * the previous frame: write only what that does not use, or call dn_vdp1_wait first.
 */
void dn_vdp1_write(uint32_t offset, const void *data, size_t size);

/** Waits until VDP1 has drawn every frame that has ended. */
void dn_vdp1_wait(void);

/*
 * dn/sprite.h: drawing sprites with VDP1, alone or together with 3D views. Master SH-2 only.
 *
 *     DnCanvas *world = dn_canvas_begin(frame, &(DnCanvasDesc){ .camera = camera });
 *     DnCanvas *hud = dn_canvas_begin(frame, NULL);
 *     dn_sprite_draw(world, hero.sprite, hero.frame, position, NULL);
 *     dn_font_print(hud, font, DN_VEC2(16, 8), NULL, "%06d", score);
 */
#pragma once

#include <dn/palette.h>
#include <dn/sequencer.h>
#include <dn/vdp1.h>

/**
 * Finds a loaded `sprite` asset, which lives as long as its scene. Fails as dn_asset_find does,
 * and *out is then NULL.
 */
DnResult dn_sprite_find(DnAssetId asset, const DnSprite **out);

/** Its colours, for dn/palette.h. Sprites with the very same colours have the same palette. */
DnPalette dn_sprite_palette(const DnSprite *sprite);

/**
 * A sheet of glass to draw on: what is drawn later covers what was drawn earlier. Its pixels are
 * those of a map. At high resolution VDP1 has only every other one, so sprites lose detail.
 */
typedef struct DnCanvas DnCanvas;

typedef struct DnCanvasDesc {
    DnCamera2 camera;    /* The point at the viewport's top left. Zero: positions are its pixels. */
    DnViewport viewport; /* Nothing shows outside it. A width of 0: the whole screen. */
    bool under_views;    /* Behind the 3D views, with DN_LAYER_BACK. Otherwise DN_LAYER_FRONT. */
    bool second_priority; /* See dn_sprite_set_priorities. */
} DnCanvasDesc;

/**
 * Adds a canvas to the frame, over the canvases and raw commands that its layer has so far. You may
 * draw on the frame's canvases in any order. `desc` may be NULL, and is not retained. The canvas
 * lasts until the frame ends, and takes 64 bytes of the frame arena; halts if that is full.
 */
DnCanvas *dn_canvas_begin(DnFrame *frame, const DnCanvasDesc *desc);

/** All zero draws the frame as the artist did. */
typedef struct DnSpriteStyle {
    /* About the pivot, in this order. */
    DnFlip flip;
    DnVec2 scale; /* Up to 64, or 640 pixels; negative flips. An x of 0 is 1; a y of 0 is as x. */
    DnAngle turn; /* Clockwise. */

    uint16_t tint;        /* DN_RGB by which colours are multiplied. 0: none. */
    uint16_t flash;       /* DN_RGB towards which they then move, by */
    uint8_t flash_amount; /* 0 (not at all) to 255 (a silhouette). */
    /*
     * 1 to 7: that many eighths of the VDP2 layers behind show through. Other sprites and polygons
     * never do: they are hidden. Becomes `checkerboard` while there is a second priority.
     */
    uint8_t see_through;
    bool checkerboard; /* Every other pixel: anything shows through. */
} DnSpriteStyle;

/**
 * Draws frame number `frame` with its pivot at `position`. `style` may be NULL, and is not
 * retained. What is out of sight costs little; what the list or the sprite's cache has no room for
 * is counted in DnFrameStats.dropped. Halts on a frame that the sprite lacks.
 */
void dn_sprite_draw(DnCanvas *canvas, const DnSprite *sprite, int frame, DnVec2 position,
                    const DnSpriteStyle *style);

/** Fills a rectangle with a DN_RGB colour, for bars and panels. Always at the first priority. */
void dn_canvas_fill(DnCanvas *canvas, DnRect rect, uint16_t colour);

/**
 * Places VDP1's picture among the VDP2 layers, which have priorities of 1 to 7 too; it covers those
 * of its own priority or less. `first` is for everything but canvases with `second_priority`: use
 * those for a HUD over a foreground layer, or for what hides behind the ground. VDP2 has only these
 * two, so a `second` of 0 leaves that one to translucency, at `first` - 1.
 *
 * At first they are DN_PRIORITY_SPRITES and 0. Takes effect with the frame being built.
 */
void dn_sprite_set_priorities(int first, int second);

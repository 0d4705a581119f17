/*
 * dn/level.h: compiled levels. Master SH-2 only.
 *
 *     DnLevel *level;
 *     DN_CHECK(dn_level_open(ASSET_CRYPT, &level));
 *     DnCamera camera = dn_level_start(level);
 *     ...
 *     DnView *view = dn_level_draw(frame, level, &camera);
 *     dn_mesh_draw(view, hero, &where);
 */
#pragma once

#include <dn/collision.h>
#include <dn/entity.h>
#include <dn/scene.h>
#include <dn/view.h>

typedef struct DnLevel DnLevel;

/**
 * Opens a level that is loaded. The level takes up to 9 KiB of the scene arena, and must be opened
 * again after a scene is loaded.
 *
 * Returns DN_OK, DN_ERR_NO_RAM or an error of dn_asset_find(). On failure *out is NULL.
 */
DnResult dn_level_open(DnAssetId asset, DnLevel **out);

/**
 * Begins a view, as dn_view_begin() does, and draws the level in it. Meshes then drawn in the view
 * take their right place among the level's quads. Call it once for each viewport.
 *
 * The level fades out by the camera's `far`. It gives up detail, and then distance, when the frame
 * would otherwise be late. For a wide-angle look, which costs nothing, raise the camera's `fov`.
 */
DnView *dn_level_draw(DnFrame *frame, DnLevel *level, const DnCamera *camera);

/** The level's `camera` option, or else the start of its tour. */
DnCamera dn_level_start(const DnLevel *level);

/** A closed walk through the level's main spaces, at any time from 0 on. */
DnCamera dn_level_tour(const DnLevel *level, DnFixed seconds);
DnFixed dn_level_tour_seconds(const DnLevel *level);

/** The way that the baked sunlight travels: give it to dn_light_set() so that meshes match. */
DnVec3 dn_level_sunlight(const DnLevel *level);

/** What is solid in it, for dn/collision.h; NULL with the option `collision = no`. */
const DnCollision *dn_level_collision(const DnLevel *level);

typedef enum DnLevelStyle {
    DN_LEVEL_NORMAL,
    DN_LEVEL_WIREFRAME,
    DN_LEVEL_SPRITES,    /* Each quad's texture, undistorted, at its first corner. */
    DN_LEVEL_UNTEXTURED, /* Light alone. */
    DN_LEVEL_OVERDRAW, /* Half transparent: the brighter, the more often a pixel is drawn. Slow. */
    DN_LEVEL_STYLE_COUNT,
} DnLevelStyle;

#define DN_LEVEL_MAX_LAMPS 8

/** A moving light. It lights vertices, on both sides of a wall, and casts no shadow. */
typedef struct DnLamp {
    DnVec3 position;
    DnFixed radius; /* Where it has faded to nothing, up to 60 m. 0: off. */
    uint16_t
        colour; /* DN_RGB that it adds at its centre; 15 in a channel is all there is room for. */
} DnLamp;

typedef struct DnLevelSettings {
    DnLamp lamps[DN_LEVEL_MAX_LAMPS];
    /* Metres that stay in view, fading band included, even if frames are then late. Starts at 12.
     */
    DnFixed least_distance;
    /* Multiplies the distances at which coarser models take over, by 0.1 to 16. 0: adapt it to the
     * frame rate. */
    DnFixed detail;
    DnLevelStyle style;
    bool flat_light; /* Light through palettes alone: quicker on VDP1, but without lamps. */
    bool see_all;    /* Ignores the precomputed visibility. */
    /* In an emulator whose VDP1 is quicker than a console's: use it all. By default a level shows
     * only what a console is estimated to manage. */
    bool emulator_pace;
} DnLevelSettings;

/** Change them at will, except between dn_level_draw() and dn_frame_end(). */
DnLevelSettings *dn_level_settings(DnLevel *level);

/**
 * What the last dn_level_draw() chose. Asking within its frame waits for the slave to walk the
 * tree, so ask after submitting the view's meshes.
 */
typedef struct DnLevelStats {
    DnFixed distance; /* Metres along the view at which the fading band ends. */
    DnFixed clear;    /* And at which it begins. */
    DnFixed detail;   /* As in the settings. */
    int clusters;
    int faces; /* In those clusters, whichever way they face. */
} DnLevelStats;

DnLevelStats dn_level_stats(const DnLevel *level);

/** Marked objects and materials, glTF nodes, and triggers. */
int dn_level_entity_count(const DnLevel *level);

DnEntity dn_level_entity(const DnLevel *level, int index);

/** A number or boolean among an entity's glTF extras; `element` picks from an array, else is 0. */
DnFixed dn_level_entity_number(const DnLevel *level, int index, const char *property, int element,
                               DnFixed fallback);

/** The same for text. */
const char *dn_level_entity_text(const DnLevel *level, int index, const char *property, int element,
                                 const char *fallback);

/* An open level, and one view's pass over it. Lengths are in the level's units unless said. */
#pragma once

#include "format/level.h"
#include "gfx/level/governor.h"
#include "gfx/level/pace.h"
#include "gfx/list/work.h"

#include <dn/level.h>

struct DnLevel {
    DnParts parts;
    const DnLevelHeader *header;
    const DnLevelNode *nodes;
    const DnLevelCluster *clusters;
    int32_t per_metre; /* Units in a metre, times 65536. */
    DnLevelSettings settings;
    DnLevelStats stats;
    DnGovernor governor;
    DnPace pace;
    uint16_t visible_sets[DN_MAX_VIEWS]; /* Those last unpacked, */
    uint8_t *visible;                    /* and for each view, the facings of each leaf. */
    int visible_leaves;                  /* That it has room for. */
    uint32_t edition;
    int16_t uncached[DN_MAX_VIEWS]; /* A cluster in low RAM that each view last drew, or -1. */
};

/* Works out all that follows from the asset. False if the scene arena is full. */
bool dn_level_refresh(DnLevel *level);

DN_INLINE const void *dn_level_follow(const DnLevel *level, DnLink link)
{
    return dn_link_follow(level->parts, link);
}

/* A multiplication is quicker than the SH-2's loop for a shift by a variable. */
DN_INLINE int32_t dn_level_units(const DnLevel *level, DnFixed metres)
{
    return (int32_t)(((int64_t)metres * level->per_metre) >> 32);
}

/* `point` is in the world. */
DN_INLINE void dn_level_to_units(const DnLevel *level, DnVec3 point, int32_t units[3])
{
    units[0] = dn_level_units(level, point.x - level->header->origin[0]);
    units[1] = dn_level_units(level, point.y - level->header->origin[1]);
    units[2] = dn_level_units(level, point.z - level->header->origin[2]);
}

enum {
    DN_UNITS_PER_DEPTH = 4, /* Of DnVertex.depth. */
    /* A cluster's run can be broken this often, to let moving things in between its quads. */
    DN_NEAR_LAYERS = 3,
    DN_LAYER_OCCUPANTS = 3, /* The largest of each layer, which decide where it goes. */
};

typedef struct DnOccupant {
    DnMeshVector centre;
    int16_t radius; /* 0: none. */
} DnOccupant;

typedef struct DnLayers {
    const struct DnLevelPass *pass;
    const struct DnLevelItem *item;
    DnOccupant occupants[DN_NEAR_LAYERS][DN_LAYER_OCCUPANTS]; /* The nearest layer first. */
} DnLayers;

enum {
    DN_ITEM_CLIPPED = 1, /* Reaches outside the view. */
    DN_ITEM_CHECKED = 2, /* So far that it may cross the near plane or leave VDP1's range. */
    DN_ITEM_LIT = 4,     /* A lamp reaches it. */
};

/* A cluster that is in view. */
typedef struct DnLevelItem {
    const DnLevelNode *node;
    const DnLevelCluster *cluster;
    DnLayers *layers;          /* NULL while nothing moves in it. */
    int32_t nearest, farthest; /* View z. */
    uint16_t slot;             /* The first and nearest of 1 + `layer_count`. */
    uint8_t layer_count;       /* 0 if it is not drawn after all. */
    uint8_t flags;             /* DN_ITEM_ bits. */
    uint8_t facings;           /* A bit for each that may show. */
    uint8_t claimed;           /* By the CPU that draws it, */
    int8_t drawn;              /* which then says how many faces its run has; until then -1. */
} DnLevelItem;

/* Items that are submitted as one, so that what they share is set up once. */
typedef struct DnLevelBatch {
    const struct DnLevelPass *pass;
    DnLevelItem *first, *last;
    bool is_early; /* As in DnEarlyWork. */
} DnLevelBatch;

typedef struct DnPassLamp {
    int32_t position[3], radius;
    int32_t per_square; /* Strength lost to a square unit of distance, times 2^32. */
    uint32_t colour;    /* Ten bits to a channel. */
} DnPassLamp;

/* A node's mark is the count of items nearer than it, and one of these unless it was culled. */
enum { DN_MARK_OPENED = 0x8000, DN_MARK_DRAWN = 0x4000, DN_MARK_ITEM = 0x3FFF };

typedef struct DnLevelPass {
    DnProjector projector;
    const DnLevel *level;
    DnView *view;
    const uint32_t *textures;
    const uint16_t *far_banks;
    uint32_t shade_tables, far_colours;
    uint32_t mode;           /* DN_MODE_ bits that all its quads have. */
    uint32_t face_modes;     /* Those that a face may add. */
    uint32_t unclipped_mode; /* And those of a cluster that is wholly in view. */
    uint32_t mipmap_scale;   /* As DN_MIPMAP_SCALE. */
    int32_t eye[3];

    /* The fading band, as the sum of two vertices' depths; and its steps to one of those, 16.16. */
    int32_t band_start, band_end, band_scale;
    int32_t warp_limit; /* Twice the pixels that a texel may be out of place. */
    /* Pixels, for a quad that is wholly on the screen and for one that is not. */
    int32_t longest_edge, longest_clipped_edge;

    int32_t suspect_area; /* Twice the pixels above which a quad is checked for both. */
    uint32_t half_screen; /* A packed point, just outside the viewport's bottom right. */

    DnPace *pace;             /* NULL unless it is to be sampled. */
    bool is_inspected;        /* Its commands are squared off, sampled or restyled. */
    uint8_t sliver_thickness; /* For dn_square_slivers(); 0 leaves them. */

    int32_t sight_allowance; /* Faces that sight lines to moving things may still be tested on. */
    int32_t careful_depth;   /* A moving thing beyond it is simply drawn after its cluster. */

    int lamp_count;
    DnPassLamp lamps[DN_LEVEL_MAX_LAMPS];

    uint16_t *marks;    /* By node; set only for those that the walk reached. */
    DnChain *runs;      /* By slot. */
    DnLevelItem *items; /* Nearest first, and then an empty one. */
    int item_count, item_capacity;
    int32_t deepest; /* The farthest view z of any. */
} DnLevelPass;

/*
 * Lists the clusters in view, as far as view z `far`, at the `detail` of DnLevelSettings.
 * `visible` has the facings of each leaf, or is NULL. Returns whether anything lay beyond `far`.
 */
bool dn_level_walk(DnLevelPass *pass, const uint8_t *visible, int32_t far, DnFixed detail);

/* Moves a cluster to high RAM, and may move others back: so none may be in use. */
void dn_level_cache_cluster(const DnLevel *level, int index);

/* A DnWorkFunction for a DnLevelBatch. */
void dn_level_draw_batch(DnWorker *worker, const void *data);

/* A DnWorkFunction for a DnLayers: breaks a cluster's run, to let its occupants in. */
void dn_level_admit_occupants(DnWorker *worker, const void *data);

/* A DnPlacer for a DnLevelPass. */
int dn_level_place(void *data, DnVec3 centre, DnFixed radius);

void dn_level_prepare_lamps(DnLevelPass *pass);
bool dn_level_lamps_reach(const DnLevelPass *pass, const DnLevelNode *node);

/* A DnWorkFunction for a DnLevelPass: half-transparency needs something under it to blend with. */
void dn_level_draw_overdraw_ground(DnWorker *worker, const void *data);

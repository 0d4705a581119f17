/* Loading a zone and playing it to its end. */
#pragma once

#include "show.h"

enum { ZONE_COUNT = 3 };

typedef struct Zone {
    const char *name;
    uint16_t colour;
    DnSceneId scene;
    DnAssetId terrain, tune, run;
} Zone;

extern const Zone zones[ZONE_COUNT];

typedef struct Stage {
    const DnTerrain *terrain;
    DnMap *map;
} Stage;

/* Expects a dark screen, and leaves one. Shows `caption`, if any, while it loads. */
Stage zone_load(const Zone *zone, const char *heading, const char *caption);

/* dn_frame_tick, or with -D PACE that many steps for each of its own. */
bool next_step(DnFrame *frame);

typedef enum Driver {
    BY_PLAYER,
    BY_RECORDING,
    AS_DEMO, /* By the recording, until a button is pressed. */
} Driver;

/* Whether the goal was reached before the lives ran out or the player left. Ends on a dark screen.
 */
bool zone_play(int number, Driver driver, Tally *tally);

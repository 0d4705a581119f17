/* What the example shows: rooms of up to four exhibits, each room a scene of dione.ini. */
#pragma once

#include <dn/dn.h>

#define MAX_EXHIBITS 4

typedef struct Exhibit {
    DnAssetId asset; /* 0 ends the list. */
    const char *caption;
    uint8_t banks; /* Ramps to swap between; 0 for none. */
    bool sways;    /* Instead of spinning, so that its back stays hidden. */
} Exhibit;

typedef struct Room {
    DnSceneId scene;
    const char *title;
    int seconds; /* That it stays when left alone. */
    Exhibit exhibits[MAX_EXHIBITS];
    DnAssetId reflection;
} Room;

extern const Room rooms[];
extern const int room_count;

/* What the jukebox is doing. The menu changes it, and the stage shows it. */
#pragma once

#include <dn/dn.h>

enum { SONG_COUNT = 3, PLACE_COUNT = 2, MAX_VOLUME = 8 };

typedef struct Song {
    const char *title, *kind;
    DnAssetId asset;
} Song;

extern const Song songs[SONG_COUNT];

/* All that is saved. */
typedef struct Settings {
    uint8_t song, volume, place;
} Settings;

typedef struct Jukebox {
    Settings settings;
    const char *message; /* What came of the last save or load, or NULL. */

    bool loading;
    const DnSky *sky; /* Both NULL while a place is loading. */
    const DnFloor *floor;

    DnVoice saucer;
    DnAngle saucer_angle;
    int chord_notes_left;
} Jukebox;

void jukebox_start(Jukebox *jukebox);
void jukebox_step(Jukebox *jukebox);

/* Once a frame. */
void jukebox_poll_load(Jukebox *jukebox);

void jukebox_play(Jukebox *jukebox, int song);
void jukebox_set_volume(Jukebox *jukebox, int volume);
void jukebox_go_to(Jukebox *jukebox, int place);
void jukebox_apply(Jukebox *jukebox, Settings settings);
void jukebox_toggle_saucer(Jukebox *jukebox);
DnVec3 jukebox_saucer_position(const Jukebox *jukebox);

void jukebox_save(Jukebox *jukebox);
void jukebox_restore(Jukebox *jukebox);

/* audio/player.h: what each kind of song offers dn/music.h. Called with field tasks held off. */
#pragma once

#include "format/music.h"

#include <dn/file.h>
#include <dn/music.h>

typedef struct DnPlayer {
    /* `file` is a stream's. Only a sequence keeps `song`. */
    DnResult (*start)(const DnSong *song, DnFile file, bool loop);
    /* Once a field. After DN_MUSIC_STOPPED, `stop` follows. Never DN_MUSIC_PAUSED. */
    DnMusicState (*update)(void);
    /* Comes before the first sound. */
    void (*set_loss)(int loss);
    void (*pause)(bool paused);
    void (*stop)(void);
} DnPlayer;

extern const DnPlayer dn_cd_player, dn_stream_player, dn_sequence_player;

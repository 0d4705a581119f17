/*
 * dn/music.h: one song at a time, from CD audio, a stream or a sequence, as the project file says.
 * Master SH-2 only, outside interrupt handlers.
 *
 * Music runs from interrupts, so it keeps time through late frames. Streams and sequences play on
 * through file reads; CD audio waits for them. A sequence stops when its scene is unloaded, so list
 * it under [always] to carry it across. Times are in seconds, on PAL as on NTSC.
 */
#pragma once

#include <dn/scene.h>

typedef struct DnMusicDesc {
    bool loop; /* From the song's loop point if it has one, else from its start. */
    DnFixed fade_in;
} DnMusicDesc;

/**
 * Replaces the current song with a `music` asset. `desc` may be NULL. For a stream this may block
 * to read the disc's directory.
 *
 * Returns DN_OK, DN_ERR_NOT_LOADED, DN_ERR_FORMAT or an error of the drive.
 */
DnResult dn_music_play(DnAssetId id, const DnMusicDesc *desc);

/** Fades out, then stops. 0 is as fast as is free of clicks. */
void dn_music_stop(DnFixed fade_out);

void dn_music_pause(bool paused);

/** Moves the volume of this song and later ones to between 0 and DN_FIXED_ONE, where it starts. */
void dn_music_fade(DnFixed volume, DnFixed seconds);

typedef enum DnMusicState {
    DN_MUSIC_STOPPED, /* Also once the song has ended, or the disc has failed. */
    DN_MUSIC_WAITING, /* For the drive. */
    DN_MUSIC_PLAYING,
    DN_MUSIC_PAUSED,
} DnMusicState;

DnMusicState dn_music_state(void);

/** How long the song has sounded, over all its loops; exact to a field. Wraps after 9 hours. */
DnFixed dn_music_time(void);

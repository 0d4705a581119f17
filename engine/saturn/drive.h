/*
 * saturn/drive.h: the owner of the CD drive. Master only: the game or a field task. Nothing here
 * waits for the disc.
 *
 * A stream is a run of sectors that the drive reads ahead into the CD block's 200-sector buffer;
 * its user takes them from there at its own pace. The drive serves a stream with a rate before its
 * buffer can run dry, the others in the time between, and CD audio when no stream wants data.
 */
#pragma once

#include <dn/result.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct DnDriveStream DnDriveStream;

typedef struct DnDriveStreamDesc {
    uint32_t sector; /* Logical block address of the first. */
    uint32_t count;  /* Sectors; at least 1. */
    uint32_t
        loop_start; /* With `loop`: the sector, counted from the first, that follows the last. */
    bool loop;
    uint16_t rate; /* Sectors a second that must never run dry, up to 100; 0 for a file. */
} DnDriveStreamDesc;

/**
 * Takes the drive over. `on_lid_open` is called, from a field task, if the disc is taken out; if it
 * returns, or there never was a disc, streams end with DN_ERR_DISC_OPEN.
 */
void dn_drive_init(void (*on_lid_open)(void));

/** DN_ERR_FULL if all streams are open, or one with a rate is and this has one too. */
DnResult dn_drive_open(const DnDriveStreamDesc *desc, DnDriveStream **out);

/** Sectors that could be taken now, as counted in this field. Costs no command. */
uint32_t dn_drive_available(const DnDriveStream *stream);

/**
 * Takes up to `max` sectors, as many as have arrived, and sets *count. `destination` is 4-aligned,
 * in work RAM or a video or sound chip; NULL drops them. Returns DN_OK, or from then on the error
 * that ended the stream.
 */
DnResult dn_drive_take(DnDriveStream *stream, void *destination, uint32_t max, uint32_t *count);

/** For a blocking reader that found nothing: lets a moment pass, then looks at the drive again. */
void dn_drive_wait(void);

/** NULL is allowed. */
void dn_drive_close(DnDriveStream *stream);

typedef enum DnDriveAudio {
    DN_DRIVE_AUDIO_STOPPED, /* Never started, stopped, or played to its end. */
    DN_DRIVE_AUDIO_WAITING, /* Seeking, or giving way to data; it goes on where it was. */
    DN_DRIVE_AUDIO_PLAYING,
    DN_DRIVE_AUDIO_PAUSED,
} DnDriveAudio;

/**
 * Plays the first `count` sectors of audio track 2 to 99 (0: all of it), then with `loop` goes
 * back to sector `loop_start` of the track. DN_ERR_NOT_FOUND if the disc has no such track.
 */
DnResult dn_drive_audio_play(int track, uint32_t count, uint32_t loop_start, bool loop);
void dn_drive_audio_pause(bool paused);
void dn_drive_audio_stop(void);
DnDriveAudio dn_drive_audio_state(void);

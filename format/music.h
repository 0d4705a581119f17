/* format/music.h: the three kinds of song, in low work RAM. Units are those of format/sound.h. */
#pragma once

#include "format/sound.h"

#define DN_MUSIC_MAGIC DN_MAGIC('S', 'O', 'N', 'G')
#define DN_MUSIC_VERSION 1

typedef enum DnSongKind { DN_SONG_CD, DN_SONG_STREAM, DN_SONG_SEQUENCE, DN_SONG_KINDS } DnSongKind;

/* Places in a song count CD sectors, stream blocks or event words. */
typedef struct DnSong {
    uint32_t magic;
    uint16_t version;
    uint16_t kind;
    uint32_t end;        /* Where it stops when played once. */
    uint32_t loop_start; /* Where it goes on from `loop_end` when looped. */
    uint32_t loop_end;
    int16_t loss; /* Added to the game's volume. */

    uint16_t track; /* CD. */

    uint32_t loop_entry; /* Stream: where it starts when looped; the loop counts from here. */
    uint16_t channels;   /* 1 or 2. */
    int16_t pitch;
    uint16_t sectors_per_second;
    char file[16];

    uint16_t tone_count; /* Sequence: this many DnTone follow, then the events. */
} DnSong;

enum { DN_CD_SECTOR_FRAMES = 588 };

/* A stream's block is one sector of 16-bit samples for each channel. */
enum { DN_STREAM_BLOCK_SAMPLES = 1024 };

/* One sample of a sequence's bank, and how it is shaped. */
typedef struct DnTone {
    DnWave wave;
    uint16_t rates, release; /* DN_ENVELOPE_RATES, DN_ENVELOPE_RELEASE. */
    int16_t pan;
    uint16_t unused;
} DnTone;

enum {
    DN_SEQUENCE_CHANNELS = 16,
    DN_SEQUENCE_MAX_TONES = 2048,
    DN_SEQUENCE_MAX_TICKS = 0xFFFF, /* Of one note. */
};

/*
 * Events are 16-bit words. Tempo, pedals, programs and note-offs are resolved by the compiler.
 *
 *   1 channel:4 tone:11, semitones:8 (signed) loss:8, ticks held:16     a note
 *   01 ticks:14                                                        a wait
 *   00 control:10 channel:4, value:16 (signed)                         a DnControl
 */
enum {
    DN_EVENT_NOTE = 0x8000,
    DN_EVENT_NOTE_CHANNEL_SHIFT = 11,
    DN_EVENT_WAIT = 0x4000,
    DN_EVENT_MAX_WAIT = DN_EVENT_WAIT - 1,
    DN_EVENT_CONTROL_SHIFT = 4,
};

typedef enum DnControl {
    DN_CONTROL_PITCH,
    DN_CONTROL_LOSS,
    DN_CONTROL_PAN,
    DN_CONTROL_VIBRATO, /* 0 to 7, the chip's depths. */
    DN_CONTROL_REVERB,  /* 0 to 7, the chip's send levels; for new notes. */
    DN_CONTROL_COUNT,
} DnControl;

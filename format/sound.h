/* format/sound.h: sound RAM, and sounds as the sound chip plays them. Big-endian on the disc. */
#pragma once

#include "format/scene.h"

/*
 * Sound RAM holds the 68000's idle loop, then the assets, then one work area. Only one song plays
 * at a time, so that area is a stream's ring or a sequence's reverberation, in turn.
 */
enum {
    DN_SOUND_RAM_ASSETS = 0x100,
    DN_SOUND_RAM_WORK = 0x78000,
    DN_SOUND_RAM_SIZE = 0x80000,
};

enum {
    DN_SOUND_VOICES = 32,
    DN_SOUND_CHIP_RATE = 44100,
    DN_SOUND_TICK_SAMPLES = 256,   /* The driver's clock: 172.27 ticks a second, also on PAL. */
    DN_SOUND_SLOT_SAMPLES = 65535, /* The most that one slot can address. */
};

/*
 * A pitch counts from DN_SOUND_CHIP_RATE in 1/DN_PITCH_OCTAVE of an octave. A loss is an
 * attenuation in the chip's steps, of which 16 halve the amplitude.
 */
enum { DN_PITCH_OCTAVE = 1024, DN_LOSS_HALF = 16, DN_LOSS_SILENT = 255 };

/* Pans run from -DN_PAN_SIDE (left) to DN_PAN_SIDE, at constant power. */
enum { DN_PAN_SIDE = 64 };

/* Envelope rates run from 0 (hold) to DN_RATE_FASTEST; two steps double the speed. */
enum { DN_RATE_FASTEST = 31 };

/* As an attack: full level from the first sample, which should be near 0. */
enum { DN_ATTACK_AT_ONCE = 0x20 | DN_RATE_FASTEST };

/* The chip's two envelope words. `knee` is where the decays meet, in steps of 3 dB. */
#define DN_ENVELOPE_RATES(attack, decay, late_decay) ((attack) | (decay) << 6 | (late_decay) << 11)
#define DN_ENVELOPE_RELEASE(knee, release) ((release) | (knee) << 5)

/* Ticks in which a release at `rate`, at least 1, falls by 60 dB. */
static inline uint32_t dn_release_ticks(uint32_t rate)
{
    return rate >= 30 ? 1 : ((rate & 1 ? 14U : 20U) << (15 - rate / 2) >> 5) + 1;
}

enum { DN_WAVE_8_BIT = 1, DN_WAVE_LOOP = 2 };

/* Samples that one slot plays. One more follows `end`, for the chip to interpolate towards. */
typedef struct DnWave {
    uint32_t address;    /* In sound RAM; even. */
    uint16_t loop_start; /* Samples. */
    uint16_t end;        /* Samples. */
    int16_t pitch;
    uint8_t flags;
    int8_t loss; /* Samples are stored at full scale; this restores their level. */
} DnWave;

/*
 * A longer sound is cut into equal chunks, each between two guards of silence, and played by two
 * slots in turn. The slots start together and loop with a period of two chunks, so they stay in
 * step to the sample; each is muted, pointed at its next chunk and unmuted while it reads silence.
 */
enum { DN_SOUND_MAX_CHUNK = 20000, DN_SOUND_MAX_GUARD = 2048 };

#define DN_SOUND_MAGIC DN_MAGIC('S', 'N', 'D', ' ')
#define DN_SOUND_VERSION 1

/* What a sound keeps in work RAM. */
typedef struct DnSoundHeader {
    uint32_t magic;
    uint16_t version;
    uint16_t chunk_count; /* 0: `wave` is the whole sound. Else it is the first chunk. */
    DnWave wave;
    uint16_t guard;      /* Samples of silence after each chunk. */
    uint16_t loop_chunk; /* The one that follows the last. */
} DnSoundHeader;

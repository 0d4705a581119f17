/*
 * dn/sound.h: sound effects. Master SH-2 only, outside interrupt handlers.
 *
 * The 32 voices are shared with music. Calls do not wait: a sound starts within 6 ms, or 12 ms if
 * another has to fade out of its voice first. Changes of volume and pan glide, so they never click.
 * A scene's sounds stop when it is unloaded.
 */
#pragma once

#include <dn/scene.h>
#include <dn/vector.h>

#define DN_VOICE_COUNT 32

/** One playing of a sound; 0 is none. Once it has ended, calls with it do nothing. */
typedef uint32_t DnVoice;

/** For a DnSoundDesc, where a volume of 0 means full. */
#define DN_SILENT 1

typedef struct DnSoundDesc {
    DnFixed volume;  /* Amplitude, up to 2. 0: DN_FIXED_ONE, which leaves 6 dB of headroom. */
    DnFixed pan;     /* -1 is left, 1 is right. */
    DnFixed pitch;   /* Speed: 2 is an octave up. 0: DN_FIXED_ONE. */
    int8_t priority; /* With no voice free, the oldest sound of no higher priority gives way. */
    bool restart;    /* Stops other playings of the same sound. */
    DnFixed range;   /* For dn_sound_play_at: silent this far off, full within 1/16. 0: 48 m. */
} DnSoundDesc;

/**
 * Starts a `sound` asset. One with a loop plays until it is stopped, and gives way only to another
 * loop or a higher priority. `desc` and `out` may be NULL.
 *
 * Returns DN_OK, DN_ERR_NO_VOICE, DN_ERR_NOT_LOADED or DN_ERR_FORMAT. On failure *out is 0.
 */
DnResult dn_sound_play(DnAssetId sound, const DnSoundDesc *desc, DnVoice *out);

/** The same at a place in the world: distance and direction to the listener set level and pan. */
DnResult dn_sound_play_at(DnAssetId sound, DnVec3 position, const DnSoundDesc *desc, DnVoice *out);

/**
 * Places the ears; `right` has length 1. They start at the origin, with +x to the right. Sounds
 * follow moves one after another, 6 ms apart.
 */
void dn_sound_set_listener(DnVec3 position, DnVec3 right);

/** Scales all effects, playing or to come: 0 to DN_FIXED_ONE. */
void dn_sound_set_volume(DnFixed volume);

void dn_sound_stop_all(void);

bool dn_voice_playing(DnVoice voice);
void dn_voice_stop(DnVoice voice);

/** As in DnSoundDesc, but 0 is silent. */
void dn_voice_set_volume(DnVoice voice, DnFixed volume);

/** Also detaches the sound from its place in the world. */
void dn_voice_set_pan(DnVoice voice, DnFixed pan);

/** A sound of over 65,535 samples goes no more than an octave up. */
void dn_voice_set_pitch(DnVoice voice, DnFixed pitch);

void dn_voice_set_position(DnVoice voice, DnVec3 position);

typedef enum DnVoiceUse { DN_VOICE_IDLE, DN_VOICE_EFFECT, DN_VOICE_MUSIC } DnVoiceUse;

/** What one of the chip's voices is doing, for meters and debugging. */
typedef struct DnVoiceMeter {
    DnVoiceUse use;
    uint32_t serial; /* Changes with each sound or note. */
    bool released;   /* The note is dying away. */
    uint8_t channel; /* Of a sequence's note: 0 to 15. */
    uint8_t level;   /* As set, before its envelope: 255 is the loudest, and 16 less is half. */
} DnVoiceMeter;

/** `index` is below DN_VOICE_COUNT. */
DnVoiceMeter dn_voice_meter(int index);

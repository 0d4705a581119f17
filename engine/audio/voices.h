/*
 * audio/voices.h: who has each of the chip's slots, and what they are to be told.
 *
 * Callers only note what they want; the tick tells the chip. So a slot is never keyed on while it
 * still sounds, nor off and on within a sample. Call from the tick or under dn_scsp_lock.
 */
#pragma once

#include "saturn/scsp.h"

/** A bit for each slot. */
typedef uint32_t DnSlots;

extern const DnSlots dn_slot_bits[DN_SOUND_VOICES];

/** Removes the lowest slot from a set that is not empty, and returns its number. */
int dn_slots_take(DnSlots *slots);

/** Settings that are added to those of several voices: a sequence's channel, or all effects. */
typedef struct DnVoiceGroup {
    DnSlots slots;
    int16_t pitch, loss, pan;
    uint8_t vibrato;
    uint8_t channel; /* For meters. */
} DnVoiceGroup;

/** A voice is taken only for one of the same rank or higher. Effects lie between the two. */
enum { DN_RANK_RELEASED = 0, DN_RANK_MUSIC = 0xFFFF };

typedef struct DnVoiceState {
    DnScspPatch patch;
    uint16_t rank;
    DnVoiceGroup *group;
    void (*expire)(int slot); /* Runs in the tick when the countdown ends. */
    DnSlots team;             /* Slots that were claimed together, and start and end together. */
    uint32_t serial;          /* Of the claim. */
    int16_t pitch, loss, pan; /* Before the group's and the wave's. */
    bool muted;               /* Unlike a loss, takes effect without a glide. */
    bool counts_samples;      /* The countdown is in 1/256 samples played, not in ticks. */
    uint8_t chip_loss;        /* Private: how far the glides have come. */
    int8_t chip_pan;
} DnVoiceState;

extern DnVoiceState dn_voices[DN_SOUND_VOICES];

/** Plays a wave as it is. A loop may start anywhere in its swing, so it fades in for 2 ms. */
static inline DnScspPatch dn_plain_patch(DnWave wave)
{
    enum { SOFT_ATTACK = 25 };
    int attack = wave.flags & DN_WAVE_LOOP ? SOFT_ATTACK : DN_ATTACK_AT_ONCE;
    return (DnScspPatch){ .wave = wave,
                          .rates = DN_ENVELOPE_RATES(attack, 0, 0),
                          .release = DN_ENVELOPE_RELEASE(0, DN_RATE_FASTEST) };
}

/**
 * Takes 1 or 2 slots: free ones, else those of the lowest rank, oldest first. Returns 0 and harms
 * nothing if there are too few. Fill in the voices before the next tick, which starts them.
 */
DnSlots dn_voices_claim(int count, DnVoiceGroup *group, uint16_t rank);

/** Adds to a voice's countdown, which starts at 0 and runs once it is positive. */
void dn_voice_count_down(int slot, int32_t amount, void (*expire)(int slot));

/** Lets a voice die away at its release rate, at the lowest rank. */
void dn_voice_release(int slot);

/** Frees a voice's whole team. They fall silent within a tick. */
void dn_voice_end(int slot);
void dn_voices_end(DnSlots slots);

/** Say that the pitch or vibrato, or the loss, pan or mute, of these or of their group changed. */
void dn_voices_retune(DnSlots slots);
void dn_voices_remix(DnSlots slots);

DnSlots dn_voices_in_use(void);

/** The two halves of a tick: running the countdowns, and telling the chip. */
void dn_voices_advance(uint32_t elapsed);
void dn_voices_commit(void);

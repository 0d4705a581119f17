/* saturn/scsp.h: the sound chip. Master only. Units are those of format/sound.h. */
#pragma once

#include "format/sound.h"

#include <dn/result.h>
#include <stdbool.h>
#include <stdint.h>

/** Silences whatever was left playing and parks the 68000 in a loop. DN_OK or DN_ERR_TIMEOUT. */
DnResult dn_scsp_init(void);

/** Sound RAM as the SH-2 sees it. It takes 16-bit accesses only. */
volatile uint16_t *dn_scsp_ram(uint32_t address);

/* ---- Slots ---- */

/** What a slot needs before it is keyed on, but for its pitch, loss and pan. */
typedef struct DnScspPatch {
    DnWave wave;
    uint16_t rates, release; /* DN_ENVELOPE_RATES, DN_ENVELOPE_RELEASE. */
    uint8_t vibrato;         /* As dn_scsp_set_vibrato. */
    uint8_t reverb;          /* 0 is dry, 7 sends all; a step is 6 dB. */
} DnScspPatch;

/** The slot must be silent and keyed off. It starts at the next dn_scsp_apply_keys. */
void dn_scsp_key_on(int slot, const DnScspPatch *patch);

/** Releases at the patch's rate, or with `cut` within a tick, from the next dn_scsp_apply_keys. */
void dn_scsp_key_off(int slot, bool cut);

/** Starts and releases slots on one sample. A slot needs two samples between off and on. */
void dn_scsp_apply_keys(void);

/** Moves the samples under a playing slot. Not atomic: mute the slot first. */
void dn_scsp_set_address(int slot, uint32_t address);

/** Returns the speed that the chip rounds it to: samples a tick, with 8 bits of fraction. */
uint32_t dn_scsp_set_pitch(int slot, int pitch);

void dn_scsp_set_loss(int slot, int loss);

/** Each step from 0, negative to the left, takes 3 dB off the far side; the last takes it all. */
#define DN_SCSP_PAN_STEPS 15
void dn_scsp_set_pan(int slot, int steps);

/** 0 is none; 1 swings 3.4 cents each way in Mednafen, and each step up to 7 doubles that. */
void dn_scsp_set_vibrato(int slot, int depth);

/* ---- The tick ---- */

/**
 * Calls `tick` from an interrupt every DN_SOUND_TICK_SAMPLES of the chip's own clock, with the
 * number of ticks since the last call: 1, unless interrupts were masked for long.
 */
void dn_scsp_start_ticks(void (*tick)(uint32_t elapsed));

/** Holds the tick off, with all interrupts, until the result is passed to dn_scsp_unlock. Nests. */
uint32_t dn_scsp_lock(void);
void dn_scsp_unlock(uint32_t lock);

/* ---- The DSP ---- */

/** Loads the program that carries CD audio and reverberation, both turned off. */
void dn_scsp_start_dsp(void);

/** Glides there, which takes up to 2 ms. */
void dn_scsp_set_cd_loss(int loss);

/** Reverberation uses the work area of sound RAM while it is on. Turning it on takes 10 ms. */
void dn_scsp_set_reverb(bool on);

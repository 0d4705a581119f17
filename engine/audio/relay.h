/* audio/relay.h: a sound too long for one slot, played by two in turn (see format/sound.h). */
#pragma once

#include "audio/voices.h"

/** The guards leave time to change chunks up to this far above the sound's own pitch. */
#define DN_RELAY_MAX_PITCH DN_PITCH_OCTAVE

/** Sets up two voices that were just claimed. `sound` must last while they play. */
void dn_relay_start(DnSlots team, const DnSoundHeader *sound);

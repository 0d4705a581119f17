/* audio/audio.h: what effects and music share: the tick, and units. */
#pragma once

#include <dn/fixed.h>

/** Starts the tick on first use, so a silent game neither links nor runs it. */
void dn_audio_start(void);

/** Ticks since dn_audio_start. */
uint32_t dn_audio_ticks(void);

/* Each user has one hook of each kind, so that a game links only the users that it calls. */
typedef enum DnAudioUser { DN_AUDIO_EFFECTS, DN_AUDIO_MUSIC, DN_AUDIO_USERS } DnAudioUser;

/** `hook` runs in each tick, before the chip is told; NULL for none. */
void dn_audio_on_tick(DnAudioUser user, void (*hook)(uint32_t elapsed));

/** `hook` runs in dn_audio_drop_unloaded. */
void dn_audio_on_unload(DnAudioUser user, void (*hook)(void));

/** Stops what plays from assets that are no longer loaded. For the scene loader. */
void dn_audio_drop_unloaded(void);

/** A ratio of speeds as a pitch. Ratios below 1/65536 count as that. */
int dn_pitch_from_ratio(DnFixed ratio);

/** Negative above DN_FIXED_ONE. A volume of 0 stays silent whatever is added to it. */
int dn_loss_from_volume(DnFixed volume);

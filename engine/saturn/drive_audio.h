/* saturn/drive_audio.h: how the drive's owner lends the pickup to CD audio. */
#pragma once

#include <stdbool.h>

/** Data has taken the pickup. */
void dn_drive_audio_yield(void);

/** Called in each field in which no data is wanted. */
void dn_drive_audio_update(void);

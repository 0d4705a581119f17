/*
 * dn/replay.h: recording the pads step by step, and playing them back. A game that starts both
 * from the same state, and changes only in steps, repeats itself exactly: at any frame rate, on
 * NTSC and on PAL. Recordings are plain bytes, fit for a data file or a save. Master SH-2 only.
 */
#pragma once

#include <dn/result.h>
#include <stdbool.h>
#include <stddef.h>

/** Records from the next step on. Each change of a pad takes 9 bytes. `buffer` is retained. */
void dn_record_start(void *buffer, size_t capacity);

/** Sets the recording's size. DN_ERR_FULL if it ran out of room; what fitted still replays. */
DnResult dn_record_stop(size_t *size);

/** From the next step on, dn_pad gives the recording, which is retained. DN_OK or DN_ERR_FORMAT. */
DnResult dn_replay_start(const void *recording, size_t size);

/** Whether the next step will come from the recording. */
bool dn_replay_active(void);

void dn_replay_stop(void);

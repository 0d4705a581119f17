/* What differs when a run's game is a Master System or Game Gear cartridge. */
#pragma once

#include "emulator/run.h"
#include "format/sms.h"

/* By the name's ending: CONSOLE_SATURN for anything but .sms and .gg. */
Console console_of_file(const char *path);

/* Refuses a file that is no ROM, and options and script lines that need a Saturn. */
gboolean cartridge_check_run(const RunDesc *desc, const Script *script, GError **error);

/* From the state of such a console: SMS_RAM_SIZE bytes, and the 16 KiB of video RAM. */
const guint8 *cartridge_ram(const State *state);
const guint8 *cartridge_vram(const State *state);

/* FALSE unless the program is running on Dione's runtime. */
gboolean cartridge_status(const State *state, SmsStatus *status);

/* Whether the glasses show the next field to the left eye. */
gboolean cartridge_left_eye_is_next(const State *state);

/* Adds to the run's frames if its state shows a new update. */
void cartridge_note_update(Run *run);

/* The eyes side by side, left first, or in one picture for red and cyan glasses. */
GdkPixbuf *stereo_join(GdkPixbuf *left, GdkPixbuf *right, Stereo stereo);

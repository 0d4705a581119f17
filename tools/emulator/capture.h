/* Reads back the pictures and sound that Mednafen captured, field by field. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "emulator/machine.h"

typedef struct CaptureFile CaptureFile;

/* The part of the captured picture that the console's video mode fills. */
gboolean video_mode_of_state(const Settings *settings, GBytes *packed, VideoMode *mode,
                             GError **error);

/* Stops the machine and opens its capture, which has every field that it ran. */
CaptureFile *capture_open(Machine *machine, GError **error);
void capture_free(CaptureFile *capture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CaptureFile, capture_free)

/* One pixel for each of the console's; on a Saturn, a channel is its 5-bit value times 8. */
GdkPixbuf *capture_picture(const CaptureFile *capture, guint field, VideoMode mode);

/* Big-endian 16-bit stereo at CAPTURE_SAMPLE_RATE. */
const guint8 *capture_sound(const CaptureFile *capture, guint field, gsize *size);

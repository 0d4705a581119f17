/* Cue sheets. */
#pragma once

#include "disc/image.h"

/* Appends the sheet's tracks, measured against their files, to an array of Track. */
gboolean cue_read(const char *path, GArray *tracks, GError **error);

/* The size of a regular file. */
gboolean cue_file_size(const char *path, guint64 *size, GError **error);

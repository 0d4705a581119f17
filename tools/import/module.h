/* Tracker modules: MOD, S3M, XM, IT and whatever else libopenmpt plays. */
#pragma once

#include "import/recording.h"

gboolean module_recognise(GBytes *file);

/* One pass through the song. `path` is for messages. */
Recording *module_render(GBytes *file, const char *path, double max_seconds, GError **error);

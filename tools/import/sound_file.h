/* WAV, AIFF, FLAC, Ogg, MP3 and whatever else libsndfile reads. */
#pragma once

#include "import/recording.h"

/* From its header; 0 if it is no sound file. */
double sound_file_seconds(const char *path);

/* Mixes more than two channels down. `file` is the contents of `path`. */
Recording *sound_file_read(GBytes *file, const char *path, double max_seconds, GError **error);

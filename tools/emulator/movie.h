/* Writes a QuickTime movie of PNG frames and PCM sound. The same fields give the same bytes. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct Movie Movie;

Movie *movie_new(const char *path, double fields_per_second, GError **error);
void movie_free(Movie *movie);

/* All pictures have one size. `sound` is big-endian 16-bit stereo at CAPTURE_SAMPLE_RATE. */
gboolean movie_add_field(Movie *movie, GdkPixbuf *picture, const void *sound, gsize sound_size,
                         GError **error);

/* Until this succeeds there is no file. */
gboolean movie_finish(Movie *movie, GError **error);

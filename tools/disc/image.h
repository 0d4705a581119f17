/* Reads anyone's disc image: a cue sheet and the files that it names. */
#pragma once

#include <glib.h>

typedef enum TrackMode { TRACK_AUDIO, TRACK_MODE_1, TRACK_MODE_2 } TrackMode;

typedef struct Track {
    guint number, line; /* `line` is in the cue sheet. */
    TrackMode mode;
    guint sector_size;
    gboolean pre_emphasis;

    guint32 start, length; /* In sectors, from INDEX 01. The first track starts at 0. */
    guint32 pause;         /* Before INDEX 01, whether the file holds it or not. */
    guint32 postgap;       /* After `length`, and not in the file. */

    char *path;
    guint64 offset;    /* Of INDEX 01 in the file, in bytes. */
    guint stray_bytes; /* That end the file without filling a sector. */
} Track;

typedef struct DiscImage {
    GArray *tracks; /* Of Track; at least one. */
    GBytes *first_file;
} DiscImage;

/* Also takes a bare .iso, .bin or IP.BIN, as a single track. */
DiscImage *disc_image_open(const char *path, GError **error);
void disc_image_free(DiscImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiscImage, disc_image_free)

static inline const Track *disc_image_track(const DiscImage *image, guint index)
{
    return &g_array_index(image->tracks, Track, index);
}

/* A sector of the first track as it is stored, and its 2048 bytes of data. NULL past the end. */
const guint8 *disc_image_stored_sector(const DiscImage *image, guint32 sector);
const guint8 *disc_image_sector(const DiscImage *image, guint32 sector);

/* Copies data from the first track, starting at `sector`. FALSE if the track is too short. */
gboolean disc_image_read(const DiscImage *image, guint32 sector, void *data, gsize size);

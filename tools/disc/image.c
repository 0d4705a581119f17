#include "disc/image.h"

#include <string.h>

#include "base/error.h"
#include "base/path.h"
#include "disc/cue.h"
#include "disc/sector.h"
#include "format/disc.h"

enum { MODE_2_SUBHEADER_SIZE = 8 };

static void track_clear(gpointer track)
{
    g_free(((Track *)track)->path);
}

static GBytes *map_file(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &cause);
    if (file)
        return g_mapped_file_get_bytes(file);
    fail(error, path, "cannot be read: %s", cause->message);
    return NULL;
}

static gboolean open_bare(DiscImage *image, const char *path, GError **error)
{
    guint64 size = 0;
    if (!cue_file_size(path, &size, error))
        return FALSE;
    image->first_file = map_file(path, error);
    if (!image->first_file)
        return FALSE;
    gboolean raw =
        size >= SECTOR_RAW_SIZE && sector_has_sync(g_bytes_get_data(image->first_file, NULL));
    guint sector_size = raw ? SECTOR_RAW_SIZE : DN_DISC_SECTOR_SIZE;
    Track track = { .number = 1,
                    .mode = TRACK_MODE_1,
                    .sector_size = sector_size,
                    .length = MIN(size / sector_size, G_MAXINT32),
                    .stray_bytes = size % sector_size,
                    .path = g_strdup(path) };
    g_array_append_val(image->tracks, track);
    return TRUE;
}

static gboolean open_sheet(DiscImage *image, const char *path, GError **error)
{
    if (!cue_read(path, image->tracks, error))
        return FALSE;
    image->first_file = map_file(disc_image_track(image, 0)->path, error);
    return image->first_file != NULL;
}

DiscImage *disc_image_open(const char *path, GError **error)
{
    g_autoptr(DiscImage) image = g_new0(DiscImage, 1);
    image->tracks = g_array_new(FALSE, FALSE, sizeof(Track));
    g_array_set_clear_func(image->tracks, track_clear);
    if (!(path_has_extension(path, "cue") ? open_sheet : open_bare)(image, path, error))
        return NULL;
    return g_steal_pointer(&image);
}

void disc_image_free(DiscImage *image)
{
    g_array_unref(image->tracks);
    g_bytes_unref(image->first_file);
    g_free(image);
}

const guint8 *disc_image_stored_sector(const DiscImage *image, guint32 sector)
{
    const Track *track = disc_image_track(image, 0);
    if (sector >= track->length)
        return NULL;
    return g_bytes_get_region(image->first_file, track->sector_size,
                              track->offset + (gsize)sector * track->sector_size, 1);
}

const guint8 *disc_image_sector(const DiscImage *image, guint32 sector)
{
    const Track *track = disc_image_track(image, 0);
    const guint8 *stored = disc_image_stored_sector(image, sector);
    if (!stored)
        return NULL;
    return stored + (track->sector_size == SECTOR_RAW_SIZE ? SECTOR_DATA_OFFSET : 0) +
           (track->mode == TRACK_MODE_2 ? MODE_2_SUBHEADER_SIZE : 0);
}

gboolean disc_image_read(const DiscImage *image, guint32 sector, void *data, gsize size)
{
    for (gsize done = 0; done < size; done += DN_DISC_SECTOR_SIZE) {
        const guint8 *bytes = disc_image_sector(image, sector++);
        if (!bytes)
            return FALSE;
        memcpy((guint8 *)data + done, bytes, MIN(size - done, DN_DISC_SECTOR_SIZE));
    }
    return TRUE;
}

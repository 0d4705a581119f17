/* A disc's ISO 9660 file system, as a stream of 2048-byte sectors. */
#pragma once

#include "disc/disc.h"

typedef struct Filesystem Filesystem;

/* `path` only names the disc in errors. */
Filesystem *filesystem_new(const DiscDesc *desc, const char *path, GError **error);
void filesystem_free(Filesystem *filesystem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Filesystem, filesystem_free)

guint32 filesystem_sector_count(Filesystem *filesystem);

/* Gives the next sector, starting with the disc's header. */
gboolean filesystem_read_sector(Filesystem *filesystem, guint8 *data);

#include "disc/filesystem.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define LIBISOFS_WITHOUT_LIBBURN
#include <libisofs/libisofs.h>

#include "base/error.h"
#include "disc/header.h"

enum { FIXED_TIME = 852076800 /* 1 January 1997 */, VOLUME_NAME_LENGTH = 32 };

struct Filesystem {
    IsoImage *image;
    struct burn_source *sectors;
};

static gpointer start_library(G_GNUC_UNUSED gpointer unused)
{
    iso_init_with_flag(1); /* Leaves the locale alone. */
    iso_set_msgs_severities("NEVER", "NEVER", "");
    iso_nowtime(&(time_t){ FIXED_TIME }, 1);
    return NULL;
}

static gboolean check_files(const DiscDesc *desc, const char *path, GError **error)
{
    gsize room = DN_DISC_PROGRAM_LIMIT - DN_DISC_PROGRAM_ADDRESS;
    gsize size = g_bytes_get_size(desc->program);
    if (size == 0 || size > room)
        return fail(error, path, "the program has %zu bytes, but a BIOS loads from 1 to %zu", size,
                    room);
    if (desc->file_count >= DISC_MAX_FILES)
        return fail(error, path, "%u files are too many: a disc holds %d beside the program",
                    desc->file_count, DISC_MAX_FILES - 1);
    for (guint i = 0; i < desc->file_count; i++) {
        const char *name = desc->files[i].name;
        if (!g_regex_match_simple("^[A-Z0-9_]{1,8}(\\.[A-Z0-9_]{1,3})?\\z", name, 0, 0))
            return fail(error, path, "'%s' is not an upper-case 8.3 name; rename it", name);
        if (strcmp(name, DN_DISC_PROGRAM_NAME) <= 0)
            return fail(error, path, "'%s' would be booted in place of the program; rename it",
                        name);
    }
    return TRUE;
}

/* Files with greater weight come first. */
static int add_file(IsoImage *image, const char *name, GBytes *bytes, int weight)
{
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);
    unsigned char *copy = g_malloc(size + 1); /* The stream frees it. */
    if (size > 0)
        memcpy(copy, data, size);
    IsoStream *stream;
    IsoFile *file;
    int status = iso_memory_stream_new(copy, size, &stream);
    if (status < 0)
        return status;
    status = iso_tree_add_new_file(iso_image_get_root(image), name, stream, &file);
    if (status < 0)
        iso_stream_unref(stream);
    else
        iso_node_set_sort_weight((IsoNode *)file, weight);
    return status;
}

static int make_tree(Filesystem *filesystem, const DiscDesc *desc, const DnDiscHeader *header)
{
    g_autofree char *volume = g_ascii_strup(header->title, VOLUME_NAME_LENGTH);
    g_strcanon(g_strstrip(volume), G_CSET_A_2_Z G_CSET_DIGITS, '_');
    int status = iso_image_new(volume, &filesystem->image);
    if (status < 0)
        return status;
    iso_image_set_system_id(filesystem->image, "SEGA SEGASATURN");
    status = add_file(filesystem->image, DN_DISC_PROGRAM_NAME, desc->program, DISC_MAX_FILES);
    for (guint i = 0; i < desc->file_count && status >= 0; i++)
        status = add_file(filesystem->image, desc->files[i].name, desc->files[i].bytes,
                          DISC_MAX_FILES - 1 - (int)i);
    return status;
}

static int start_stream(Filesystem *filesystem, guint8 *header)
{
    IsoWriteOpts *options;
    int status = iso_write_opts_new(&options, 0); /* Plain level 1, with no extensions. */
    if (status < 0)
        return status;
    iso_write_opts_set_sort_files(options, TRUE);
    iso_write_opts_set_always_gmt(options, TRUE);
    iso_write_opts_set_replace_timestamps(options, 2);
    iso_write_opts_set_default_timestamp(options, FIXED_TIME);
    iso_write_opts_set_output_charset(options, "UTF-8");
    iso_write_opts_set_system_area(options, (char *)header, 0, 0);
    status = iso_image_create_burn_source(filesystem->image, options, &filesystem->sectors);
    iso_write_opts_free(options);
    return status;
}

Filesystem *filesystem_new(const DiscDesc *desc, const char *path, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start_library, NULL);
    if (!check_files(desc, path, error))
        return NULL;

    g_autofree guint8 *header = g_malloc(DN_DISC_HEADER_MAX_SIZE);
    header_make(desc, header);
    g_autoptr(Filesystem) filesystem = g_new0(Filesystem, 1);
    int status = make_tree(filesystem, desc, (const DnDiscHeader *)header);
    if (status >= 0)
        status = start_stream(filesystem, header);
    if (status < 0) {
        fail(error, path, "cannot lay out the files: %s", iso_error_to_msg(status));
        return NULL;
    }
    return g_steal_pointer(&filesystem);
}

void filesystem_free(Filesystem *filesystem)
{
    if (filesystem->sectors) {
        filesystem->sectors->cancel(filesystem->sectors);
        filesystem->sectors->free_data(filesystem->sectors);
        free(filesystem->sectors);
    }
    if (filesystem->image)
        iso_image_unref(filesystem->image);
    g_free(filesystem);
}

guint32 filesystem_sector_count(Filesystem *filesystem)
{
    return filesystem->sectors->get_size(filesystem->sectors) / DN_DISC_SECTOR_SIZE;
}

gboolean filesystem_read_sector(Filesystem *filesystem, guint8 *data)
{
    return filesystem->sectors->read_xt(filesystem->sectors, data, DN_DISC_SECTOR_SIZE) ==
           DN_DISC_SECTOR_SIZE;
}

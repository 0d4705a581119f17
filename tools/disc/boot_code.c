#include "disc/boot_code.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "disc/image.h"
#include "format/disc.h"

char *boot_code_path(void)
{
    return g_build_filename(g_get_user_data_dir(), "dione", "boot-code.bin", NULL);
}

gboolean boot_code_matches(const guint8 *code, const char *sha256)
{
    g_autofree char *hash =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, code, DN_DISC_BOOT_CODE_SIZE);
    return g_str_equal(hash, sha256);
}

gboolean boot_code_load(const char *sha256, GBytes **code, GError **error)
{
    *code = NULL;
    g_autofree char *path = boot_code_path();
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes)
        return FALSE;
    if (g_bytes_get_size(bytes) != DN_DISC_BOOT_CODE_SIZE ||
        !boot_code_matches(g_bytes_get_data(bytes, NULL), sha256))
        return fail(error, path,
                    "is not Sega's boot code; delete it, or run 'dione boot-code' again");
    *code = g_steal_pointer(&bytes);
    return TRUE;
}

/* An IP.BIN need not end on a whole sector, and SDKs also keep the code in a file of its own. */
static gboolean find_code(const DiscImage *image, guint8 start[DN_DISC_AREA_BLOCKS_OFFSET])
{
    gsize size;
    const guint8 *file = g_bytes_get_data(image->first_file, &size);
    if (size == DN_DISC_BOOT_CODE_SIZE) {
        memcpy(start + DN_DISC_BOOT_CODE_OFFSET, file, size);
        return TRUE;
    }
    if (!disc_image_read(image, 0, start, DN_DISC_AREA_BLOCKS_OFFSET)) {
        if (size < DN_DISC_AREA_BLOCKS_OFFSET)
            return FALSE;
        memcpy(start, file, DN_DISC_AREA_BLOCKS_OFFSET);
    }
    return memcmp(start, DN_DISC_HARDWARE_ID, strlen(DN_DISC_HARDWARE_ID)) == 0;
}

gboolean boot_code_import(const char *path, const char *sha256, GError **error)
{
    g_autoptr(DiscImage) image = disc_image_open(path, error);
    if (!image)
        return FALSE;
    guint8 start[DN_DISC_AREA_BLOCKS_OFFSET];
    const guint8 *code = start + DN_DISC_BOOT_CODE_OFFSET;
    if (!find_code(image, start))
        return fail(error, path,
                    "does not start as a Saturn disc does; give the .cue, .bin or .iso of a game "
                    "that you own, or its IP.BIN");
    if (!boot_code_matches(code, sha256))
        return fail(error, path,
                    "has a Saturn header, but not Sega's boot code (its SHA-256 differs); use a "
                    "disc that starts on a console");
    g_autofree char *kept = boot_code_path();
    return file_write(kept, code, DN_DISC_BOOT_CODE_SIZE, error);
}

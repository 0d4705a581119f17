/* Raw data: a file's bytes, unchanged, in any memory or as a file on the disc. */
#include "base/file.h"
#include "compile/asset.h"

enum { ON_DISC = DN_MEMORY_COUNT, CHIP_ALIGNMENT = 32 };

static const OptionSpec data_options[] = {
    /* In DnMemory's order. */
    { "memory", OPTION_CHOICE, .preset = "low", .choices = "high low vdp1 vdp2 colour sound disc" },
    { 0 },
};

static gboolean compile_data(AssetBuild *build, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(asset_path(build), error);
    if (!bytes)
        return FALSE;
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);
    int memory = option_int(asset_options(build), "memory");
    if (memory == ON_DISC) {
        asset_add_file(build, "DAT", bytes);
        return TRUE;
    }
    if (memory <= DN_MEMORY_LOW)
        return asset_store(build, memory, data, size, error);
    guint32 address;
    if (!asset_reserve(build, memory, size, CHIP_ALIGNMENT, &address, error))
        return FALSE;
    asset_upload(build, memory, address, data, size);
    asset_define(build, "address", (gint32)address);
    return TRUE;
}

const AssetKind data_kind = {
    .name = "data",
    .magic = DN_DATA_MAGIC,
    .version = DN_DATA_VERSION,
    .memories = 1 << DN_MEMORY_HIGH | 1 << DN_MEMORY_LOW,
    .options = (const OptionSpec *const[]){ data_options, NULL },
    .compile = compile_data,
};

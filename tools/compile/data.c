/* Raw data: a file's bytes, unchanged, in work RAM or as a file on the disc. */
#include "base/file.h"
#include "compile/asset.h"

static const OptionSpec data_options[] = {
    { "memory", OPTION_CHOICE, .preset = "low", .choices = "high low" },
    { 0 },
};

static gboolean compile_data(AssetBuild *build, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(asset_path(build), error);
    if (!bytes)
        return FALSE;
    return asset_store(build, option_int(asset_options(build), "memory"),
                       g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

const AssetKind data_kind = {
    .name = "data",
    .magic = DN_DATA_MAGIC,
    .version = DN_DATA_VERSION,
    .options = (const OptionSpec *const[]){ data_options, NULL },
    .compile = compile_data,
};

#include "project/cartridge.h"

#include "base/error.h"
#include "base/file.h"
#include "base/inputs.h"
#include "base/path.h"
#include "compile/sms/rom.h"
#include "project/html_report.h"
#include "project/report.h"

static void cartridge_clear(void *pointer)
{
    Cartridge *cartridge = pointer;
    g_clear_pointer(&cartridge->assets, rom_assets_free);
    g_bytes_unref(cartridge->symbols);
    g_bytes_unref(cartridge->image);
}

static void rom_asset_clear(void *asset)
{
    g_clear_pointer((AssetOutput **)&((RomAsset *)asset)->compiled, asset_output_free);
}

static const AssetOutput *compile_once(const ProjectAsset *asset, AssetCache *cache, GError **error)
{
    g_autoptr(MemoryMap) map = memory_map_new();
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    AssetJob job = { asset->kind,    asset->name, asset->path,     asset->disc_stem,
                     asset->options, .map = map,  .tracks = tracks };
    return asset_cache_compile(cache, &job, error);
}

static gboolean gather_assets(const Project *project, AssetCache *cache, GArray *assets,
                              GError **error)
{
    for (guint i = 0; i < project->assets->len; i++) {
        const ProjectAsset *from = project->assets->pdata[i];
        RomAsset asset = { from->kind, from->name, from->path, from->options, NULL };
        if (from->kind->compile && !(asset.compiled = compile_once(from, cache, error)))
            return FALSE;
        g_array_append_val(assets, asset);
    }
    asset_cache_prune(cache);
    return TRUE;
}

static gboolean compile_assets(const Project *project, const GArray *assets, GArray *cartridges,
                               GError **error)
{
    for (int kind = 0; kind < SMS_ROM_KINDS; kind++) {
        if (!(project->roms >> kind & 1))
            continue;
        Cartridge cartridge = { kind,
                                .assets = rom_assets_compile((const RomAsset *)(void *)assets->data,
                                                             assets->len, kind, error) };
        if (!cartridge.assets)
            return FALSE;
        g_array_append_val(cartridges, cartridge);
    }
    return TRUE;
}

static GPtrArray *list_inputs(const Project *project, const GPtrArray *files, const GArray *assets)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < files->len; i++)
        g_ptr_array_add(paths, g_strdup(files->pdata[i]));
    g_ptr_array_add(paths, path_absolute(project->file));
    for (guint i = 0; i < assets->len; i++) {
        const RomAsset *asset = &g_array_index(assets, RomAsset, i);
        g_ptr_array_add(paths, g_strdup(asset->path));
        if (options_know(asset->options, "gg") && option_given(asset->options, "gg"))
            g_ptr_array_add(paths, path_absolute(option_text(asset->options, "gg")));
        for (guint j = 0; asset->compiled && j < asset->compiled->inputs->len; j++) {
            const Input *input = asset->compiled->inputs->pdata[j];
            if (input->path)
                g_ptr_array_add(paths, g_strdup(input->path));
        }
    }
    return paths;
}

static gboolean write_cartridge(const Cartridge *cartridge, const char *name, const char *output,
                                BuildResult *result, GError **error)
{
    const RomKind *kind = &rom_kinds[cartridge->kind];
    g_autofree char *file = g_strconcat(name, kind->ending, NULL);
    g_autofree char *symbols = g_strdup_printf("dev/%s.noi", kind->name);
    result->roms[cartridge->kind] = g_build_filename(output, file, NULL);
    return output_check_unread(result->inputs, output, file, error) &&
           output_update(output, file, cartridge->image, error) &&
           output_update(output, symbols, cartridge->symbols, error);
}

static gboolean write_for_editors(const Project *project, const BuildRequest *request,
                                  const GPtrArray *files, const Workspace *workspace,
                                  const Cartridge *first, GError **error)
{
    g_autoptr(GBytes) commands =
        cartridge_compile_commands(project, request, files, workspace->folder, first->kind);
    g_autoptr(GBytes) header = g_bytes_new(first->assets->header->str, first->assets->header->len);
    return output_update(workspace->output, "dev/assets.h", header, error) &&
           output_update(workspace->output, "compile_commands.json", commands, error);
}

BuildResult *cartridge_build(const Project *project, const BuildRequest *request,
                             const GPtrArray *files, const Workspace *workspace, AssetCache *cache,
                             GError **error)
{
    g_autoptr(GArray) assets = g_array_new(FALSE, FALSE, sizeof(RomAsset));
    g_array_set_clear_func(assets, rom_asset_clear);
    g_autoptr(GArray) cartridges = g_array_new(FALSE, FALSE, sizeof(Cartridge));
    g_array_set_clear_func(cartridges, cartridge_clear);
    if (!gather_assets(project, cache, assets, error) ||
        !compile_assets(project, assets, cartridges, error) ||
        !cartridge_link(project, request, files, workspace->folder, cartridges, error))
        return NULL;

    g_autoptr(BuildResult) result = g_new0(BuildResult, 1);
    result->title = g_strdup(option_text(project->options, "title"));
    result->inputs = list_inputs(project, files, assets);
    g_autofree char *name = g_path_get_basename(project->folder);
    for (guint i = 0; i < cartridges->len; i++)
        if (!write_cartridge(&g_array_index(cartridges, Cartridge, i), name, workspace->output,
                             result, error))
            return NULL;
    if (!write_for_editors(project, request, files, workspace,
                           &g_array_index(cartridges, Cartridge, 0), error))
        return NULL;
    if (request->html &&
        !html_report_write_for_cartridges(project, cartridges, request->html, error))
        return NULL;
    result->report = report_make_for_cartridges(cartridges, result->roms);
    return g_steal_pointer(&result);
}

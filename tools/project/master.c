#include "project/master.h"

#include "base/file.h"
#include "disc/boot_code.h"
#include "disc/disc.h"
#include "format/disc.h"
#include "project/bundle.h"

enum { KEY_SIZE = 32 };

/* What the last build wrote, kept in the workspace. */
typedef struct Record {
    char key[KEY_SIZE];
    Master master;
} Record;

static void hash_text(GChecksum *hash, const char *text)
{
    g_checksum_update(hash, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void hash_taken_text(GChecksum *hash, char *text)
{
    hash_text(hash, text);
    g_free(text);
}

static void hash_scene(GChecksum *hash, const PlannedScene *planned)
{
    hash_taken_text(hash, options_describe(planned->scene->options));
    for (guint i = 0; i < planned->outputs->len; i++) {
        const ProjectAsset *asset = planned->scene->assets->pdata[i];
        const AssetOutput *output = planned->outputs->pdata[i];
        hash_taken_text(hash, g_strdup_printf("%u %s %u %s", asset->id, asset->kind->name,
                                              plan_vdp1_free_end(planned), output->digest));
    }
}

/* Covers all that the disc is made from, and the disc's files as they are now. */
static void make_key(const Plan *plan, const DiscDesc *desc, const char *output, char *key)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_MD5);
    hash_taken_text(hash, tool_stamp());
    hash_taken_text(hash, options_describe(plan->project->options));
    hash_taken_text(hash, g_compute_checksum_for_bytes(G_CHECKSUM_MD5, desc->program));
    hash_text(hash, desc->boot_code ? "boot code" : "");
    for (guint i = 0; i < plan->scenes->len; i++)
        hash_scene(hash, plan->scenes->pdata[i]);
    const char *names[] = { OUTPUT_CUE, OUTPUT_BIN };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(output, names[i], NULL);
        hash_taken_text(hash, file_stamp(path));
    }
    memcpy(key, g_checksum_get_string(hash), KEY_SIZE);
}

static void add_asset_files(GArray *files, const Plan *plan)
{
    g_autoptr(GArray) items = plan_items(plan, ASSET_ITEM_FILE);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < items->len; i++) {
        const AssetItem *item = g_array_index(items, PlannedItem, i).item;
        DiscFile file = { item->text, item->bytes };
        if (g_hash_table_add(seen, item->text))
            g_array_append_val(files, file);
    }
}

static GPtrArray *list_tracks(const Plan *plan)
{
    g_autoptr(GArray) items = plan_items(plan, ASSET_ITEM_TRACK);
    GPtrArray *tracks = g_ptr_array_new();
    for (guint i = 0; i < items->len; i++) {
        const AssetItem *item = g_array_index(items, PlannedItem, i).item;
        guint index = item->value - DN_DISC_FIRST_AUDIO_TRACK;
        g_ptr_array_set_size(tracks, (int)MAX(tracks->len, index + 1));
        tracks->pdata[index] = item->bytes;
    }
    return tracks;
}

static gboolean write_disc(const Plan *plan, DiscDesc desc, guint32 stamp, const char *output,
                           Master *master, GError **error)
{
    *master = (Master){ .has_boot_code = desc.boot_code != NULL };
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(DiscFile));
    g_autoptr(GBytes) scenes = NULL;
    if (bundle_count(plan->project) > 0) {
        scenes = bundles_pack(plan, stamp, master->bundle_sizes);
        DiscFile file = { DN_SCENES_FILE, scenes };
        g_array_append_val(files, file);
    }
    add_asset_files(files, plan);
    g_autoptr(GPtrArray) tracks = list_tracks(plan);
    desc.files = (const DiscFile *)files->data;
    desc.file_count = files->len;
    desc.audio_tracks = (GBytes *const *)tracks->pdata;
    desc.audio_track_count = master->track_count = tracks->len;

    g_autofree char *cue = g_build_filename(output, OUTPUT_CUE, NULL);
    DiscSummary summary;
    if (!folder_make(output, error) || !disc_write(&desc, cue, &summary, error))
        return FALSE;
    master->total_sectors = summary.total_sectors;
    return TRUE;
}

static gboolean update_file(const char *output, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_build_filename(output, name, NULL);
    return file_update(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static gboolean write_companions(const Plan *plan, const Program *program, const char *output,
                                 GError **error)
{
    g_autoptr(GArray) notices = plan_items(plan, ASSET_ITEM_NOTICE);
    for (guint i = 0; i < notices->len; i++) {
        const AssetItem *item = g_array_index(notices, PlannedItem, i).item;
        if (!update_file(output, item->text, item->bytes, error))
            return FALSE;
    }
    return update_file(output, OUTPUT_ELF, program->elf, error) &&
           update_file(output, OUTPUT_RAW, program->raw, error) &&
           update_file(output, "dev/assets.h", program->header, error) &&
           update_file(output, "compile_commands.json", program->compile_commands, error);
}

gboolean master_write(const Plan *plan, const Program *program, guint32 stamp,
                      const Workspace *workspace, Master *master, GError **error)
{
    g_autoptr(GBytes) boot_code = NULL;
    if (!boot_code_load(BOOT_CODE_SHA256, &boot_code, error))
        return FALSE;
    const Options *options = plan->project->options;
    DiscDesc desc = {
        .title = option_text(options, "title"),
        .maker = option_text(options, "maker"),
        .product = option_text(options, "product"),
        .version = option_text(options, "version"),
        .date = option_text(options, "date"),
        .program = program->raw,
        .boot_code = boot_code,
    };

    g_autofree char *record_path = g_build_filename(workspace->folder, "disc", NULL);
    g_autoptr(GBytes) old = file_read(record_path, NULL);
    Record record;
    make_key(plan, &desc, workspace->output, record.key);
    if (old && g_bytes_get_size(old) == sizeof record &&
        memcmp(g_bytes_get_data(old, NULL), record.key, KEY_SIZE) == 0) {
        memcpy(&record, g_bytes_get_data(old, NULL), sizeof record);
    } else {
        if (!write_disc(plan, desc, stamp, workspace->output, &record.master, error))
            return FALSE;
        make_key(plan, &desc, workspace->output, record.key);
        file_write(record_path, &record, sizeof record, NULL);
    }
    *master = record.master;
    return write_companions(plan, program, workspace->output, error);
}

#include "project/cache.h"

#include <glib/gstdio.h>

#include "base/file.h"
#include "base/inputs.h"
#include "base/path.h"

/* An input is its path, the search that found it, its stamp and the hash of its contents. */
#define INPUT_TYPE "(ayayayss)"
#define INPUT_FORMAT "(^ay^ay^ayss)"
#define ITEM_TYPE "(uuuayay)"
#define ENTRY_TYPE "(sa" INPUT_TYPE "aya" ITEM_TYPE ")"

enum { ENTRY_DIGEST, ENTRY_INPUTS, ENTRY_QUESTIONS, ENTRY_ITEMS };

/* File times advance in steps, so a write just after a read can bear an earlier time. */
enum { CLOCK_STEP = 20 * G_TIME_SPAN_MILLISECOND };

/* Each job has a folder, with a file for each set of answers. */
struct AssetCache {
    char *folder;
    GHashTable *used; /* Paths of entries. */
};

AssetCache *asset_cache_new(const char *folder)
{
    AssetCache *cache = g_new(AssetCache, 1);
    cache->folder = g_strdup(folder);
    cache->used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return cache;
}

void asset_cache_free(AssetCache *cache)
{
    g_free(cache->folder);
    g_hash_table_unref(cache->used);
    g_free(cache);
}

char *tool_stamp(void)
{
    return file_stamp("/proc/self/exe");
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static char *hash_file(const char *path)
{
    g_autoptr(GBytes) bytes = file_read(path, NULL);
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes) : g_strdup("missing");
}

static char *job_folder(const AssetCache *cache, const AssetJob *job)
{
    g_autofree char *tool = tool_stamp();
    g_autofree char *options = options_describe(job->options);
    g_autofree char *text = g_strjoin("\n", tool, job->kind->name, job->name, job->disc_stem,
                                      or_empty(job->path), options, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    return g_build_filename(cache->folder, key, NULL);
}

static GVariant *pack_bytes(GBytes *bytes)
{
    return bytes ? g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE)
                 : g_variant_new_bytestring("");
}

static GVariant *pack_items(const GArray *items)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE("a" ITEM_TYPE));
    for (guint i = 0; i < items->len; i++) {
        const AssetItem *item = &g_array_index(items, AssetItem, i);
        g_variant_builder_add(&builder, "(uuu^ay@ay)", item->type, item->memory, item->value,
                              or_empty(item->text), pack_bytes(item->bytes));
    }
    return g_variant_ref_sink(g_variant_builder_end(&builder));
}

static GVariant *pack_inputs(const GPtrArray *inputs)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE("a" INPUT_TYPE));
    for (guint i = 0; i < inputs->len; i++) {
        const Input *input = inputs->pdata[i];
        const char *path = or_empty(input->path);
        g_autofree char *stamp = file_stamp(path);
        g_autofree char *hash = hash_file(path);
        /* A file saved during the compile may differ from what was read. */
        gint64 changed = file_times(path).changed;
        gboolean settled = changed < input->noted_at - CLOCK_STEP || changed > g_get_real_time();
        g_variant_builder_add(&builder, INPUT_FORMAT, path, or_empty(input->folder),
                              or_empty(input->name), settled ? stamp : "", settled ? hash : "");
    }
    return g_variant_builder_end(&builder);
}

static char *hash_items(const GArray *items)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_MD5);
    for (guint i = 0; i < items->len; i++) {
        const AssetItem *item = &g_array_index(items, AssetItem, i);
        gsize size = 0;
        const guchar *data = item->bytes ? g_bytes_get_data(item->bytes, &size) : NULL;
        g_autofree char *fields = g_strdup_printf("%d %d %u %zu %s", item->type, item->memory,
                                                  item->value, size, or_empty(item->text));
        g_checksum_update(hash, (const guchar *)fields, (gssize)strlen(fields) + 1);
        g_checksum_update(hash, data, (gssize)size);
    }
    return g_strdup(g_checksum_get_string(hash));
}

/* Returns the entry's path. Failing to write it costs only time, in the next build. */
static char *store(const char *folder, AssetOutput *output)
{
    g_autoptr(GVariant) items = pack_items(output->items);
    output->digest = hash_items(output->items);
    g_autoptr(GVariant) entry =
        g_variant_ref_sink(g_variant_new("(s@*@*@*)", output->digest, pack_inputs(output->inputs),
                                         pack_bytes(output->questions), items));
    g_autofree char *name = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, output->questions);
    char *path = g_build_filename(folder, name, NULL);
    file_write(path, g_variant_get_data(entry), g_variant_get_size(entry), NULL);
    return path;
}

static gboolean input_holds(const Input *input, const char *old_stamp, const char *old_hash)
{
    if (*input->folder) {
        g_autofree char *found = path_find(input->folder, input->name);
        if (!g_str_equal(or_empty(found), input->path))
            return FALSE;
    }
    g_autofree char *stamp = file_stamp(input->path);
    if (g_str_equal(stamp, old_stamp))
        return TRUE;
    g_autofree char *hash = hash_file(input->path);
    return g_str_equal(hash, old_hash);
}

/* NULL if any has changed. */
static GPtrArray *unpack_inputs(GVariant *entry)
{
    g_autoptr(GVariant) packed = g_variant_get_child_value(entry, ENTRY_INPUTS);
    g_autoptr(GPtrArray) inputs = inputs_new();
    for (gsize i = 0; i < g_variant_n_children(packed); i++) {
        Input *input = g_new0(Input, 1);
        g_ptr_array_add(inputs, input);
        g_autofree char *stamp = NULL, *hash = NULL;
        g_variant_get_child(packed, i, INPUT_FORMAT, &input->path, &input->folder, &input->name,
                            &stamp, &hash);
        if (!input_holds(input, stamp, hash))
            return NULL;
        if (!*input->path)
            g_clear_pointer(&input->path, g_free);
    }
    return g_steal_pointer(&inputs);
}

static void unpack_items(GVariant *entry, GArray *items)
{
    g_autoptr(GVariant) packed = g_variant_get_child_value(entry, ENTRY_ITEMS);
    for (gsize i = 0; i < g_variant_n_children(packed); i++) {
        AssetItem item;
        g_autoptr(GVariant) bytes = NULL;
        g_variant_get_child(packed, i, "(uuu^ay@ay)", &item.type, &item.memory, &item.value,
                            &item.text, &bytes);
        item.bytes = g_variant_get_data_as_bytes(bytes);
        g_array_append_val(items, item);
    }
}

/* The file is mapped, so an unchanged build never reads its music. */
static AssetOutput *load(const char *path, const AssetJob *job)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file)
        return NULL;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) entry =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(ENTRY_TYPE), bytes, FALSE));
    g_autoptr(GVariant) questions = g_variant_get_child_value(entry, ENTRY_QUESTIONS);
    g_autoptr(AssetOutput) output = asset_output_new();
    g_variant_get_child(entry, ENTRY_DIGEST, "s", &output->digest);
    output->questions = g_variant_get_data_as_bytes(questions);
    output->inputs = unpack_inputs(entry);
    /* A file that was cut short reads as an empty entry. */
    if (!*output->digest || !output->inputs || !asset_job_replay(job, output->questions))
        return NULL;
    unpack_items(entry, output->items);
    return g_steal_pointer(&output);
}

AssetOutput *asset_cache_compile(AssetCache *cache, const AssetJob *job, GError **error)
{
    g_autofree char *folder = job_folder(cache, job);
    g_auto(GStrv) names = folder_list(folder);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        AssetOutput *output = load(path, job);
        if (output) {
            g_hash_table_add(cache->used, g_steal_pointer(&path));
            return output;
        }
    }
    AssetOutput *output = asset_job_run(job, error);
    if (output)
        g_hash_table_add(cache->used, store(folder, output));
    return output;
}

void asset_cache_prune(AssetCache *cache)
{
    g_auto(GStrv) jobs = folder_list(cache->folder);
    for (char **job = jobs; *job; job++) {
        g_autofree char *folder = g_build_filename(cache->folder, *job, NULL);
        g_auto(GStrv) names = folder_list(folder);
        for (char **name = names; *name; name++) {
            g_autofree char *path = g_build_filename(folder, *name, NULL);
            if (!g_hash_table_contains(cache->used, path))
                g_remove(path);
        }
        g_rmdir(folder);
    }
}

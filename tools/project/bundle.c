#include "project/bundle.h"

#include <lz4hc.h>
#include <stddef.h>

#include "base/bytes.h"
#include "base/parallel.h"
#include "disc/edition.h"
#include "format/disc.h"

enum { WORD = 4 };

typedef struct Chunk {
    DnMemory memory;
    guint32 address, size;
    const guint8 *data;
    GByteArray *packed; /* With its header. */
} Chunk;

/* What a bundle leaves in each memory. */
typedef struct Images {
    GByteArray *bytes[DN_MEMORY_COUNT];
    GByteArray *written[DN_MEMORY_COUNT]; /* For the chips: 1 for each byte that is uploaded. */
} Images;

guint bundle_count(const Project *project)
{
    return project->assets->len > 0 || project->scenes->len > 1 ? project->scenes->len : 0;
}

/* Fills in the checksum at `start`, of all that follows it. */
static void seal(GByteArray *out, gsize start)
{
    DnChecksum checksum = DN_CHECKSUM_START;
    for (gsize at = start + sizeof checksum; at < out->len; at += WORD)
        checksum = dn_checksum_add(checksum, get_u32(out->data + at));
    patch_u32(out, start + offsetof(DnChecksum, sum), checksum.sum);
    patch_u32(out, start + offsetof(DnChecksum, sum_of_sums), checksum.sum_of_sums);
}

static void add_uploads(Images *images, const AssetOutput *output)
{
    for (guint i = 0; i < output->items->len; i++) {
        const AssetItem *item = &g_array_index(output->items, AssetItem, i);
        if (item->type != ASSET_ITEM_UPLOAD)
            continue;
        gsize size;
        const void *data = g_bytes_get_data(item->bytes, &size);
        gsize end = item->value + round_up(size, 2);
        GByteArray *bytes = images->bytes[item->memory], *written = images->written[item->memory];
        put_zeros(bytes, end - MIN(end, bytes->len));
        put_zeros(written, end - MIN(end, written->len));
        memcpy(bytes->data + item->value, data, size);
        memset(written->data + item->value, 1, end - item->value);
    }
}

/* Appends the asset's parts to the RAM images, and its entry to `table`. */
static void add_parts(Images *images, GByteArray *table, const ProjectAsset *asset,
                      const AssetOutput *output)
{
    DnAssetEntry entry = { asset->id, asset->kind->version, asset->kind->magic,
                           .offset = { DN_NO_PART, DN_NO_PART } };
    for (int ram = DN_MEMORY_HIGH; ram <= DN_MEMORY_LOW; ram++) {
        const AssetItem *part = asset_output_find(output, ASSET_ITEM_STORE, ram);
        if (!part)
            continue;
        entry.offset[ram] = put_align(images->bytes[ram], DN_ASSET_ALIGNMENT);
        entry.size[ram] = g_bytes_get_size(part->bytes);
        put_bytes(images->bytes[ram], g_bytes_get_data(part->bytes, NULL), entry.size[ram]);
    }
    put_asset_entry(table, &entry);
}

static void fill_images(Images *images, const PlannedScene *planned)
{
    const GPtrArray *assets = planned->scene->assets;
    g_autoptr(GByteArray) table = g_byte_array_new();
    put_zeros(images->bytes[DN_MEMORY_HIGH], assets->len * sizeof(DnAssetEntry));
    for (guint i = 0; i < assets->len; i++) {
        add_uploads(images, planned->outputs->pdata[i]);
        add_parts(images, table, assets->pdata[i], planned->outputs->pdata[i]);
    }
    if (table->len > 0)
        memcpy(images->bytes[DN_MEMORY_HIGH]->data, table->data, table->len);
    put_align(images->bytes[DN_MEMORY_HIGH], DN_ASSET_ALIGNMENT);
    put_align(images->bytes[DN_MEMORY_LOW], DN_ASSET_ALIGNMENT);
}

static void cut_range(GArray *chunks, const Images *images, DnMemory memory, guint32 start,
                      guint32 end)
{
    for (guint32 address = start; address < end; address += DN_CHUNK_MAX_SIZE) {
        Chunk chunk = { memory, address, MIN(end - address, DN_CHUNK_MAX_SIZE),
                        .data = images->bytes[memory]->data + address };
        g_array_append_val(chunks, chunk);
    }
}

/* Gaps between uploads are left alone: they may be an [always] asset's. */
static void cut_uploads(GArray *chunks, const Images *images, DnMemory memory)
{
    const GByteArray *written = images->written[memory];
    for (guint32 start = 0; start < written->len;) {
        guint32 end = start;
        while (end < written->len && written->data[end] == written->data[start])
            end++;
        if (written->data[start])
            cut_range(chunks, images, memory, start, end);
        start = end;
    }
}

static void pack_chunk(gsize index, void *chunks)
{
    Chunk *chunk = &g_array_index((GArray *)chunks, Chunk, index);
    char block[DN_CHUNK_MAX_SIZE];
    int packed_size = LZ4_compress_HC((const char *)chunk->data, block, (int)chunk->size,
                                      (int)chunk->size - 1, LZ4HC_CLEVEL_DEFAULT);
    GByteArray *out = chunk->packed = g_byte_array_new();
    put_zeros(out, sizeof(DnChecksum));
    put_u32(out, chunk->memory);
    put_u32(out, chunk->address);
    put_u16(out, chunk->size);
    put_u16(out, packed_size ? (guint32)packed_size : chunk->size);
    if (packed_size)
        put_bytes(out, block, packed_size);
    else
        put_bytes(out, chunk->data, chunk->size);
    put_align(out, WORD);
    seal(out, 0);
}

static void put_chunks(GByteArray *out, const Images *images)
{
    g_autoptr(GArray) chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));
    for (int memory = DN_MEMORY_VDP1; memory < DN_MEMORY_COUNT; memory++)
        cut_uploads(chunks, images, memory);
    for (int ram = DN_MEMORY_HIGH; ram <= DN_MEMORY_LOW; ram++)
        cut_range(chunks, images, ram, 0, images->bytes[ram]->len);
    parallel_for("packing scenes", chunks->len, pack_chunk, chunks);
    for (guint i = 0; i < chunks->len; i++) {
        g_autoptr(GByteArray) packed = g_array_index(chunks, Chunk, i).packed;
        put_bytes(out, packed->data, packed->len);
    }
}

static guint32 first_written(const GByteArray *written)
{
    return written->len ? (guint8 *)memchr(written->data, 1, written->len) - written->data : 0;
}

/* Appends the scene's chunks to `out` and its DnBundle to `directory`. */
static void put_bundle(GByteArray *out, GByteArray *directory, const Project *project,
                       const PlannedScene *planned)
{
    Images images;
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++) {
        images.bytes[memory] = g_byte_array_new();
        images.written[memory] = g_byte_array_new();
    }
    fill_images(&images, planned);
    guint32 offset = out->len;
    put_chunks(out, &images);

    put_u32(directory, offset);
    put_u32(directory, out->len - offset);
    put_u32(directory, images.bytes[DN_MEMORY_HIGH]->len);
    put_u32(directory, images.bytes[DN_MEMORY_LOW]->len);
    put_u32(directory, planned->scene->assets->len);
    put_u32(directory, project_quads(project, planned->scene));
    put_u32(directory, plan_vdp1_free_end(planned));
    put_u32(directory, first_written(images.written[DN_MEMORY_SOUND]));
    put_u32(directory, images.written[DN_MEMORY_SOUND]->len);
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++) {
        g_byte_array_unref(images.bytes[memory]);
        g_byte_array_unref(images.written[memory]);
    }
}

GBytes *bundles_pack(const Plan *plan, guint32 stamp, guint32 *sizes)
{
    g_autoptr(GByteArray) directory = g_byte_array_new();
    put_zeros(directory, sizeof(DnChecksum));
    put_u32(directory, DN_SCENES_MAGIC);
    put_u32(directory, DN_SCENES_VERSION);
    put_u32(directory, stamp);

    GByteArray *out = g_byte_array_new();
    put_zeros(out, sizeof(DnSceneDirectory) + plan->scenes->len * sizeof(DnBundle));
    for (guint i = 0; i < plan->scenes->len; i++) {
        guint32 start = i == 0 ? 0 : put_align(out, DN_DISC_SECTOR_SIZE);
        put_bundle(out, directory, plan->project, plan->scenes->pdata[i]);
        sizes[i] = out->len - start;
    }
    seal(directory, 0);
    memcpy(out->data, directory->data, directory->len);
    return g_byte_array_free_to_bytes(out);
}

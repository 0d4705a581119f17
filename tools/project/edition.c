#include "project/edition.h"

static void hash_number(GChecksum *hash, guint32 number)
{
    g_checksum_update(hash, (const guchar *)&number, sizeof number);
}

/* Games keep pointers into their data, voices play sounds, and the drive has the first disc. */
static gboolean is_fixed(const ProjectAsset *asset, const AssetOutput *output)
{
    gboolean fixed =
        asset->kind->magic == DN_DATA_MAGIC || asset->kind->memories & 1 << DN_MEMORY_SOUND;
    for (guint i = 0; i < output->items->len; i++) {
        AssetItemType type = g_array_index(output->items, AssetItem, i).type;
        fixed |= type == ASSET_ITEM_FILE || type == ASSET_ITEM_TRACK;
    }
    return fixed;
}

static char *digest_fixed(const Plan *plan, GBytes *program)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(hash, g_bytes_get_data(program, NULL), (gssize)g_bytes_get_size(program));
    for (guint id = 0; id < plan->scenes->len; id++) {
        const PlannedScene *planned = plan->scenes->pdata[id];
        hash_number(hash, project_quads(plan->project, planned->scene));
        hash_number(hash, planned->outputs->len);
        for (guint i = 0; i < planned->outputs->len; i++) {
            const ProjectAsset *asset = planned->scene->assets->pdata[i];
            const AssetOutput *output = planned->outputs->pdata[i];
            hash_number(hash, asset->id);
            hash_number(hash, asset->kind->magic);
            if (is_fixed(asset, output))
                g_checksum_update(hash, (const guchar *)output->digest, -1);
        }
    }
    return g_strdup(g_checksum_get_string(hash));
}

static void add_asset(Edition *edition, const ProjectAsset *asset, const AssetOutput *output)
{
    edition_add_asset(edition, (EditionAsset){ .name = g_strdup(asset->name),
                                               .digest = g_strdup(output->digest),
                                               .id = (guint16)asset->id,
                                               .version = asset->kind->version,
                                               .magic = asset->kind->magic });
    for (guint i = 0; i < output->items->len; i++) {
        const AssetItem *item = &g_array_index(output->items, AssetItem, i);
        if (item->type == ASSET_ITEM_UPLOAD || item->type == ASSET_ITEM_STORE)
            edition_add_piece(
                edition, (EditionPiece){ item->memory, item->value, g_bytes_ref(item->bytes) });
    }
}

Edition *edition_of_plan(const Plan *plan, GBytes *program)
{
    Edition *edition = edition_new(digest_fixed(plan, program));
    for (guint id = 0; id < plan->scenes->len; id++) {
        const PlannedScene *planned = plan->scenes->pdata[id];
        EditionScene scene = { .vdp1_free_end = plan_vdp1_free_end(planned) };
        for (DnMemory ram = DN_MEMORY_HIGH; ram <= DN_MEMORY_LOW; ram++)
            scene.spare[ram] = memory_size(ram) - memory_used(planned->map, ram, NULL);
        edition_add_scene(edition, scene);
        for (guint i = 0; i < planned->outputs->len; i++)
            add_asset(edition, planned->scene->assets->pdata[i], planned->outputs->pdata[i]);
    }
    return edition;
}

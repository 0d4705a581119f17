#include "storage/assets.h"

#include <dn/scene.h>
#include <stddef.h>

typedef struct Table {
    const uint8_t *images[2];
    uint32_t count;
} Table;

static Table tables[DN_ASSET_GROUPS];

void dn_assets_publish(DnAssetGroup group, uint8_t *const images[2], uint32_t count)
{
    tables[group] = (Table){ { images[DN_MEMORY_HIGH], images[DN_MEMORY_LOW] }, count };
}

void dn_assets_withdraw(DnAssetGroup group)
{
    tables[group].count = 0;
}

static const DnAssetEntry *search(const Table *table, DnAssetId id)
{
    const DnAssetEntry *entries = (const DnAssetEntry *)table->images[DN_MEMORY_HIGH];
    for (uint32_t low = 0, high = table->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (entries[middle].id == id)
            return &entries[middle];
        if (entries[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static const void *part(const Table *table, const DnAssetEntry *entry, DnMemory ram)
{
    return entry->offset[ram] == DN_NO_PART ? NULL : table->images[ram] + entry->offset[ram];
}

DnResult dn_asset_find(DnAssetId id, uint32_t magic, uint16_t version, DnAsset *out)
{
    *out = (DnAsset){ 0 };
    for (const Table *table = tables; table < tables + DN_ASSET_GROUPS; table++) {
        const DnAssetEntry *entry = search(table, id);
        if (!entry)
            continue;
        if (entry->magic != magic || entry->version != version)
            return DN_ERR_FORMAT;
        *out = (DnAsset){
            .high = part(table, entry, DN_MEMORY_HIGH),
            .low = part(table, entry, DN_MEMORY_LOW),
            .high_size = entry->size[DN_MEMORY_HIGH],
            .low_size = entry->size[DN_MEMORY_LOW],
        };
        return DN_OK;
    }
    return DN_ERR_NOT_LOADED;
}

DnResult dn_data_find(DnAssetId id, const void **data, uint32_t *size)
{
    DnAsset asset;
    DnResult result = dn_asset_find(id, DN_DATA_MAGIC, DN_DATA_VERSION, &asset);
    *data = asset.high ? asset.high : asset.low;
    if (size)
        *size = asset.high_size + asset.low_size;
    return result == DN_OK && !*data ? DN_ERR_NOT_LOADED : result;
}

#include "host/map/pictures.h"

#include "base/bytes.h"
#include "format/endian.h"

#include <dn/vdp2.h>

static guint32 scramble(guint32 a, guint32 b, guint32 c)
{
    guint32 hash = (a * 0x9E3779B1U ^ b) * 0x85EBCA6BU;
    hash = (hash ^ hash >> 15 ^ c) * 0xC2B2AE35U;
    return hash ^ hash >> 16;
}

MapPixel mosaic_pixel(const Mosaic *mosaic, int x, int y)
{
    guint32 choice = scramble(mosaic->seed, x / mosaic->tile, y / mosaic->tile);
    guint kind = (choice >> 2) % mosaic->kinds;
    int u = choice & 1 ? mosaic->tile - 1 - x % mosaic->tile : x % mosaic->tile;
    int v = choice & 2 ? mosaic->tile - 1 - y % mosaic->tile : y % mosaic->tile;
    /* Patches, in a few of the colours for each kind, with some holes and specks. */
    guint32 patch = scramble(kind, u / 3, v / 2), speck = scramble(kind, u + 99, v);
    guint shade = (speck % 11 ? patch : speck >> 8) % 13;
    return shade == 12 ? 0 : MAP_OPAQUE | (shade + kind % 64 * 12) % mosaic->colours * 37 % 0x8000;
}

static void paint_mosaic(void *user, MapRegion region, guint time, MapPixel *pixels)
{
    g_assert_cmpuint(time, ==, 0);
    g_assert_cmpint(MAX(region.width, region.height), <=, MAP_REGION_SIDE);
    for (int y = 0; y < region.height; y++) {
        for (int x = 0; x < region.width; x++)
            *pixels++ = mosaic_pixel(user, region.x + x, region.y + y);
    }
}

MapLayerSource mosaic_layer(const Mosaic *mosaic, int width, int height)
{
    return (MapLayerSource){ "mosaic",     width,          height,
                             paint_mosaic, (void *)mosaic, .parallax = { 1, 1 } };
}

static const MapSource *source_in_hand;

static gboolean compile_source_in_hand(AssetBuild *build, GError **error)
{
    return map_compile(build, source_in_hand, error);
}

AssetOutput *compile_map_source(const MapSource *source, const char *const *settings, guint32 vram,
                                GError **error)
{
    const AssetKind kind = { "map", .options = (const OptionSpec *const[]){ map_options, NULL },
                             .compile = compile_source_in_hand };
    g_autoptr(Options) options = options_new(kind.options);
    g_assert_true(options_set_all(options, settings, NULL));
    g_autoptr(MemoryMap) memory = memory_map_new();
    AssetJob job = { &kind, "subject", .options = options, .map = memory };
    for (int i = 0; i < DN_MEMORY_COUNT; i++)
        job.budget[i] = i == DN_MEMORY_VDP2 && vram ? vram : memory_size(i);
    source_in_hand = source;
    return asset_job_run(&job, error);
}

LoadedMap *loaded_map_new(const AssetOutput *output)
{
    LoadedMap *map = g_new(LoadedMap, 1);
    memset(map, 0xA5, sizeof *map);
    for (guint i = 0; i < output->items->len; i++) {
        const AssetItem *item = &g_array_index(output->items, AssetItem, i);
        gsize size = 0;
        const guint8 *data = item->bytes ? g_bytes_get_data(item->bytes, &size) : NULL;
        if (item->type == ASSET_ITEM_UPLOAD && data)
            memcpy((item->memory == DN_MEMORY_VDP2 ? map->vram : map->colours) + item->value, data,
                   size);
        else if (item->type == ASSET_ITEM_STORE)
            *(item->memory == DN_MEMORY_HIGH ? &map->parts.high : &map->parts.low) = data;
    }
    map->header = (const DnMapHeader *)map->parts.high;
    return map;
}

MapPixel loaded_map_pixel(const LoadedMap *map, guint layer, int x, int y)
{
    const DnMapLayerData *data = &map->header->layers[layer];
    int across = dn_map_ring_side(DN_BIG(map->header->screen[0])) / 64;
    int down = dn_map_ring_side(DN_BIG(map->header->screen[1])) / 64;
    x &= 512 * across - 1;
    y &= 512 * down - 1;
    gsize place = (y / 512 * across + x / 512) * 4096 + y / 8 % 64 * 64 + x / 8 % 64;
    guint32 name = get_u32(map->vram + DN_BIG(data->address) + 4 * place);
    guint at = (name >> 31 ? 7 - y % 8 : y % 8) * 8 + (name >> 30 & 1 ? 7 - x % 8 : x % 8);
    guint32 character = (name & 0x3FFF) * 32, palette = name >> 16 & 0x7F;
    g_assert_true(character - DN_BIG(data->characters) < DN_BIG(data->character_bytes));
    if (data->depth == DN_VDP2_RGB)
        return get_u16(map->vram + character + (gsize)2 * at);
    guint index = data->depth ? map->vram[character + at]
                              : map->vram[character + at / 2] >> (at % 2 ? 0 : 4) & 15;
    gsize entry = (data->depth ? palette & 0x70 : palette) * 16 + index;
    return index ? MAP_OPAQUE | get_u16(map->colours + 2 * entry) : 0;
}

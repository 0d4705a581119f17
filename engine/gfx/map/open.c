#include "gfx/map/map.h"
#include "saturn/vdp2.h"

#include <dn/assert.h>
#include <string.h>

bool dn_map_layer_is_bitmap(const DnMapLayerData *data)
{
    return data->layout >= DN_VDP2_BITMAP_512X256;
}

static DnVec2 pair(const int32_t parts[2])
{
    return (DnVec2){ parts[0], parts[1] };
}

static bool open_layer(DnMap *map, DnOpenLayer *layer, const DnMapLayerData *data)
{
    DnArena *arena = &map->storage;
    *layer = (DnOpenLayer){ .data = data };
    layer->settings = (DnMapLayer){
        .parallax = pair(data->parallax),
        .drift = pair(data->drift),
        .opacity = data->opacity,
        .additive = data->additive,
        .wave = { pair(data->wave_height), data->wave_length, data->wave_speed },
    };
    if (dn_map_layer_is_bitmap(data))
        return true;
    DnVec2 size = dn_screen_size();
    const int screen[2] = { dn_fixed_floor(size.x), dn_fixed_floor(size.y) };
    layer->clips = DN_NEW(arena, DnClipTime, data->clip_count);
    return layer->clips && dn_stream_init(&layer->stream, map->parts, data, screen,
                                          map->header->screen, (void *)DN_VDP2_VRAM_ADDRESS, arena);
}

static DnResult start_cycles(const DnMap *map, int index)
{
    const DnMapLayerData *data = map->layers[index].data;
    const DnMapCycle *cycle = dn_link_follow(map->parts, data->cycles);
    DnPalette palette = dn_map_layer_palette(map, index);
    DnResult result = DN_OK;
    if (data->cycle_count)
        dn_palette_stop(palette);
    for (uint32_t i = 0; i < data->cycle_count && result == DN_OK; i++, cycle++)
        result = dn_palette_cycle(
            &(DnCycleDesc){ palette, cycle->colours, cycle->count, .speed = cycle->speed });
    return result;
}

static size_t storage_size(const DnMapHeader *header)
{
    size_t size = 0;
    for (const DnMapLayerData *data = header->layers; data < header->layers + header->layer_count;
         data++)
        size +=
            data->clip_count * sizeof(DnClipTime) + dn_stream_storage(data->slots, header->screen);
    return size;
}

static DnResult open_layers(DnMap *map)
{
    const DnMapHeader *header = map->header;
    DnVec2 screen = dn_screen_size();
    if (dn_fixed_floor(screen.x) > header->screen[0] ||
        dn_fixed_floor(screen.y) > header->screen[1])
        return DN_ERR_ARGUMENT;
    size_t size = storage_size(header);
    dn_arena_reset(&map->storage);
    if (size > dn_arena_available(&map->storage)) {
        void *memory = dn_arena_alloc(dn_arena_scene(DN_RAM_HIGH), size);
        if (!memory)
            return DN_ERR_NO_RAM;
        map->storage = dn_arena_make(memory, size);
    }
    map->edition = dn_assets_edition();
    map->was_shown = false;
    map->layer_count = (int)header->layer_count;
    DnResult result = DN_OK;
    for (int i = 0; i < map->layer_count && result == DN_OK; i++)
        result = open_layer(map, &map->layers[i], &header->layers[i]) ? start_cycles(map, i)
                                                                      : DN_ERR_NO_RAM;
    return result;
}

void dn_map_refresh(DnMap *map)
{
    if (map->edition != dn_assets_edition())
        DN_CHECK(open_layers(map));
}

DnResult dn_map_open(DnAssetId asset, DnMap **out)
{
    *out = NULL;
    DnAsset found;
    DnResult result = dn_asset_find(asset, DN_MAP_MAGIC, DN_MAP_VERSION, &found);
    if (result != DN_OK)
        return result;
    DnArena *arena = dn_arena_scene(DN_RAM_HIGH);
    DnArenaMark mark = dn_arena_mark(arena);
    DnMap *map = DN_NEW(arena, DnMap, 1);
    if (!map)
        return DN_ERR_NO_RAM;
    map->parts = (DnParts){ found.high, found.low };
    map->header = found.high;
    map->pace = DN_FIXED_ONE;
    result = open_layers(map);
    if (result == DN_OK)
        *out = map;
    else
        dn_arena_rewind(arena, mark);
    return result;
}

DnRect dn_map_bounds(const DnMap *map)
{
    return (DnRect){ pair(map->header->bounds), pair(map->header->bounds + 2) };
}

bool dn_map_start(const DnMap *map, DnCamera2 *out)
{
    if (map->header->has_start)
        out->position = pair(map->header->start);
    return map->header->has_start;
}

int dn_map_layer_count(const DnMap *map)
{
    return map->layer_count;
}

static const DnOpenLayer *layer_at(const DnMap *map, int index)
{
    DN_ASSERT(index >= 0 && index < map->layer_count, "the map has no layer %d", index);
    return &map->layers[index];
}

DnMapLayer *dn_map_layer(DnMap *map, int index)
{
    return (DnMapLayer *)&layer_at(map, index)->settings;
}

int dn_map_find_layer(const DnMap *map, const char *name)
{
    for (int i = 0; i < map->layer_count; i++) {
        const char *names = dn_link_follow(map->parts, map->layers[i].data->names);
        while (*names) {
            size_t length = strcspn(names, "\n");
            if (length == strlen(name) && memcmp(names, name, length) == 0)
                return i;
            names += length + (names[length] != '\0');
        }
    }
    return -1;
}

DnPalette dn_map_layer_palette(const DnMap *map, int index)
{
    const DnMapLayerData *data = layer_at(map, index)->data;
    return (DnPalette){ data->first_colour, data->colour_count };
}

bool dn_map_layer_bitmap(const DnMap *map, int index, DnBitmap *out)
{
    const DnMapLayerData *data = layer_at(map, index)->data;
    if (dn_map_layer_is_bitmap(data))
        *out = (DnBitmap){ data->address, data->size[0] * DN_CELL_SIDE,
                           data->size[1] * DN_CELL_SIDE, data->depth == DN_VDP2_RGB ? 2 : 1 };
    return dn_map_layer_is_bitmap(data);
}

void dn_map_set_pace(DnMap *map, DnFixed pace)
{
    map->pace = dn_clamp(pace, 0, DN_FIX(16));
}

const void *dn_map_extra(const DnMap *map, uint32_t *size)
{
    if (size)
        *size = map->header->extra_size;
    return map->header->extra_size ? map->header + 1 : NULL;
}

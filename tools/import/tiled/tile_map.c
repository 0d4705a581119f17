#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "import/tiled/reader.h"

#include <math.h>

static void layer_free(void *pointer)
{
    TileLayer *layer = pointer;
    g_free(layer->name);
    g_array_unref(layer->stamps);
    json_decref(layer->properties);
    g_free(layer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TileLayer, layer_free)

static void tile_free(void *pointer)
{
    Tile *tile = pointer;
    g_free(tile->frames);
    g_free(tile->durations);
    g_free(tile);
}

static TileMap *tile_map_new(void)
{
    TileMap *map = g_new(TileMap, 1);
    *map = (TileMap){ .layers = g_ptr_array_new_with_free_func(layer_free),
                      .entities = entity2_array_new(),
                      .properties = json_object(),
                      .images = g_ptr_array_new_with_free_func((GDestroyNotify)image_free),
                      .tiles = g_ptr_array_new_with_free_func(tile_free) };
    return map;
}

void tile_map_free(TileMap *map)
{
    if (!map)
        return;
    g_ptr_array_unref(map->layers);
    g_array_unref(map->entities);
    json_decref(map->properties);
    g_ptr_array_unref(map->images);
    g_ptr_array_unref(map->tiles);
    g_free(map);
}

void pixel_box_add(PixelBox *box, gboolean is_first, PixelBox more)
{
    for (int axis = 0; axis < 2; axis++) {
        box->min[axis] = is_first ? more.min[axis] : MIN(box->min[axis], more.min[axis]);
        box->max[axis] = is_first ? more.max[axis] : MAX(box->max[axis], more.max[axis]);
    }
}

/* `group` is NULL at the top. */
static TileLayer *layer_new(const json_t *document, const TileLayer *group)
{
    const TileLayer top = { .parallax = { 1, 1 }, .opacity = 1, .tint = RGBA_WHITE };
    group = group ? group : &top;
    Rgba tint = RGBA_WHITE;
    tile_map_colour(json_object_get(document, "tintcolor"), &tint);
    TileLayer *layer = g_new(TileLayer, 1);
    *layer = (TileLayer){
        .name = g_strdelimit(g_strdup(get_text(document, "name", "")), "\n", ' '),
        .stamps = g_array_new(FALSE, FALSE, sizeof(Stamp)),
        .parallax = { group->parallax[0] * get_number(document, "parallaxx", 1),
                      group->parallax[1] * get_number(document, "parallaxy", 1) },
        .offset = { group->offset[0] + get_number(document, "offsetx", 0),
                    group->offset[1] + get_number(document, "offsety", 0) },
        .opacity = group->opacity * CLAMP(get_number(document, "opacity", 1), 0, 1) * tint.a / 255,
        .tint = colour_to_rgba(colour_mul(colour_from_rgba(group->tint), colour_from_rgba(tint))),
        .additive = group->additive || g_str_equal(get_text(document, "mode", ""), "add"),
        .repeats = { get_flag(document, "repeatx", FALSE), get_flag(document, "repeaty", FALSE) },
        .properties = group->properties ? json_copy(group->properties) : json_object(),
    };
    layer->tint.a = 255;
    get_properties(document, layer->properties);
    return layer;
}

static void put_picture(TileLayer *layer, const Tile *tile)
{
    Stamp stamp = { tile,
                    { layer->offset[0] + tile->width / 2.0, layer->offset[1] + tile->height / 2.0 },
                    .size = { (float)tile->width, (float)tile->height } };
    g_array_append_val(layer->stamps, stamp);
    layer->period = stamp_box(&stamp);
}

static gboolean read_picture(Reader *reader, const json_t *document, TileLayer *layer,
                             GError **error)
{
    if (!*get_text(document, "image", ""))
        return TRUE;
    const Tile *tile = reader_image_tile(reader, document, reader->path, error);
    /* Before Tiled 0.15 these gave its place. */
    layer->offset[0] += get_number(document, "x", 0);
    layer->offset[1] += get_number(document, "y", 0);
    if (tile)
        put_picture(layer, tile);
    return tile != NULL;
}

/* A hidden layer's objects are still entities, but its tiles are not even read. */
static gboolean read_layers(Reader *reader, const json_t *holder, const TileLayer *group,
                            gboolean group_is_visible, GError **error)
{
    const json_t *layers = json_object_get(holder, "layers");
    gboolean read = TRUE;
    for (gsize i = 0; i < json_array_size(layers) && read; i++) {
        const json_t *document = json_array_get(layers, i);
        const char *type = get_text(document, "type", "");
        gboolean is_visible = group_is_visible && get_flag(document, "visible", TRUE);
        g_autoptr(TileLayer) layer = layer_new(document, group);
        if (g_str_equal(type, "group"))
            read = read_layers(reader, document, layer, is_visible, error);
        else if (g_str_equal(type, "objectgroup"))
            read = reader_read_objects(reader, document, layer, error);
        else if (g_str_equal(type, "tilelayer") && is_visible)
            read = reader_read_tiles(reader, document, layer, error);
        else if (g_str_equal(type, "imagelayer") && is_visible)
            read = read_picture(reader, document, layer, error);
        if (is_visible && layer->stamps->len)
            g_ptr_array_add(reader->map->layers, g_steal_pointer(&layer));
    }
    return read;
}

static gboolean is_within_reach(const double point[2])
{
    return fabs(point[0]) <= TILE_MAP_REACH && fabs(point[1]) <= TILE_MAP_REACH;
}

static gboolean finish(Reader *reader, GError **error)
{
    TileMap *map = reader->map;
    map->bounds =
        reader->is_infinite && reader->has_tiles ? reader->filled : grid_bounds(&reader->grid);
    const int *min = map->bounds.min, *max = map->bounds.max;
    if (MIN(min[0], min[1]) < -TILE_MAP_REACH || MAX(max[0], max[1]) > TILE_MAP_REACH ||
        MAX(max[0] - min[0], max[1] - min[1]) > TILE_MAP_REACH)
        return fail(error, reader->path,
                    "it is over %d pixels a side, or that far from its origin; split the map",
                    TILE_MAP_REACH);
    for (guint i = 0; i < map->layers->len; i++) {
        TileLayer *layer = map->layers->pdata[i];
        if (!is_within_reach(layer->offset) ||
            !(fabs(layer->parallax[0]) <= 16 && fabs(layer->parallax[1]) <= 16))
            return fail(error, reader->path,
                        "layer '%.80s' has an offset over %d or a parallax over 16; lower it",
                        layer->name, TILE_MAP_REACH);
        gboolean is_picture = layer->period.max[0] > layer->period.min[0];
        for (int axis = 0; axis < 2 && !is_picture; axis++) {
            layer->period.min[axis] = min[axis] + (int)floor(layer->offset[axis] + 0.5);
            layer->period.max[axis] = layer->period.min[axis] + MAX(max[axis] - min[axis], 1);
        }
    }
    reader_resolve(reader, map->properties);
    for (guint i = 0; i < map->entities->len; i++) {
        Entity2 *entity = &g_array_index(map->entities, Entity2, i);
        reader_resolve(reader, entity->properties);
        if (!is_within_reach(entity->min) || !is_within_reach(entity->max))
            return fail(
                error, reader->path,
                "an object of layer '%.80s' is over %d pixels from the origin; move it back",
                entity->layer, TILE_MAP_REACH);
    }
    return TRUE;
}

static gboolean read_map(Reader *reader, const json_t *document, GError **error)
{
    TileMap *map = reader->map;
    map->from_tiled = TRUE;
    map->parallax_origin[0] = get_number(document, "parallaxoriginx", 0);
    map->parallax_origin[1] = get_number(document, "parallaxoriginy", 0);
    map->has_background =
        tile_map_colour(json_object_get(document, "backgroundcolor"), &map->background) &&
        map->background.a;
    get_properties(document, map->properties);
    reader->is_infinite = get_flag(document, "infinite", FALSE);
    if (!grid_read(document, reader->path, &reader->grid, error))
        return FALSE;
    const json_t *tilesets = json_object_get(document, "tilesets");
    for (gsize i = 0; i < json_array_size(tilesets); i++) {
        json_t *entry = json_array_get(tilesets, i);
        /* Tiled's own, for automapping rules. */
        if (!g_str_has_prefix(get_text(entry, "source", ""), ":/") &&
            !reader_add_tileset(reader, entry, reader->path, reader->uses, error))
            return FALSE;
    }
    return read_layers(reader, document, NULL, TRUE, error) && finish(reader, error);
}

static gboolean read_tiled(TileMap *map, const char *path, GError **error)
{
    g_autoptr(json_t) document = document_load(path, "map", error);
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(TilesetUse));
    g_autoptr(GPtrArray) tilesets = g_ptr_array_new_with_free_func(tileset_free);
    g_autoptr(GHashTable) images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) templates =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, template_free);
    g_autoptr(GHashTable) entity_of = g_hash_table_new(NULL, NULL);
    Reader reader = { path,
                      map,
                      .uses = uses,
                      .tilesets = tilesets,
                      .images = images,
                      .templates = templates,
                      .entity_of = entity_of };
    return document && read_map(&reader, document, error);
}

static gboolean read_image(TileMap *map, const char *path, GError **error)
{
    Image *image = image_load_long(path, TILE_MAP_REACH, error);
    if (!image)
        return FALSE;
    Tile *tile = g_new(Tile, 1);
    *tile = (Tile){ image, .width = image->width, .height = image->height };
    g_ptr_array_add(map->images, image);
    g_ptr_array_add(map->tiles, tile);
    g_autoptr(json_t) document = json_pack("{ss}", "name", "picture");
    TileLayer *layer = layer_new(document, NULL);
    put_picture(layer, tile);
    g_ptr_array_add(map->layers, layer);
    map->bounds = layer->period;
    return TRUE;
}

gboolean tile_map_is_json(const char *path)
{
    g_autofree char *text = file_read_text(path, NULL);
    return text && strstr(text, "\"tilewidth\"");
}

TileMap *tile_map_load(const char *path, GError **error)
{
    g_autoptr(TileMap) map = tile_map_new();
    gboolean is_tiled = path_has_extension(path, "tmx tmj json xml tsx tsj tx tj");
    return (is_tiled ? read_tiled : read_image)(map, path, error) ? g_steal_pointer(&map) : NULL;
}

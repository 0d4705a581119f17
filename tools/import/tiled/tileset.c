/* Tilesets. Their images are loaded only when a tile of them is used. */
#include "base/error.h"
#include "base/path.h"
#include "import/tiled/reader.h"

enum { MAX_IMAGE_PIXELS = 1 << 27, MAX_FRAMES = 1024 };

char *reader_find_file(const char *file, const char *name, const char *noun, GError **error)
{
    char *path = *name ? path_find_beside(file, name) : NULL;
    if (!path && *name)
        fail(error, file,
             "the %s '%.200s' does not exist; put it beside this file, or point Tiled to it", noun,
             name);
    else if (!path)
        fail(error, file,
             "one %s names no file; save it as a file of its own, and point Tiled to that", noun);
    return path;
}

static void cut_out(Image *image, Rgba key)
{
    for (Rgba *pixel = image->pixels; pixel < image->pixels + (gsize)image->width * image->height;
         pixel++) {
        if (pixel->r == key.r && pixel->g == key.g && pixel->b == key.b)
            *pixel = (Rgba){ 0 };
    }
}

static const Image *load_image(Reader *reader, const json_t *holder, const char *file,
                               GError **error)
{
    const char *name = get_text(holder, "image", "");
    g_autofree char *key =
        g_strjoin("\n", file, name, get_text(holder, "transparentcolor", ""), NULL);
    Image *image = g_hash_table_lookup(reader->images, key);
    if (image)
        return image;
    g_autofree char *path = reader_find_file(file, name, "image", error);
    image = path ? image_load_long(path, TILE_MAP_REACH, error) : NULL;
    if (!image)
        return NULL;
    g_ptr_array_add(reader->map->images, image);
    reader->image_pixels += (gsize)image->width * image->height;
    if (reader->image_pixels > MAX_IMAGE_PIXELS) {
        fail(error, reader->path, "its images have over %d million pixels; use fewer, or smaller",
             MAX_IMAGE_PIXELS / 1000000);
        return NULL;
    }
    Rgba colour;
    if (tile_map_colour(json_object_get(holder, "transparentcolor"), &colour))
        cut_out(image, colour);
    g_hash_table_insert(reader->images, g_steal_pointer(&key), image);
    return image;
}

Tile *reader_image_tile(Reader *reader, const json_t *holder, const char *file, GError **error)
{
    const Image *image = load_image(reader, holder, file, error);
    if (!image)
        return NULL;
    Tile *tile = g_new(Tile, 1);
    *tile = (Tile){ image, .width = image->width, .height = image->height };
    g_ptr_array_add(reader->map->tiles, tile);
    return tile;
}

void tileset_free(void *tileset)
{
    Tileset *set = tileset;
    g_free(set->path);
    json_decref(set->document);
    g_hash_table_unref(set->entries);
    g_hash_table_unref(set->tiles);
    g_free(set);
}

static Tileset *tileset_new(json_t *document, const char *path)
{
    const json_t *offset = json_object_get(document, "tileoffset");
    Tileset *set = g_new(Tileset, 1);
    *set = (Tileset){
        g_strdup(path),
        json_incref(document),
        g_hash_table_new(NULL, NULL),
        g_hash_table_new(NULL, NULL),
        .offset = { get_int(offset, "x", 0), get_int(offset, "y", 0) },
        .fits_grid = g_str_equal(get_text(document, "tilerendersize", ""), "grid"),
        .keeps_aspect = g_str_equal(get_text(document, "fillmode", ""), "preserve-aspect-fit"),
    };
    json_t *tiles = json_object_get(document, "tiles");
    for (gsize i = 0; i < json_array_size(tiles); i++)
        g_hash_table_insert(set->entries,
                            GINT_TO_POINTER(get_int(json_array_get(tiles, i), "id", -1)),
                            json_array_get(tiles, i));
    /* Before Tiled 1.2 they were keyed by their ids. */
    for (void *at = json_object_iter(tiles); at; at = json_object_iter_next(tiles, at))
        g_hash_table_insert(
            set->entries, GINT_TO_POINTER((int)g_ascii_strtoll(json_object_iter_key(at), NULL, 10)),
            json_object_iter_value(at));
    return set;
}

gboolean reader_add_tileset(Reader *reader, json_t *entry, const char *file, GArray *uses,
                            GError **error)
{
    const char *source = get_text(entry, "source", NULL);
    g_autofree char *path =
        source ? reader_find_file(file, source, "tileset", error) : g_strdup(file);
    if (!path)
        return FALSE;
    TilesetUse use = { (guint)CLAMP(get_number(entry, "firstgid", 1), 1, ~GID_FLAGS), NULL };
    for (guint i = 0; source && i < reader->tilesets->len; i++) {
        if (g_str_equal(((Tileset *)reader->tilesets->pdata[i])->path, path) &&
            !g_str_equal(path, reader->path))
            use.tileset = reader->tilesets->pdata[i];
    }
    if (!use.tileset) {
        g_autoptr(json_t) document =
            source ? document_load(path, "tileset", error) : json_incref(entry);
        if (!document)
            return FALSE;
        use.tileset = tileset_new(document, path);
        g_ptr_array_add(reader->tilesets, use.tileset);
    }
    g_array_append_val(uses, use);
    return TRUE;
}

static gboolean crop(Tile *tile, gint64 x, gint64 y, int width, int height)
{
    if (x < 0 || y < 0 || width <= 0 || height <= 0 || x + width > tile->width ||
        y + height > tile->height)
        return FALSE;
    *tile = (Tile){ tile->image, (int)x, (int)y, width, height, .frame_count = 0 };
    return TRUE;
}

/* As Tiled does, this counts the columns of the image as it is now. */
static gboolean crop_from_sheet(Tile *tile, const json_t *document, guint id)
{
    int width = get_int(document, "tilewidth", 0), height = get_int(document, "tileheight", 0);
    int margin = get_int(document, "margin", 0), spacing = MAX(get_int(document, "spacing", 0), 0);
    gint64 columns = width > 0 ? (tile->width - margin + spacing) / (width + spacing) : 0;
    return columns > 0 && crop(tile, margin + id % columns * (width + spacing),
                               margin + id / columns * (height + spacing), width, height);
}

static Tile *cut_tile(Reader *reader, const Tileset *set, guint id, GError **error)
{
    const json_t *entry = g_hash_table_lookup(set->entries, GUINT_TO_POINTER(id));
    gboolean is_sheet = json_object_get(set->document, "image") != NULL;
    Tile *tile = NULL;
    if (is_sheet || json_object_get(entry, "image")) {
        tile = reader_image_tile(reader, is_sheet ? set->document : entry, set->path, error);
        if (!tile)
            return NULL;
    }
    if (tile && (is_sheet ? crop_from_sheet(tile, set->document, id)
                          : crop(tile, get_int(entry, "x", 0), get_int(entry, "y", 0),
                                 get_int(entry, "width", tile->width),
                                 get_int(entry, "height", tile->height))))
        return tile;
    fail(error, reader->path,
         "it uses tile %u of the tileset '%.80s', which has no such tile; open the map in Tiled, "
         "and replace the tiles that it marks",
         id, get_text(set->document, "name", ""));
    return NULL;
}

static const Tile *find_tile(Reader *reader, Tileset *set, guint id, GError **error)
{
    Tile *tile = g_hash_table_lookup(set->tiles, GUINT_TO_POINTER(id));
    if (tile)
        return tile;
    tile = cut_tile(reader, set, id, error);
    if (!tile)
        return NULL;
    const json_t *frames =
        json_object_get(g_hash_table_lookup(set->entries, GUINT_TO_POINTER(id)), "animation");
    tile->frame_count = MIN(json_array_size(frames), MAX_FRAMES);
    tile->frames = g_new0(const Tile *, tile->frame_count);
    tile->durations = g_new0(guint, tile->frame_count);
    for (guint i = 0; i < tile->frame_count; i++) {
        const json_t *frame = json_array_get(frames, i);
        tile->durations[i] = CLAMP(get_int(frame, "duration", 0), 1, G_MAXUINT16);
        tile->frames[i] = cut_tile(reader, set, MAX(get_int(frame, "tileid", 0), 0), error);
        if (!tile->frames[i])
            return NULL;
    }
    g_hash_table_insert(set->tiles, GUINT_TO_POINTER(id), tile);
    return tile;
}

gboolean reader_find_tile(Reader *reader, const GArray *uses, guint32 gid, TileUse *use,
                          GError **error)
{
    guint number = gid & ~GID_FLAGS;
    const TilesetUse *best = NULL;
    for (guint i = 0; i < uses->len; i++) {
        const TilesetUse *other = &g_array_index(uses, TilesetUse, i);
        best = other->first_gid <= number && (!best || other->first_gid > best->first_gid) ? other
                                                                                           : best;
    }
    if (!best)
        return fail(error, reader->path,
                    "it uses tile %u, which is in none of its tilesets; save it again from Tiled",
                    number);
    guint id = number - best->first_gid;
    *use = (TileUse){ best->tileset, find_tile(reader, best->tileset, id, error),
                      g_hash_table_lookup(best->tileset->entries, GUINT_TO_POINTER(id)),
                      gid & GID_FLAGS };
    return use->tile != NULL;
}

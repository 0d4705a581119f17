/* Tile layers, whole or in chunks, in each of Tiled's encodings. */
#include "base/error.h"
#include "base/order.h"
#include "import/tiled/reader.h"

#include <zlib.h>
#include <zstd.h>

enum { MAX_CELLS = 1 << 24, ZLIB_OR_GZIP = MAX_WBITS + 32 };

typedef struct Placed {
    float order[2];
    int x, y;
    guint32 gid;
} Placed;

static gboolean decode_csv(const char *text, guint32 *gids, gsize count)
{
    gsize found = 0;
    for (char *end; *(text += strspn(text, ", \t\n")); text = end) {
        guint64 gid = g_ascii_strtoull(text, &end, 10);
        if (end == text || found == count || gid > G_MAXUINT32)
            return FALSE;
        gids[found++] = gid;
    }
    return found == count;
}

static gboolean inflate_all(guint8 *packed, gsize packed_size, void *out, gsize size)
{
    z_stream stream = { .avail_in = packed_size, .next_out = out, .avail_out = size };
    stream.next_in = packed;
    gboolean whole = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK &&
                     inflate(&stream, Z_FINISH) == Z_STREAM_END && !stream.avail_out;
    inflateEnd(&stream);
    return whole;
}

static gboolean decode_base64(const char *text, const char *compression, guint32 *gids, gsize count)
{
    gsize size, wanted = count * sizeof *gids;
    g_autofree guint8 *bytes = g_base64_decode(text, &size);
    gboolean whole = !*compression && size == wanted;
    if (whole)
        memcpy(gids, bytes, size);
    else if (g_str_equal(compression, "zstd"))
        whole = ZSTD_decompress(gids, wanted, bytes, size) == wanted;
    else if (g_str_equal(compression, "zlib") || g_str_equal(compression, "gzip"))
        whole = inflate_all(bytes, size, gids, wanted);
    for (gsize i = 0; whole && i < count; i++)
        gids[i] = GUINT32_FROM_LE(gids[i]);
    return whole;
}

static gboolean decode(const json_t *layer, const json_t *data, guint32 *gids, gsize count)
{
    if (json_is_string(data) && g_str_equal(get_text(layer, "encoding", ""), "base64"))
        return decode_base64(json_string_value(data), get_text(layer, "compression", ""), gids,
                             count);
    if (json_is_string(data))
        return decode_csv(json_string_value(data), gids, count);
    if (json_array_size(data) != count)
        return FALSE;
    for (gsize i = 0; i < count; i++)
        gids[i] = (guint32)(gint64)value_number(json_array_get(data, i), 0);
    return TRUE;
}

static gboolean read_chunk(Reader *reader, const json_t *layer, const json_t *chunk, GArray *placed,
                           GError **error)
{
    const char *name = get_text(layer, "name", "");
    int width = MAX(get_int(chunk, "width", reader->grid.size[0]), 0);
    gsize count = (gsize)width * MAX(get_int(chunk, "height", reader->grid.size[1]), 0);
    if (count > MAX_CELLS)
        return fail(error, reader->path, "layer '%.80s' has over %d tiles; split the map", name,
                    MAX_CELLS);
    g_autofree guint32 *gids = g_new0(guint32, count);
    if (count && !decode(layer, json_object_get(chunk, "data"), gids, count))
        return fail(error, reader->path,
                    "the tiles of layer '%.80s' are damaged, or are not %zu in number; save it "
                    "again from Tiled",
                    name, count);
    int left = get_int(chunk, "x", 0), top = get_int(chunk, "y", 0);
    for (gsize i = 0; i < count; i++) {
        if (!(gids[i] & ~GID_FLAGS))
            continue;
        if (++reader->stamp_count > TILE_MAP_MAX_STAMPS)
            return fail(error, reader->path,
                        "its layers hold over %d tiles; use larger tiles, or split the map",
                        TILE_MAP_MAX_STAMPS);
        Placed cell = { .x = left + (int)(i % width), .y = top + (int)(i / width), .gid = gids[i] };
        double corner[2];
        grid_cell_corner(&reader->grid, cell.x, cell.y, corner);
        for (int axis = 0; axis < 2; axis++)
            cell.order[axis] = (float)(corner[axis] * reader->grid.draws_towards[axis]);
        g_array_append_val(placed, cell);
    }
    return TRUE;
}

static int in_drawing_order(const void *a, const void *b)
{
    const float *first = ((const Placed *)a)->order, *second = ((const Placed *)b)->order;
    int axis = first[1] != second[1];
    return ORDER(first[axis], second[axis]);
}

static void note_filled(Reader *reader, const double corner[2])
{
    const int *size = reader->grid.tile;
    Stamp cell = { .centre = { corner[0] + size[0] / 2.0, corner[1] - size[1] / 2.0 },
                   .size = { (float)size[0], (float)size[1] } };
    pixel_box_add(&reader->filled, !reader->has_tiles, stamp_box(&cell));
    reader->has_tiles = TRUE;
}

static gboolean add_stamps(Reader *reader, const GArray *placed, TileLayer *layer, GError **error)
{
    for (guint i = 0; i < placed->len; i++) {
        const Placed *cell = &g_array_index(placed, Placed, i);
        TileUse use;
        if (!reader_find_tile(reader, reader->uses, cell->gid, &use, error))
            return FALSE;
        double corner[2], size[2] = { use.tile->width, use.tile->height };
        grid_cell_corner(&reader->grid, cell->x, cell->y, corner);
        note_filled(reader, corner);
        for (int axis = 0; axis < 2; axis++) {
            corner[axis] += layer->offset[axis];
            size[axis] = use.tileset->fits_grid ? reader->grid.tile[axis] : size[axis];
        }
        Stamp stamp = grid_stamp(&reader->grid, &use, corner, size);
        g_array_append_val(layer->stamps, stamp);
    }
    return TRUE;
}

gboolean reader_read_tiles(Reader *reader, const json_t *document, TileLayer *layer, GError **error)
{
    g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(Placed));
    const json_t *chunks = json_object_get(document, "chunks");
    if (!chunks && !reader->is_infinite && !read_chunk(reader, document, document, placed, error))
        return FALSE;
    for (gsize i = 0; i < json_array_size(chunks); i++) {
        if (!read_chunk(reader, document, json_array_get(chunks, i), placed, error))
            return FALSE;
    }
    g_array_sort(placed, in_drawing_order);
    return add_stamps(reader, placed, layer, error);
}

#include "compile/sprite/texels.h"

#include "base/bytes.h"
#include "base/error.h"
#include "compile/memory.h"

enum {
    /* Less than VDP1 allows: a piece that is partly hidden costs less, and can be enlarged more. */
    PIECE_WIDTH = 256,
    PIECE_HEIGHT = 248,
    WIDTH_STEP = 8,
    ALIGNMENT = 32,
    MAX_SHRINK = 3,
    MAX_PIECES = 0xFFFF,
    /* One that VDP1 is drawing and the next, for each of two actors. */
    MIN_CACHED_FRAMES = 4,
    MIN_CACHE_BYTES = 32 << 10,
    ASKED_CACHED_FRAMES = 8,
    /* Streaming no more than this saves too little, whatever the sprite's share. */
    SMALL_BYTES = 64 << 10,
    /* Left in high RAM for the sprite's tables, and those of later assets. */
    SPARE_HIGH_BYTES = 48 << 10,
};

typedef struct Cutter {
    Texels *texels;
    const SpriteColours *colours;
    GHashTable *known; /* From a texture's GBytes to its number plus one. */
} Cutter;

void texels_free(Texels *texels)
{
    g_array_unref(texels->pieces);
    g_array_unref(texels->offsets);
    g_byte_array_unref(texels->bytes);
    g_free(texels);
}

static guint add_texture(Cutter *cutter, const Image *picture)
{
    Texels *texels = cutter->texels;
    gsize count = (gsize)picture->width * picture->height;
    g_autofree guint8 *indices = g_malloc(count);
    for (gsize i = 0; i < count; i++) {
        Rgba pixel = picture->pixels[i];
        indices[i] = rgba_is_hole(pixel) ? 0 : cutter->colours->nearest[rgba_to_rgb555(pixel)];
    }
    /* Shrinking mixes new colours. */
    if (texels->shrink)
        palette_remap(&cutter->colours->palette, picture, indices);
    GByteArray *packed = g_byte_array_new();
    texels_pack(packed, indices, count, cutter->colours->bank_size);
    guint32 size = put_align(packed, ALIGNMENT), offset = texels->bytes->len;
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(packed);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(cutter->known, bytes));
    if (number)
        return number - 1;
    put_bytes(texels->bytes, g_bytes_get_data(bytes, NULL), size);
    g_array_append_val(texels->offsets, offset);
    texels->largest = MAX(texels->largest, size);
    g_hash_table_insert(cutter->known, g_steal_pointer(&bytes),
                        GUINT_TO_POINTER(texels->offsets->len));
    return texels->offsets->len - 1;
}

static Piece cut_piece(Cutter *cutter, const SheetFrame *frame, PixelBox area)
{
    guint shrink = cutter->texels->shrink;
    area.width = (int)round_up(area.width, WIDTH_STEP << shrink);
    area.height = (int)round_up(area.height, 1 << shrink);
    g_autoptr(Image) whole = image_crop(frame->picture, area);
    g_autoptr(Image) small =
        shrink ? image_resize(whole, area.width >> shrink, area.height >> shrink) : NULL;
    const Image *picture = small ? small : whole;
    area.x += frame->x - frame->pivot_x;
    area.y += frame->y - frame->pivot_y;
    return (Piece){ area, add_texture(cutter, picture),
                    .size = DN_TEXTURE_SIZE(picture->width, picture->height) };
}

static void cut_frame(Cutter *cutter, const SheetFrame *frame, guint number)
{
    GArray *pieces = cutter->texels->pieces;
    PixelBox ink = image_ink(frame->picture);
    guint next = pieces->len;
    Piece first = { 0 };
    for (int y = 0; y < ink.height; y += PIECE_HEIGHT) {
        for (int x = 0; x < ink.width; x += PIECE_WIDTH) {
            Piece piece =
                cut_piece(cutter, frame,
                          (PixelBox){ ink.x + x, ink.y + y, MIN(ink.width - x, PIECE_WIDTH),
                                      MIN(ink.height - y, PIECE_HEIGHT) });
            if (x || y)
                g_array_append_val(pieces, piece);
            else
                first = piece;
        }
    }
    first.more = pieces->len - next;
    first.next = first.more ? next : 0;
    g_array_index(pieces, Piece, number) = first;
    cutter->texels->most_pieces = MAX(cutter->texels->most_pieces, first.more + 1);
}

static Texels *cut(const Sheet *sheet, const SpriteColours *colours, guint shrink)
{
    Texels *texels = g_new(Texels, 1);
    *texels = (Texels){ g_array_new(FALSE, TRUE, sizeof(Piece)),
                        g_array_new(FALSE, FALSE, sizeof(guint32)), g_byte_array_new(),
                        .shrink = shrink };
    g_array_set_size(texels->pieces, sheet->frames->len);
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (guint i = 0; i < sheet->frames->len; i++)
        cut_frame(&(Cutter){ texels, colours, known }, sheet_frame(sheet, i), i);
    g_assert(texels->pieces->len <= MAX_PIECES);
    return texels;
}

static guint count_slots(AssetBuild *build, const Texels *texels, Streaming streaming, guint cache)
{
    guint slots =
        MAX(asset_share(build, DN_MEMORY_VDP1), MIN_CACHE_BYTES) / MAX(texels->largest, 1);
    if (streaming == STREAM_YES)
        slots = MIN(slots, ASKED_CACHED_FRAMES * texels->most_pieces);
    slots = MAX(slots, MIN_CACHED_FRAMES * texels->most_pieces);
    slots = cache ? cache * texels->most_pieces : slots;
    return MIN(MIN(slots, DN_SPRITE_MAX_SLOTS), texels->offsets->len);
}

static gboolean keep_resident(AssetBuild *build, Texels *texels, GError **error)
{
    GByteArray *bytes = texels->bytes;
    if (bytes->len &&
        !asset_reserve(build, DN_MEMORY_VDP1, bytes->len, ALIGNMENT, &texels->address, error))
        return FALSE;
    asset_upload(build, DN_MEMORY_VDP1, texels->address, bytes->data, bytes->len);
    texels->slot_count = 0;
    return TRUE;
}

static bool keep_in_work_ram(AssetBuild *build, Texels *texels)
{
    GByteArray *bytes = texels->bytes;
    if (asset_store(build, DN_MEMORY_LOW, bytes->data, bytes->len, NULL))
        return true;
    texels->in_high_ram = bytes->len + SPARE_HIGH_BYTES <= asset_share(build, DN_MEMORY_HIGH);
    return texels->in_high_ram;
}

/* Whether there was a place for the texels. A streamed sprite has yet to get its slots. */
static bool place(AssetBuild *build, Texels *texels, Streaming streaming, guint cache)
{
    gsize total = texels->bytes->len, share = asset_share(build, DN_MEMORY_VDP1);
    texels->slot_count = count_slots(build, texels, streaming, cache);
    gsize slot_bytes = (gsize)texels->slot_count * texels->largest;
    bool may_stay = streaming == STREAM_AUTO && !cache;
    if (may_stay && total <= MAX(MAX(share, slot_bytes), SMALL_BYTES) &&
        keep_resident(build, texels, NULL))
        return true;
    bool slots_too_large = !cache && slot_bytes > MAX(share, memory_size(DN_MEMORY_VDP1) / 2);
    return (!slots_too_large && keep_in_work_ram(build, texels)) ||
           (may_stay && keep_resident(build, texels, NULL));
}

static void show(AssetBuild *build, const Texels *texels, const SpriteColours *colours)
{
    g_autofree bool *shown = g_new0(bool, texels->offsets->len);
    for (guint i = 0; i < texels->pieces->len; i++) {
        const Piece *piece = &g_array_index(texels->pieces, Piece, i);
        if (!piece->size || shown[piece->texture])
            continue;
        shown[piece->texture] = true;
        const guint8 *bytes =
            texels->bytes->data + g_array_index(texels->offsets, guint32, piece->texture);
        g_autoptr(Image) picture =
            image_new(piece->box.width >> texels->shrink, piece->box.height >> texels->shrink);
        for (int at = 0; at < picture->width * picture->height; at++) {
            guint index =
                colours->bank_size > 16 ? bytes[at] : bytes[at / 2] >> (at % 2 ? 0 : 4) & 15;
            picture->pixels[at] = colours->palette.colours[index];
        }
        asset_show(build, picture);
    }
}

Texels *texels_place(AssetBuild *build, const Sheet *sheet, const SpriteColours *colours,
                     Streaming streaming, guint cache, GError **error)
{
    /* Pixels are too precious to give up for a mere share: only full memories shrink them. */
    for (guint shrink = 0;; shrink++) {
        g_autoptr(Texels) texels = cut(sheet, colours, shrink);
        bool may_stream = streaming != STREAM_NO && texels->bytes->len;
        if (!may_stream || !place(build, texels, streaming, cache)) {
            if (may_stream && shrink < MAX_SHRINK)
                continue;
            if (!keep_resident(build, texels, error))
                return NULL;
        }
        if (texels->slot_count &&
            !asset_reserve(build, DN_MEMORY_VDP1, (gsize)texels->slot_count * texels->largest,
                           ALIGNMENT, &texels->address, error))
            return NULL;
        if (shrink)
            asset_note(build, "kept at 1/%d of its resolution, as memory is full", 1 << shrink);
        show(build, texels, colours);
        return g_steal_pointer(&texels);
    }
}

/* From a tiling picture to RBG0's characters and names, and the `floor` kind of asset. */
#include "compile/backdrop/floor.h"

#include "base/bytes.h"
#include "compile/backdrop/palette.h"
#include "compile/texture/show.h"
#include "format/backdrop.h"

enum {
    SIDE = DN_FLOOR_CHARACTER_SIDE,
    PAGE_NAMES = DN_FLOOR_PAGE_SIDE / SIDE,
    FAR_PAGES = DN_FLOOR_FAR_SIDE / DN_FLOOR_PAGE_SIDE,
    MAX_NEAR_SIDE = 256,
    MAX_FAR_SIDE = 64,
    MAX_RADIUS = DN_FLOOR_FAR_SIDE / 2 - MAX_FAR_SIDE, /* Far texels. */
    MIN_REPEATS = 12, /* The rings step a repeat at a time, which must be a small part of them. */
    MAX_REPEATS = 900,
    MAX_DENSITY = 256, /* Texels a metre. */
    BLANK_NAME = 0,
};

#define CLEAR_SHARE 0.2F   /* Of the distance, before the haze begins. */
#define EDGE_TO_DEPTH 1.4F /* A screen corner is this much farther away than its depth. */

const OptionSpec floor_options[] = {
    { "floor-height", OPTION_NUMBER, .min = -8000, .max = 8000 },
    { "floor-size", OPTION_NUMBER, .preset = "4", .min = 0.125, .max = 1000 },
    { "floor-flow", OPTION_NUMBERS, .preset = "0, 0", .min = -50, .max = 50, .count = 2 },
    { "floor-distance", OPTION_NUMBER, .preset = "120", .min = 1, .max = 30000 },
    { 0 },
};

/* A square picture as consecutive characters. */
typedef struct Tile {
    int first_character;
    int characters_across;
} Tile;

FloorDesc floor_desc_from_options(const Options *options)
{
    float size = (float)option_number(options, "floor-size");
    const double *flow = option_numbers(options, "floor-flow");
    return (FloorDesc){
        .height = (float)option_number(options, "floor-height"),
        .size = { size, size },
        .flow = { (float)flow[0], (float)flow[1] },
        .distance = (float)option_number(options, "floor-distance"),
    };
}

/* Appends `picture`, repeated if it is smaller than a character. Index 0 is kept transparent. */
static Tile put_characters(GByteArray *out, const Image *picture, const Palette *palette)
{
    int side = picture->width;
    g_autofree guint8 *indices = g_malloc((gsize)side * side);
    palette_remap(palette, picture, indices);

    Tile tile = { (int)out->len / (SIDE * SIDE / 2), MAX(side / SIDE, 1) };
    for (int i = 0; i < tile.characters_across * tile.characters_across; i++) {
        /* A character is four 8x8 cells in reading order. */
        guint8 texels[SIDE * SIDE];
        for (int t = 0; t < SIDE * SIDE; t++) {
            int x = i % tile.characters_across * SIDE + t / 64 % 2 * 8 + t % 8;
            int y = i / tile.characters_across * SIDE + t / 128 * 8 + t / 8 % 8;
            texels[t] = 1 + indices[y % side * side + x % side];
        }
        texels_pack(out, texels, sizeof texels, 16);
    }
    return tile;
}

static guint name_at(Tile tile, int x, int y)
{
    int across = tile.characters_across;
    return tile.first_character + y % across * across + x % across;
}

/* `distance` is a share of the disc's radius. */
static int haze_step(float distance)
{
    return (int)lroundf(DN_FLOOR_PALETTES * MAX(distance - CLEAR_SHARE, 0) / (1 - CLEAR_SHARE));
}

static void put_far_names(GByteArray *out, Tile tile, float radius)
{
    float centre = (float)(DN_FLOOR_FAR_SIDE + tile.characters_across * SIDE) / 2;
    for (int page = 0; page < FAR_PAGES * FAR_PAGES; page++) {
        for (int i = 0; i < PAGE_NAMES * PAGE_NAMES; i++) {
            int x = page % FAR_PAGES * PAGE_NAMES + i % PAGE_NAMES;
            int y = page / FAR_PAGES * PAGE_NAMES + i / PAGE_NAMES;
            int step = haze_step(
                hypotf(((float)x + 0.5F) * SIDE - centre, ((float)y + 0.5F) * SIDE - centre) /
                radius);
            put_u16(out, step < DN_FLOOR_PALETTES ? step << 12 | name_at(tile, x, y) : BLANK_NAME);
        }
    }
}

typedef struct Layout {
    int near_side, far_side, far_shift;
    float distance;
    float radius; /* The same in far texels. */
} Layout;

static Layout choose_layout(const FloorDesc *desc)
{
    float repeat = MIN(fabsf(desc->size.x), fabsf(desc->size.y));
    float repeats = CLAMP(desc->distance / repeat, MIN_REPEATS, MAX_REPEATS);
    int wanted = MAX(desc->picture->width, desc->picture->height);

    /* Small pictures are enlarged, so that their texels stay whole in the far one too. */
    Layout layout = { .near_side = SIDE, .far_side = MAX_FAR_SIDE, .distance = repeats * repeat };
    while (repeats * (float)layout.far_side > MAX_RADIUS)
        layout.far_side /= 2;
    while (layout.near_side < MIN(MAX(wanted, layout.far_side), MAX_NEAR_SIDE) &&
           (float)layout.near_side * 2 <= MAX_DENSITY * repeat)
        layout.near_side *= 2;
    layout.far_side = MIN(layout.far_side, layout.near_side);
    layout.far_shift = (int)g_bit_storage(layout.near_side / layout.far_side) - 1;
    layout.radius = repeats * (float)layout.far_side;
    return layout;
}

static void put_record(GByteArray *out, const FloorDesc *desc, const Layout *layout,
                       guint first_colour, const Palette *palette)
{
    put_u32(out, DN_FLOOR_MAGIC);
    put_u16(out, DN_FLOOR_VERSION);
    put_u16(out, first_colour);
    put_fixed(out, desc->height);
    put_fixed(out, desc->origin.x);
    put_fixed(out, desc->origin.y);
    put_fixed(out, desc->flow.x);
    put_fixed(out, desc->flow.y);
    put_fixed(out, layout->near_side / (double)desc->size.x);
    put_fixed(out, layout->near_side / (double)desc->size.y);
    put_fixed(out, layout->distance * CLEAR_SHARE / EDGE_TO_DEPTH);
    /* Halfway, by ratio, between the near picture's shimmer and the far one's blur. */
    put_fixed(out, MAX(2, exp2(layout->far_shift / 2.0)));
    put_u16(out, layout->far_shift);
    put_u16(out, MAX(layout->far_side, SIDE));
    put_u16(out, 0);
    palette_put(out, palette, DN_FLOOR_PALETTE_SIZE - 1);
}

/* Holes take the picture's mean colour. */
static Image *opaque_square(const Image *picture, int side)
{
    Image *square = image_resize(picture, side, side);
    g_autoptr(Image) mean = image_resize(square, 1, 1);
    for (Rgba *pixel = square->pixels; pixel < square->pixels + side * side; pixel++) {
        Colour colour = colour_from_rgba(*pixel);
        *pixel = colour_to_rgba(colour_lerp(colour_from_rgba(mean->pixels[0]), colour, colour.a));
        pixel->a = 255;
    }
    return square;
}

gboolean floor_compile(AssetBuild *build, const FloorDesc *desc, GByteArray *out, GError **error)
{
    const gsize banks = 2 * DN_VDP2_BANK_BYTES;
    const gsize colour_bytes = 2 * DN_FLOOR_PALETTES * DN_FLOOR_PALETTE_SIZE;
    guint32 address;
    guint32 colour_address;
    if (!asset_reserve_within(build, DN_MEMORY_VDP2, banks, banks, 0, banks, &address, error) ||
        !asset_reserve(build, DN_MEMORY_COLOUR, colour_bytes, colour_bytes, &colour_address, error))
        return FALSE;

    Layout layout = choose_layout(desc);
    g_autoptr(Image) near = opaque_square(desc->picture, layout.near_side);
    g_autoptr(Image) far = image_resize(near, layout.far_side, layout.far_side);
    Palette palette = palette_best_for(near, DN_FLOOR_PALETTE_SIZE - 1);
    g_autofree guint8 *shown = g_malloc((gsize)near->width * near->height);
    palette_remap(&palette, near, shown);
    show_indices(build, &palette, shown, near->width, near->height);

    g_autoptr(GByteArray) characters = g_byte_array_new();
    put_zeros(characters, SIDE * SIDE / 2); /* For BLANK_NAME. */
    Tile near_tile = put_characters(characters, near, &palette);
    Tile far_tile = put_characters(characters, far, &palette);
    asset_upload(build, DN_MEMORY_VDP2, DN_FLOOR_CHARACTERS, characters->data, characters->len);

    g_autoptr(GByteArray) names = g_byte_array_new();
    put_far_names(names, far_tile, layout.radius);
    for (int i = 0; i < PAGE_NAMES * PAGE_NAMES; i++)
        put_u16(names, name_at(near_tile, i % PAGE_NAMES, i / PAGE_NAMES));
    asset_upload(build, DN_MEMORY_VDP2, DN_FLOOR_FAR_NAMES, names->data, names->len);

    put_record(out, desc, &layout, colour_address / 2, &palette);
    asset_note(build, "floor of %d x %d texels, in haze by %.0f m", layout.near_side,
               layout.near_side, layout.distance);
    return TRUE;
}

static gboolean compile_floor_asset(AssetBuild *build, GError **error)
{
    g_autoptr(Image) picture = image_load(asset_path(build), error);
    FloorDesc desc = floor_desc_from_options(asset_options(build));
    desc.picture = picture;
    g_autoptr(GByteArray) out = g_byte_array_new();
    return picture && floor_compile(build, &desc, out, error) &&
           asset_store(build, DN_MEMORY_HIGH, out->data, out->len, error);
}

const AssetKind floor_kind = {
    .name = "floor",
    .memories = 1 << DN_MEMORY_VDP2,
    .magic = DN_FLOOR_MAGIC,
    .version = DN_FLOOR_VERSION,
    .options = (const OptionSpec *const[]){ floor_options, NULL },
    .compile = compile_floor_asset,
};

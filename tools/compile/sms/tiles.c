#include "compile/sms/tiles.h"

enum { PLANES = 4, CODES = 1 << 12 };

static guint channel_bits(gboolean game_gear)
{
    return game_gear ? 4 : 2;
}

guint tile_colour_code(Rgba colour, gboolean game_gear)
{
    guint bits = channel_bits(game_gear), top = (1 << bits) - 1;
    return (colour.r * top + 127) / 255 | (colour.g * top + 127) / 255 << bits |
           (colour.b * top + 127) / 255 << 2 * bits;
}

static Rgba colour_of_code(guint code, gboolean game_gear)
{
    guint bits = channel_bits(game_gear), top = (1 << bits) - 1, step = 255 / top;
    return (Rgba){ (code & top) * step, (code >> bits & top) * step, (code >> 2 * bits) * step,
                   255 };
}

Rgba tile_colour(Rgba colour, gboolean game_gear)
{
    return colour_of_code(tile_colour_code(colour, game_gear), game_gear);
}

static guint difference(Rgba a, Rgba b)
{
    return 3 * (a.r - b.r) * (a.r - b.r) + 4 * (a.g - b.g) * (a.g - b.g) +
           2 * (a.b - b.b) * (a.b - b.b);
}

typedef struct Use {
    Rgba colour;
    guint64 pixels;
    guint error; /* From the nearest entry so far. */
} Use;

static GArray *count_uses(const GPtrArray *images, gboolean game_gear, gboolean with_holes)
{
    g_autofree guint64 *pixels = g_new0(guint64, CODES);
    for (guint i = 0; i < images->len; i++) {
        const Image *image = images->pdata[i];
        for (int at = 0; at < image->width * image->height; at++) {
            gboolean hole = rgba_is_hole(image->pixels[at]);
            pixels[hole ? 0 : tile_colour_code(image->pixels[at], game_gear)] +=
                !hole || !with_holes;
        }
    }
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(Use));
    for (guint code = 0; code < CODES; code++)
        if (pixels[code])
            g_array_append_vals(
                uses, &(Use){ colour_of_code(code, game_gear), pixels[code], G_MAXINT }, 1);
    return uses;
}

static Rgba most_helpful(const Use *uses, guint count)
{
    guint64 best_gain = 0;
    Rgba best = uses->colour;
    for (const Use *candidate = uses; candidate < uses + count; candidate++) {
        guint64 gain = 0;
        for (const Use *use = uses; use < uses + count; use++)
            gain += use->pixels *
                    (use->error - MIN(use->error, difference(use->colour, candidate->colour)));
        if (gain > best_gain) {
            best_gain = gain;
            best = candidate->colour;
        }
    }
    return best;
}

/* A general quantiser's colours would fall together when rounded to so few bits, so this picks
 * among the console's own: each time the one that lowers the error most. */
TilePalette tile_palette_for(const GPtrArray *images, gboolean game_gear, gboolean with_holes)
{
    g_autoptr(GArray) array = count_uses(images, game_gear, with_holes);
    Use *uses = (Use *)(void *)array->data;
    TilePalette palette = { game_gear, .first = with_holes, .wanted = array->len };
    while (palette.count < MIN(array->len, SMS_PALETTE_COLOURS - palette.first)) {
        Rgba colour = most_helpful(uses, array->len);
        palette.colours[palette.first + palette.count++] = colour;
        for (guint i = 0; i < array->len; i++)
            uses[i].error = MIN(uses[i].error, difference(uses[i].colour, colour));
    }
    return palette;
}

TilePalette tile_palette_of_greys(void)
{
    TilePalette palette = { .game_gear = TRUE, .count = SMS_PALETTE_COLOURS };
    for (guint i = 0; i < palette.count; i++)
        palette.colours[i] = colour_of_code(0x111 * i, TRUE);
    return palette;
}

static guint entry_for(Rgba colour, const TilePalette *palette)
{
    if (rgba_is_hole(colour) && palette->first > 0)
        return 0;
    colour = rgba_is_hole(colour) ? (Rgba){ 0 } : tile_colour(colour, palette->game_gear);
    guint best = palette->first;
    for (guint i = best + 1; i < palette->first + palette->count; i++)
        if (difference(colour, palette->colours[i]) < difference(colour, palette->colours[best]))
            best = i;
    return best;
}

Image *tile_palette_apply(const TilePalette *palette, const Image *image)
{
    Image *shown = image_new(image->width, image->height);
    for (int i = 0; i < image->width * image->height; i++)
        shown->pixels[i] = palette->colours[entry_for(image->pixels[i], palette)];
    return shown;
}

/* A row is one byte for each bit of the entries, with the leftmost pixel highest. */
static void set_pixel(Tile *tile, int x, int y, guint entry)
{
    for (int plane = 0; plane < PLANES; plane++)
        tile->bytes[PLANES * y + plane] |= (entry >> plane & 1) << (TILE_SIDE - 1 - x);
}

guint tile_pixel(const Tile *tile, int x, int y)
{
    guint entry = 0;
    for (int plane = 0; plane < PLANES; plane++)
        entry |= (tile->bytes[PLANES * y + plane] >> (TILE_SIDE - 1 - x) & 1) << plane;
    return entry;
}

Tile tile_cut(const Image *image, int x, int y, const TilePalette *palette)
{
    Tile tile = { 0 };
    for (int row = MAX(y, 0); row < MIN(y + TILE_SIDE, image->height); row++)
        for (int column = MAX(x, 0); column < MIN(x + TILE_SIDE, image->width); column++)
            set_pixel(&tile, column - x, row - y,
                      entry_for(image->pixels[row * image->width + column], palette));
    return tile;
}

Tile tile_flip(Tile tile, guint flips)
{
    Tile flipped = { 0 };
    int x_mask = flips & SMS_CELL_FLIP_X ? TILE_SIDE - 1 : 0,
        y_mask = flips & SMS_CELL_FLIP_Y ? TILE_SIDE - 1 : 0;
    for (int y = 0; y < TILE_SIDE; y++)
        for (int x = 0; x < TILE_SIDE; x++)
            set_pixel(&flipped, x ^ x_mask, y ^ y_mask, tile_pixel(&tile, x, y));
    return flipped;
}

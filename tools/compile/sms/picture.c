/* Backgrounds, and rows of colours. */
#include "base/error.h"
#include "compile/sms/job.h"

enum { GAME_GEAR_COLUMNS = 20, GAME_GEAR_ROWS = 18, MAX_COLOURS = 1024 };

static guint16 find_or_add(GArray *tiles, Tile tile)
{
    for (guint flips = 0; flips <= (SMS_CELL_FLIP_X | SMS_CELL_FLIP_Y); flips += SMS_CELL_FLIP_X) {
        Tile flipped = tile_flip(tile, flips);
        for (guint i = 0; i < tiles->len; i++)
            if (memcmp(&g_array_index(tiles, Tile, i), &flipped, sizeof flipped) == 0)
                return i | flips;
    }
    g_array_append_val(tiles, tile);
    return tiles->len - 1;
}

/* What the screen shows of `source`, repeated or cropped about the screen's middle. A mirrored
 * picture is the quarter above and left of that. */
static Image *fill_screen(const Image *source, int columns, int rows, gboolean mirrored)
{
    Image *screen = image_new(columns * TILE_SIDE, rows * TILE_SIDE);
    int left = source->width - screen->width, top = source->height - screen->height;
    if (!mirrored) { /* A small pattern stays on the grid of tiles. */
        left = MAX(left / 2 / TILE_SIDE * TILE_SIDE, 0);
        top = MAX(top / 2 / TILE_SIDE * TILE_SIDE, 0);
    }
    for (int y = 0; y < screen->height; y++) {
        int row = ((top + y) % source->height + source->height) % source->height;
        for (int x = 0; x < screen->width; x++)
            screen->pixels[y * screen->width + x] =
                source->pixels[row * source->width +
                               ((left + x) % source->width + source->width) % source->width];
    }
    return screen;
}

static char *describe(const RomItem *item, gboolean cycle)
{
    const TilePalette *palette = &item->palette;
    g_autofree char *reduced = g_strdup_printf(", reduced from %u", palette->wanted);
    return g_strdup_printf("%u tiles, %u %s%s", item->tiles->len, palette->count,
                           cycle ? "levels" : "colours",
                           palette->wanted > palette->count ? reduced : "");
}

gboolean rom_compile_picture(RomJob *job, GError **error)
{
    gboolean mirrored = option_bool(job->asset->options, "mirror"),
             cycle = option_bool(job->asset->options, "cycle");
    int parts = mirrored ? 2 : 1, map_columns = SMS_MAP_COLUMNS / parts;
    int columns = job->game_gear ? GAME_GEAR_COLUMNS : SMS_MAP_COLUMNS,
        rows = job->game_gear ? GAME_GEAR_ROWS : SMS_MAP_ROWS;
    g_autoptr(Image) screen = fill_screen(job->image, columns / parts, rows / parts, mirrored);
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    g_ptr_array_add(images, screen);
    RomItem *item = job->item;
    item->palette =
        cycle ? tile_palette_of_greys() : tile_palette_for(images, job->game_gear, FALSE);

    guint16 cells[SMS_MAP_COLUMNS * SMS_MAP_ROWS] = { 0 };
    guint16 *first =
        cells + (SMS_MAP_ROWS - rows) / 2 * map_columns + (SMS_MAP_COLUMNS - columns) / 2;
    for (int y = 0; y < rows / parts; y++)
        for (int x = 0; x < columns / parts; x++)
            first[y * map_columns + x] = find_or_add(
                item->tiles, tile_cut(screen, x * TILE_SIDE, y * TILE_SIDE, &item->palette));
    guint room = SMS_TILES - job->resident->len;
    if (item->tiles->len > room)
        return fail(
            error, job->path,
            "has %u different tiles of 8 x 8 pixels, and the sprites and font leave room for %u; "
            "repeat more of it, or draw a quarter and set 'mirror = yes'",
            item->tiles->len, room);
    job->result->tile_count = MAX(job->result->tile_count, job->resident->len + item->tiles->len);

    rom_put_array(job, "uint8_t", "tiles", item->tiles->data, item->tiles->len * sizeof(Tile), 1);
    rom_put_array(job, "uint16_t", "cells", cells, G_N_ELEMENTS(cells) / parts / parts, 2);
    rom_put_palette(job, &item->palette);
    rom_put_asset(job, "SmsPicture", 9, "{ @tiles, %u, @cells, %d, @palette }", item->tiles->len,
                  mirrored);
    g_ptr_array_add(item->pictures, tile_palette_apply(&item->palette, screen));
    item->note = describe(item, cycle);
    return TRUE;
}

gboolean rom_compile_colours(RomJob *job, GError **error)
{
    guint count = job->image->width;
    if (count > MAX_COLOURS)
        return fail(error, job->path, "is %u pixels wide; a row of colours may have up to %d",
                    count, MAX_COLOURS);
    Image *shown = image_new((int)count, TILE_SIDE);
    for (guint i = 0; i < count * TILE_SIDE; i++)
        shown->pixels[i] = tile_colour(job->image->pixels[i % count], job->game_gear);
    g_ptr_array_add(job->item->pictures, shown);
    g_autoptr(GString) codes = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(codes, "%u,",
                               tile_colour_code(job->image->pixels[i], job->game_gear));
    rom_put_asset(job, "SmsColour", 2 * count, "%s", codes->str);
    rom_define(job, "COUNT", count);
    job->item->note = g_strdup_printf("%u colours", count);
    return TRUE;
}

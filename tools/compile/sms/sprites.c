/* The kinds that stay in video RAM and share the sprites' palette. */
#include "base/error.h"
#include "compile/sms/job.h"

enum { MAX_FRAME_SIDE = 64, MAX_FRAMES = 255, BLOB_MAX_SIDE = 2 * TILE_SIDE };

typedef struct Area {
    int left, top, right, bottom;
} Area;

static Image *copy_frame(const Image *sheet, int width, int height, guint index)
{
    Image *frame = image_new(width, height);
    int across = sheet->width / width, left = (int)index % across * width,
        top = (int)index / across * height;
    for (int y = 0; y < height; y++)
        memcpy(frame->pixels + y * width, sheet->pixels + (top + y) * sheet->width + left,
               width * sizeof(Rgba));
    return frame;
}

static Area opaque_area(const Image *image)
{
    Area area = { image->width, image->height, 0, 0 };
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (!rgba_is_hole(image->pixels[y * image->width + x]))
                area = (Area){ MIN(area.left, x), MIN(area.top, y), MAX(area.right, x + 1), y + 1 };
    return area.right > 0 ? area : (Area){ 0 };
}

static void cut_tiles(RomJob *job, const Image *image, Area area)
{
    for (int y = area.top; y < area.bottom; y += TILE_SIDE) {
        for (int x = area.left; x < area.right; x += TILE_SIDE) {
            Tile tile = tile_cut(image, x, y, &job->sprite_palette);
            g_array_append_val(job->item->tiles, tile);
        }
    }
}

/* Tiles are given out from the last one down. Returns the number of the asset's first. */
static guint settle(RomJob *job)
{
    g_array_prepend_vals(job->resident, job->item->tiles->data, job->item->tiles->len);
    job->item->rom_bytes += job->item->tiles->len * sizeof(Tile);
    job->item->palette = job->sprite_palette;
    g_ptr_array_add(job->item->pictures, tile_palette_apply(&job->sprite_palette, job->image));
    return SMS_TILES - job->resident->len;
}

static gboolean check_sprite_room(const RomJob *job, GError **error)
{
    guint room = SMS_TILES - SMS_FIRST_SPRITE_TILE - job->resident->len;
    return job->item->tiles->len <= room ||
           fail(
               error, job->path,
               "needs more than the %u tiles of 8 x 8 pixels that are left of the sprites' %d; use "
               "fewer or smaller frames",
               room, SMS_TILES - SMS_FIRST_SPRITE_TILE);
}

static gboolean count_frames(const RomJob *job, int width, int height, guint *count, GError **error)
{
    const Image *sheet = job->image;
    if (width > MAX_FRAME_SIDE || height > MAX_FRAME_SIDE)
        return fail(error, job->path,
                    "a frame may be up to %d pixels a side; set 'frame = WIDTH, HEIGHT'",
                    MAX_FRAME_SIDE);
    if (sheet->width % width != 0 || sheet->height % height != 0)
        return fail(error, job->path, "its %d x %d pixels are not whole frames of %d x %d",
                    sheet->width, sheet->height, width, height);
    *count = sheet->width / width * (sheet->height / height);
    return *count <= MAX_FRAMES ||
           fail(error, job->path, "has %u frames; the most is %d", *count, MAX_FRAMES);
}

/* Takes `note`. */
static void set_note(RomJob *job, char *note)
{
    const TilePalette *palette = &job->sprite_palette;
    job->item->note = palette->wanted <= palette->count
                          ? g_strdup(note)
                          : g_strdup_printf("%s; the sprites' %u colours are reduced to %u", note,
                                            palette->wanted, palette->count);
    g_free(note);
}

gboolean rom_compile_sprites(RomJob *job, GError **error)
{
    const Image *sheet = job->image;
    const double *size = option_given(job->asset->options, "frame")
                             ? option_numbers(job->asset->options, "frame")
                             : NULL;
    int width = size ? (int)size[0] : sheet->width, height = size ? (int)size[1] : sheet->height;
    guint count = 0, starts[MAX_FRAMES];
    Area areas[MAX_FRAMES];
    if (!count_frames(job, width, height, &count, error))
        return FALSE;
    for (guint i = 0; i < count; i++) {
        g_autoptr(Image) frame = copy_frame(sheet, width, height, i);
        starts[i] = job->item->tiles->len;
        areas[i] = opaque_area(frame);
        cut_tiles(job, frame, areas[i]);
    }
    if (!check_sprite_room(job, error))
        return FALSE;
    guint first = settle(job) - SMS_FIRST_SPRITE_TILE;
    g_autoptr(GString) frames = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(
            frames, "\n    { %d, %d, %d, %d, %u },", areas[i].left - width / 2,
            areas[i].top - height / 2, (areas[i].right - areas[i].left + TILE_SIDE - 1) / TILE_SIDE,
            (areas[i].bottom - areas[i].top + TILE_SIDE - 1) / TILE_SIDE, first + starts[i]);
    rom_put_asset(job, "SmsSprite", 5 * count, "%s", frames->str);
    rom_define(job, "FRAMES", count);
    set_note(job, g_strdup_printf("%u frame%s in %u tiles", count, count == 1 ? "" : "s",
                                  job->item->tiles->len));
    return TRUE;
}

static Area middle(const Image *frame, int side)
{
    int start = frame->width / 2 - side / 2;
    return (Area){ start, start, start + side, start + side };
}

static gboolean fits_one_tile(const Image *frame)
{
    Area used = opaque_area(frame), tile = middle(frame, TILE_SIDE);
    return used.right == 0 ||
           (MIN(used.left, used.top) >= tile.left && MAX(used.right, used.bottom) <= tile.right);
}

gboolean rom_compile_blobs(RomJob *job, GError **error)
{
    int side = job->image->height;
    guint count = 0, small = 0;
    if (side > BLOB_MAX_SIDE)
        return fail(error, job->path, "is %d pixels high; blobs are one row of squares of up to %d",
                    side, BLOB_MAX_SIDE);
    if (!count_frames(job, side, side, &count, error))
        return FALSE;
    for (guint i = 0; i < count; i++) {
        g_autoptr(Image) frame = copy_frame(job->image, side, side, i);
        small += small == i && fits_one_tile(frame);
        cut_tiles(job, frame, middle(frame, i < small ? TILE_SIDE : BLOB_MAX_SIDE));
    }
    if (small == 0)
        return fail(
            error, job->path,
            "its first blob, the farthest, must lie within the middle 8 x 8 pixels of its square");
    if (!check_sprite_room(job, error))
        return FALSE;
    rom_put_asset(job, "SmsBlobs", 3, "{ %u, %u, %u }", count, small,
                  settle(job) - SMS_FIRST_SPRITE_TILE);
    set_note(job, g_strdup_printf("%u blobs of one sprite and %u of four", small, count - small));
    return TRUE;
}

gboolean rom_compile_font(RomJob *job, GError **error)
{
    const Image *sheet = job->image;
    if (job->font_tile)
        return fail(error, job->path, "is a second font, and a cartridge has one; remove either");
    if (sheet->width % TILE_SIDE != 0 || sheet->height % TILE_SIDE != 0 ||
        sheet->width * sheet->height != SMS_FONT_GLYPHS * TILE_SIDE * TILE_SIDE)
        return fail(error, job->path,
                    "is %d x %d pixels; a font is the %d letters of ASCII from ' ' to '_', each 8 "
                    "x 8, as in 128 x 32",
                    sheet->width, sheet->height, SMS_FONT_GLYPHS);
    cut_tiles(job, sheet, (Area){ 0, 0, sheet->width, sheet->height });
    job->font_tile = settle(job);
    set_note(job, g_strdup_printf("%d letters", SMS_FONT_GLYPHS));
    return TRUE;
}

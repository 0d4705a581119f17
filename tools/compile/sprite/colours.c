#include "compile/sprite/colours.h"

#include "compile/backdrop/palette.h"
#include "format/vdp2.h"

enum {
    CODES = 1 << 15,
    SAMPLE_PIXELS = 1 << 16,
    SMALL_BANK = 16,
    LARGEST_BANK = 256,
    /* The spare entries that sprites share for tints: those of 16 colours, and the others. */
    SMALL_TINT_ENTRIES = 128,
    LARGE_TINT_ENTRIES = 256,
    /* Between these a pixel is really half there. If 1 in SOFT_PARTS are, it is smoke or glass. */
    FAINT = 16,
    SOLID = 224,
    SOFT_PARTS = 4,
};

enum { ALPHA_AUTO, ALPHA_CUT, ALPHA_DITHER };

static const guint bank_sizes[] = { 16, 64, 128, 256 };

const OptionSpec colour_options[] = {
    { "colours", OPTION_CHOICE, .preset = "256", .choices = "16 64 128 256" },
    { "palette", OPTION_FILE, .preset = NULL },
    { "alpha", OPTION_CHOICE, .preset = "auto", .choices = "auto cut dither" },
    { "tints", OPTION_INT, .min = 0, .max = DN_SPRITE_MAX_TINTS },
    { 0 },
};

static gsize area_of(const Image *image)
{
    return (gsize)image->width * image->height;
}

static bool is_soft(Rgba pixel)
{
    return pixel.a >= FAINT && pixel.a < SOLID;
}

/* Smoothed outlines are only one pixel thick, and do not count. */
static bool has_soft_areas(const Sheet *sheet)
{
    gsize soft = 0, seen = 0;
    for (guint i = 0; i < sheet->frames->len; i++) {
        const Image *image = sheet_frame(sheet, i)->picture;
        const Rgba *pixel = image->pixels;
        for (gsize at = image->width + 1; at < area_of(image); at++) {
            seen += pixel[at].a >= FAINT;
            soft +=
                is_soft(pixel[at]) && is_soft(pixel[at - 1]) && is_soft(pixel[at - image->width]);
        }
    }
    return soft * SOFT_PARTS > seen;
}

static void harden(SheetFrame *frame, bool dither)
{
    static const guint8 thresholds[4][4] = {
        { 8, 136, 40, 168 }, { 200, 72, 232, 104 }, { 56, 184, 24, 152 }, { 248, 120, 216, 88 }
    };
    Rgba *pixel = frame->picture->pixels;
    for (int y = 0; y < frame->picture->height; y++) {
        for (int x = 0; x < frame->picture->width; x++, pixel++) {
            bool hole = dither ? pixel->a < thresholds[(y + frame->y) & 3][(x + frame->x) & 3]
                               : rgba_is_hole(*pixel);
            pixel->a = hole ? 0 : 255;
        }
    }
}

static void count_codes(const Image *image, guint32 *counts)
{
    for (gsize i = 0; i < area_of(image); i++)
        counts[rgba_to_rgb555(image->pixels[i])] += !rgba_is_hole(image->pixels[i]);
}

/* Each colour in proportion to its use, and at least once. */
static Image *sample_of(const guint32 *counts, guint *distinct)
{
    gsize total = 0;
    for (guint code = 0; code < CODES; code++)
        total += counts[code];
    Image *sample = image_new(CODES + SAMPLE_PIXELS, 1);
    int used = 0;
    *distinct = 0;
    for (guint code = 0; code < CODES; code++) {
        *distinct += counts[code] > 0;
        gsize share = counts[code] ? 1 + (gsize)counts[code] * SAMPLE_PIXELS / total : 0;
        for (gsize i = 0; i < MIN(share, counts[code]); i++)
            sample->pixels[used++] = rgba_from_rgb555((guint16)code);
    }
    sample->width = used;
    return sample;
}

static guint choose_bank(AssetBuild *build, guint distinct)
{
    int choice = option_int(asset_options(build), "colours");
    while (choice > 0 && distinct < bank_sizes[choice - 1])
        choice--;
    /* Those that name one palette must come to one answer. */
    while (choice > 0 && !option_given(asset_options(build), "palette") &&
           bank_sizes[choice] * sizeof(guint16) > asset_share(build, DN_MEMORY_COLOUR))
        choice--;
    return bank_sizes[choice];
}

static int by_code(const void *a, const void *b)
{
    return rgba_to_rgb555(*(const Rgba *)a) - rgba_to_rgb555(*(const Rgba *)b);
}

static gboolean choose_palette(AssetBuild *build, const guint32 *used, SpriteColours *colours,
                               GError **error)
{
    g_autofree guint32 *counts = g_new0(guint32, CODES);
    const char *given = option_text(asset_options(build), "palette");
    g_autoptr(Image) swatches = given ? image_load(given, error) : NULL;
    if (given && !swatches)
        return FALSE;
    if (swatches)
        count_codes(swatches, counts);
    guint distinct;
    g_autoptr(Image) sample = sample_of(swatches ? counts : used, &distinct);
    if (swatches && !distinct)
        return option_fail(asset_options(build), "palette", error, "that image is all transparent");
    colours->bank_size = choose_bank(build, distinct);
    Palette best = palette_best_for(sample, colours->bank_size - 1);
    /* In one order, so that sprites of the same colours share a bank. */
    qsort(best.colours, best.count, sizeof(Rgba), by_code);
    colours->palette = (Palette){ .count = best.count + 1, .cut_out = true };
    memcpy(colours->palette.colours + 1, best.colours, best.count * sizeof(Rgba));
    if (distinct >= colours->bank_size)
        asset_note(build, "%u colours reduced to %u", distinct, colours->palette.count - 1);
    return TRUE;
}

static void find_nearest(SpriteColours *colours, const guint32 *counts)
{
    for (guint code = 0; code < CODES; code++) {
        Rgba pixel = rgba_from_rgb555((guint16)code);
        if (counts[code])
            palette_remap(&colours->palette, &(Image){ 1, 1, &pixel, NULL },
                          &colours->nearest[code]);
    }
}

static gboolean reserve(AssetBuild *build, const char *key, guint entries, guint alignment,
                        guint *first, GError **error)
{
    guint32 address;
    if (!asset_reserve_shared(build, DN_MEMORY_COLOUR, key, entries * sizeof(guint16),
                              alignment * sizeof(guint16), 0, DN_CRAM_COLOURS * sizeof(guint16),
                              &address, error))
        return FALSE;
    *first = address / sizeof(guint16);
    return TRUE;
}

static gboolean reserve_tints(AssetBuild *build, SpriteColours *colours, GError **error)
{
    guint size = colours->bank_size;
    if (option_given(asset_options(build), "tints")) {
        colours->tint_count = option_int(asset_options(build), "tints");
        return !colours->tint_count ||
               reserve(build, NULL, colours->tint_count * size, size, &colours->first_tint, error);
    }
    bool small = size == SMALL_BANK;
    guint entries = small ? SMALL_TINT_ENTRIES : LARGE_TINT_ENTRIES;
    if (reserve(build, "sprite tints", entries, small ? size : LARGEST_BANK, &colours->first_tint,
                NULL))
        colours->tint_count = entries / size;
    else if (!small && reserve(build, NULL, size, size, &colours->first_tint, NULL))
        colours->tint_count = 1;
    else if (!small)
        asset_note(build, "cannot be tinted, as colour RAM is full; try fewer 'colours'");
    return TRUE;
}

SpriteColours *colours_place(AssetBuild *build, Sheet *sheet, GError **error)
{
    int alpha = option_int(asset_options(build), "alpha");
    bool dither = alpha == ALPHA_DITHER || (alpha == ALPHA_AUTO && has_soft_areas(sheet));
    g_autofree guint32 *used = g_new0(guint32, CODES);
    for (guint i = 0; i < sheet->frames->len; i++) {
        harden(sheet_frame(sheet, i), dither);
        count_codes(sheet_frame(sheet, i)->picture, used);
    }
    if (dither)
        asset_note(build, "soft transparency dithered");

    g_autofree SpriteColours *colours = g_new0(SpriteColours, 1);
    if (!choose_palette(build, used, colours, error))
        return NULL;
    find_nearest(colours, used);
    g_autoptr(GByteArray) bank = g_byte_array_new();
    palette_put(bank, &colours->palette, colours->bank_size);
    g_autofree char *key = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bank->data, bank->len);
    if (!reserve(build, key, colours->bank_size, colours->bank_size, &colours->first, error) ||
        !reserve_tints(build, colours, error))
        return NULL;
    asset_upload(build, DN_MEMORY_COLOUR, colours->first * sizeof(guint16), bank->data, bank->len);
    return g_steal_pointer(&colours);
}

guint colours_mode(const SpriteColours *colours)
{
    return colours->bank_size == 16    ? DN_MODE_BANK_16
           : colours->bank_size == 64  ? DN_MODE_BANK_64
           : colours->bank_size == 128 ? DN_MODE_BANK_128
                                       : DN_MODE_BANK_256;
}

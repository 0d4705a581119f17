/*
 * A profile's palette comes from its art alone, never from a level, so that no edit changes a
 * colour elsewhere.
 */
#include "terrain/profile_layers.h"

#include <libimagequant.h>

enum { MAX_TINTS = 16, MOST_WEIGHT = 1 << 16 };

/* How much of each 15-bit colour there is. */
typedef struct Histogram {
    float weights[COLOUR_CODES];
} Histogram;

static GArray *histogram_entries(const Histogram *histogram)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(liq_histogram_entry));
    float most = 0;
    for (int code = 0; code < COLOUR_CODES; code++)
        most = MAX(most, histogram->weights[code]);
    for (int code = 0; code < COLOUR_CODES; code++) {
        if (histogram->weights[code] > 0) {
            Rgba c = rgba_from_rgb555((guint16)code);
            guint weight = 1 + (guint)(histogram->weights[code] / most * MOST_WEIGHT);
            liq_histogram_entry entry = { { c.r, c.g, c.b, 255 }, weight };
            g_array_append_val(entries, entry);
        }
    }
    return entries;
}

static void append_colour(ProfilePalette *palette, liq_color c)
{
    palette->colours[palette->count++] = rgba_to_rgb555((Rgba){ c.r, c.g, c.b, 255 });
}

/* Adds the histogram's colours if there is room for them all, else the best that fit. */
static void add_colours(ProfilePalette *palette, const Histogram *histogram, guint colours)
{
    g_autoptr(GArray) entries = histogram_entries(histogram);
    guint room = colours + 1 - palette->count;
    for (guint i = 0; entries->len <= room && i < entries->len; i++)
        append_colour(palette, g_array_index(entries, liq_histogram_entry, i).color);
    if (entries->len <= room || room < 2)
        return;
    liq_attr *settings = liq_attr_create();
    liq_set_max_colors(settings, (int)room);
    liq_histogram *counts = liq_histogram_create(settings);
    liq_histogram_add_colors(counts, settings, (const liq_histogram_entry *)entries->data,
                             (int)entries->len, 0);
    liq_result *result = NULL;
    if (liq_histogram_quantize(counts, settings, &result) != LIQ_OK)
        g_error("out of memory while choosing a palette");
    const liq_palette *chosen = liq_get_palette(result);
    for (guint i = 0; i < chosen->count; i++)
        append_colour(palette, chosen->entries[i]);
    liq_result_destroy(result);
    liq_histogram_destroy(counts);
    liq_attr_destroy(settings);
}

static guint8 nearest_colour(const ProfilePalette *palette, int code)
{
    guint nearest = 0;
    int least = G_MAXINT;
    for (guint i = 1; i < palette->count; i++) {
        int colour = palette->colours[i];
        int r = (code & 31) - (colour & 31), g = (code >> 5 & 31) - (colour >> 5 & 31),
            b = (code >> 10) - (colour >> 10), distance = 3 * r * r + 4 * g * g + 2 * b * b;
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return (guint8)nearest;
}

static bool is_new_tint(Texel texel, const Texel *tints, guint count)
{
    for (guint i = 0; i < count; i++) {
        if (tints[i].colour == texel.colour && tints[i].alpha == texel.alpha)
            return false;
    }
    return count < MAX_TINTS;
}

/* Counts the layer's solid colours, and returns how many see-through ones it found. */
static guint count_layer(const ProfileLayer *layer, Histogram *solid, Texel tints[MAX_TINTS])
{
    guint count = 0;
    for (const Art *art = layer->art; art < layer->art + ART_ROLES; art++) {
        int size = art->width * art->height;
        for (int i = 0; i < size; i++) {
            Texel texel = art->texels[i];
            if (texel.alpha == TEXEL_OPAQUE)
                solid->weights[texel.colour] += 1.0F / (float)size;
            else if (texel.alpha > 0 && is_new_tint(texel, tints, count))
                tints[count++] = texel;
        }
    }
    return count;
}

/* Each tint may fall on any colour of the layers before, or on an earlier tint's blend of one. */
static void count_colours(const Profile *profile, Histogram *solid, Histogram *blends)
{
    for (guint i = 0; i < profile->layer_count; i++) {
        g_autofree Histogram *under = g_new(Histogram, 1);
        for (int code = 0; code < COLOUR_CODES; code++)
            under->weights[code] = solid->weights[code] + blends->weights[code] / 16;
        Texel tints[MAX_TINTS];
        for (guint t = count_layer(&profile->layers[i], solid, tints); t-- > 0;) {
            for (int code = 0; code < COLOUR_CODES; code++) {
                if (under->weights[code] > 0)
                    blends->weights[texel_blend(tints[t], (guint16)code)] += under->weights[code];
            }
            /* Over the sky, it shows as it is. */
            if (2 * tints[t].alpha > TEXEL_OPAQUE)
                blends->weights[tints[t].colour] += 1.0F / 16;
        }
    }
}

void profile_choose_colours(Profile *profile, guint colours)
{
    g_autofree Histogram *solid = g_new0(Histogram, 1), *blends = g_new0(Histogram, 1);
    count_colours(profile, solid, blends);
    ProfilePalette *palette = &profile->palette;
    palette->count = 1;
    add_colours(palette, solid, colours);
    for (guint i = 1; i < palette->count; i++)
        blends->weights[palette->colours[i]] = 0;
    add_colours(palette, blends, colours);
    for (int code = 0; code < COLOUR_CODES; code++)
        profile->nearest[code] = nearest_colour(palette, code);
    for (guint i = 0; i < profile->layer_count; i++) {
        for (int role = 0; role < ART_ROLES; role++) {
            const Art *art = &profile->layers[i].art[role];
            for (int t = 0; t < art->width * art->height; t++)
                art->texels[t].index = profile->nearest[art->texels[t].colour];
        }
    }
}

void picture_reduce(Image *picture)
{
    Rgba *end = picture->pixels + picture->width * picture->height;
    g_autofree Histogram *histogram = g_new0(Histogram, 1);
    for (const Rgba *pixel = picture->pixels; pixel < end; pixel++)
        histogram->weights[rgba_to_rgb555(*pixel)] += (float)!rgba_is_hole(*pixel);
    ProfilePalette palette = { .count = 1 };
    add_colours(&palette, histogram, G_N_ELEMENTS(palette.colours) - 1);
    g_autofree guint8 *nearest = g_malloc0(COLOUR_CODES);
    for (Rgba *pixel = picture->pixels; pixel < end; pixel++) {
        guint16 code = rgba_to_rgb555(*pixel);
        if (!nearest[code])
            nearest[code] = nearest_colour(&palette, code);
        *pixel =
            rgba_is_hole(*pixel) ? (Rgba){ 0 } : rgba_from_rgb555(palette.colours[nearest[code]]);
    }
}

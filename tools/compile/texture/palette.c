#include "compile/texture/palette.h"

#include "base/order.h"
#include "base/parallel.h"

#include <libimagequant.h>

enum {
    RGB555_COUNT = 1 << 15,
    SAMPLES = 32, /* Texels that stand for a texture while it chooses a palette. */
    REFINEMENTS = 2,
    /* Above this libimagequant sums on several threads, and its result depends on how many. */
    MAX_HISTOGRAM = 2000,
    HISTOGRAM_TOTAL = 1 << 22,
};

typedef struct Sharing {
    TextureSet *set;
    const TextureOptions *options;
    const float *weights;
    Rgba (*samples)[SAMPLES];
} Sharing;

static int colour_distance(Rgba a, Rgba b)
{
    int r = a.r - b.r;
    int g = a.g - b.g;
    int blue = a.b - b.b;
    return 3 * r * r + 4 * g * g + 2 * blue * blue;
}

static guint nearest_entry(const Rgba *colours, guint first, guint count, Rgba colour,
                           int *distance)
{
    guint best = 0;
    *distance = G_MAXINT / SAMPLES;
    for (guint i = first; i < count; i++) {
        int own = colour_distance(colours[i], colour);
        if (own < *distance) {
            *distance = own;
            best = i;
        }
    }
    return best;
}

void palette_remap(const Palette *palette, const Image *picture, guint8 *indices)
{
    for (int i = 0; i < picture->width * picture->height; i++) {
        int distance;
        Rgba pixel = picture->pixels[i];
        indices[i] = palette->cut_out && rgba_is_hole(pixel)
                         ? 0
                         : (guint8)nearest_entry(palette->colours, palette->cut_out, palette->count,
                                                 pixel, &distance);
    }
}

void texels_pack(GByteArray *out, const guint8 *indices, gsize count, guint colours)
{
    if (colours > 16) {
        g_byte_array_append(out, indices, (guint)count);
        return;
    }
    for (gsize i = 0; i < count; i += 2) {
        guint8 pair = (guint8)(indices[i] << 4 | (i + 1 < count ? indices[i + 1] : 0));
        g_byte_array_append(out, &pair, 1);
    }
}

static void take_samples(const Image *picture, Rgba samples[SAMPLES])
{
    const guint stride = 2654435761U;
    guint count = (guint)(picture->width * picture->height);
    guint taken = 0;
    for (guint i = 0; i < count && taken < SAMPLES; i++) {
        Rgba pixel = picture->pixels[i * stride % count]; /* An odd stride visits every texel. */
        if (!rgba_is_hole(pixel))
            samples[taken++] = pixel;
    }
    for (guint i = taken; i < SAMPLES; i++)
        samples[i] = taken ? samples[i - taken] : (Rgba){ 0 };
}

static int sample_error(const Rgba samples[SAMPLES], const Rgba *colours, guint first, guint count)
{
    int sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int distance;
        nearest_entry(colours, first, count, samples[i], &distance);
        sum += distance;
    }
    return sum;
}

/* Each new palette starts from the texture that those so far suit worst. Returns how many. */
static guint seed_groups(const Sharing *sharing)
{
    TextureSet *set = sharing->set;
    g_autofree float *misfit = g_new(float, set->texture_count);
    guint seed = 0;
    guint groups = 0;
    do {
        guint worst = 0;
        for (guint i = 0; i < set->texture_count; i++) {
            float error =
                (float)(sample_error(sharing->samples[i], sharing->samples[seed], 0, SAMPLES / 2) +
                        1);
            error = i == seed ? 0 : error * sqrtf(sharing->weights[i]);
            if (groups == 0 || error < misfit[i]) {
                misfit[i] = error;
                set->textures[i].palette = groups;
            }
            worst = misfit[i] > misfit[worst] ? i : worst;
        }
        seed = worst;
    } while (++groups < MIN(sharing->options->palettes, set->texture_count));
    return groups;
}

static int most_used_first(gconstpointer a, gconstpointer b)
{
    guint first = ((const liq_histogram_entry *)a)->count;
    guint second = ((const liq_histogram_entry *)b)->count;
    return ORDER(second, first);
}

/* The colours of a palette's textures, counted by how much they show. */
static GArray *count_colours(const Sharing *sharing, guint palette, bool *cut_out)
{
    g_autofree float *shown = g_new0(float, RGB555_COUNT);
    float total = 0;
    for (guint i = 0; i < sharing->set->texture_count; i++) {
        const Texture *texture = &sharing->set->textures[i];
        if (texture->palette != palette)
            continue;
        int texels = texture->width * texture->height;
        for (int j = 0; j < texels; j++)
            if (!rgba_is_hole(texture->picture->pixels[j]))
                shown[rgba_to_rgb555(texture->picture->pixels[j])] +=
                    sharing->weights[i] / (float)texels;
        total += sharing->weights[i];
        *cut_out |= texture->cut_out;
    }
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(liq_histogram_entry));
    for (guint code = 0; code < RGB555_COUNT; code++) {
        if (shown[code] == 0)
            continue;
        Rgba colour = rgba_from_rgb555((guint16)code);
        liq_histogram_entry entry = { { colour.r, colour.g, colour.b, 255 },
                                      1 + (guint)(shown[code] / total * HISTOGRAM_TOTAL) };
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, most_used_first);
    return g_array_set_size(entries, MIN(entries->len, MAX_HISTOGRAM));
}

static void add_colour(Palette *palette, liq_color colour)
{
    palette->colours[palette->count++] =
        rgba_from_rgb555(rgba_to_rgb555((Rgba){ colour.r, colour.g, colour.b, 255 }));
}

static void quantise(const GArray *entries, guint room, Palette *palette)
{
    liq_attr *settings = liq_attr_create();
    liq_set_max_colors(settings, (int)room);
    liq_histogram *histogram = liq_histogram_create(settings);
    liq_histogram_add_colors(histogram, settings, (const liq_histogram_entry *)entries->data,
                             (int)entries->len, 0);
    liq_result *result = NULL;
    if (liq_histogram_quantize(histogram, settings, &result) != LIQ_OK)
        g_error("out of memory while choosing a palette");
    const liq_palette *chosen = liq_get_palette(result);
    for (guint i = 0; i < chosen->count; i++)
        add_colour(palette, chosen->entries[i]);
    liq_result_destroy(result);
    liq_histogram_destroy(histogram);
    liq_attr_destroy(settings);
}

static void make_palette(gsize index, void *data)
{
    const Sharing *sharing = data;
    Palette *palette = &sharing->set->palettes[index];
    *palette = (Palette){ 0 };
    g_autoptr(GArray) entries = count_colours(sharing, (guint)index, &palette->cut_out);
    palette->count = palette->cut_out;
    guint room = sharing->options->colours - palette->count;
    if (entries->len > room)
        quantise(entries, room, palette);
    for (guint i = 0; entries->len <= room && i < entries->len; i++)
        add_colour(palette, g_array_index(entries, liq_histogram_entry, i).color);
}

Palette palette_best_for(const Image *picture, guint count)
{
    Palette palette;
    Texture texture = { .width = picture->width,
                        .height = picture->height,
                        .picture = (Image *)picture };
    TextureSet set = { .textures = &texture, .texture_count = 1, .palettes = &palette };
    make_palette(0,
                 &(Sharing){ &set, &(TextureOptions){ .colours = count }, (float[]){ 1 }, NULL });
    return palette;
}

static void choose_palette(gsize index, void *data)
{
    const Sharing *sharing = data;
    int least = G_MAXINT;
    for (guint i = 0; i < sharing->set->palette_count; i++) {
        const Palette *palette = &sharing->set->palettes[i];
        int error = sample_error(sharing->samples[index], palette->colours, palette->cut_out,
                                 palette->count);
        if (error < least) {
            least = error;
            sharing->set->textures[index].palette = i;
        }
    }
}

static void drop_unused_palettes(TextureSet *set)
{
    g_autofree guint *numbers = g_new0(guint, set->palette_count);
    guint used = 0;
    for (guint i = 0; i < set->texture_count; i++) {
        guint *number = &numbers[set->textures[i].palette];
        *number = *number ? *number : ++used;
        set->textures[i].palette = *number - 1;
    }
    set->palette_count = used;
}

static void remap_texture(gsize index, void *data)
{
    const TextureSet *set = data;
    Texture *texture = &set->textures[index];
    texture->indices = g_malloc((gsize)texture->width * texture->height);
    palette_remap(&set->palettes[texture->palette], texture->picture, texture->indices);
}

void palettes_share(TextureSet *set, const float *weights, const TextureOptions *options)
{
    if (set->texture_count == 0)
        return;
    g_autofree Rgba(*samples)[SAMPLES] = g_malloc_n(set->texture_count, sizeof *samples);
    for (guint i = 0; i < set->texture_count; i++)
        take_samples(set->textures[i].picture, samples[i]);
    Sharing sharing = { set, options, weights, samples };
    set->palette_count = seed_groups(&sharing);
    set->palettes = g_new(Palette, set->palette_count);
    bool shared = set->palette_count > 1 && set->palette_count < set->texture_count;
    for (int round = 0; shared && round < REFINEMENTS; round++) {
        parallel_for(NULL, set->palette_count, make_palette, &sharing);
        parallel_for(NULL, set->texture_count, choose_palette, &sharing);
    }
    drop_unused_palettes(set);
    parallel_for(NULL, set->palette_count, make_palette, &sharing);
    parallel_for(NULL, set->texture_count, remap_texture, set);
}

#include "compile/map/palettes.h"

#include "format/vdp2.h"
#include "import/image.h"

#include <libimagequant.h>

enum { WORD_BITS = 8 * sizeof(gulong) };

typedef struct CellColours {
    guint cell, first, count; /* In a list of colours' numbers. */
} CellColours;

static guint16 code_of(MapPixel pixel)
{
    return pixel & (COLOUR_CODES - 1);
}

GArray *palettes_list_colours(const CellSet *set)
{
    gulong seen[2 * COLOUR_CODES / WORD_BITS] = { 0 };
    const MapPixel *pixels = cell_pixels(set, 0);
    for (gsize i = 0; i < (gsize)set->frames->len * DN_CELL_PIXELS; i++)
        seen[pixels[i] / WORD_BITS] |= 1UL << pixels[i] % WORD_BITS;
    GArray *colours = g_array_new(FALSE, FALSE, sizeof(guint16));
    for (guint word = MAP_OPAQUE / WORD_BITS; word < G_N_ELEMENTS(seen); word++) {
        for (int bit = -1; seen[word] && (bit = g_bit_nth_lsf(seen[word], bit)) >= 0;)
            g_array_append_vals(colours, &(guint16){ code_of(word * WORD_BITS + bit) }, 1);
    }
    return colours;
}

static CellColours *list_by_cell(const CellSet *set, const GArray *colours, GArray *numbers)
{
    g_autofree guint16 *number_of = g_new0(guint16, COLOUR_CODES);
    for (guint i = 0; i < colours->len; i++)
        number_of[g_array_index(colours, guint16, i)] = i;
    g_autofree guint *last_user = g_new0(guint, colours->len + 1);
    CellColours *cells = g_new(CellColours, set->cells->len);
    for (guint cell = 0; cell < set->cells->len; cell++) {
        guint first = numbers->len;
        const MapPixel *pixels = cell_pixels(set, cell);
        for (guint i = 0; i < cell_at(set, cell)->frame_count * DN_CELL_PIXELS; i++) {
            guint16 number = number_of[code_of(pixels[i])];
            if (pixels[i] && last_user[number] != cell + 1) {
                g_array_append_val(numbers, number);
                last_user[number] = cell + 1;
            }
        }
        cells[cell] = (CellColours){ cell, first, numbers->len - first };
    }
    return cells;
}

static PaletteSet *palettes_new(const CellSet *set, guint size, guint count)
{
    PaletteSet *palettes = g_new(PaletteSet, 1);
    *palettes = (PaletteSet){ size, .colours = g_new0(guint16, (gsize)size * count),
                              .of_cell = g_new0(guint8, set->cells->len) };
    return palettes;
}

/* Gives each cell in turn the palette that lacks the fewest of its colours and has room for them.
 */
static PaletteSet *pack_in_order(const CellSet *set, const GArray *colours,
                                 const CellColours *cells, const guint16 *numbers, guint size,
                                 guint most)
{
    guint limit = (most + size - 1) / size;
    g_autoptr(PaletteSet) palettes = palettes_new(set, size, limit);
    g_autofree guint8 *has = g_new0(guint8, (gsize)limit * colours->len);
    g_autofree guint *used = g_new0(guint, limit);
    for (const CellColours *cell = cells; cell < cells + set->cells->len; cell++) {
        const guint16 *wanted = numbers + cell->first;
        guint best = limit, fewest = G_MAXUINT;
        for (guint i = 0; i < MIN(palettes->count + 1, limit) && fewest; i++) {
            guint lacking = 0;
            for (guint j = 0; j < cell->count; j++)
                lacking += !has[i * colours->len + wanted[j]];
            if (lacking < fewest && used[i] + lacking < size) {
                fewest = lacking;
                best = i;
            }
        }
        if (best == limit)
            return NULL;
        for (guint j = 0; j < cell->count; j++) {
            if (!has[best * colours->len + wanted[j]])
                palettes->colours[best * size + ++used[best]] =
                    g_array_index(colours, guint16, wanted[j]) | MAP_OPAQUE;
            has[best * colours->len + wanted[j]] = TRUE;
        }
        palettes->of_cell[cell->cell] = best;
        palettes->count = MAX(palettes->count, best + 1);
        palettes->length = MAX(palettes->length, best * size + used[best] + 1);
    }
    return palettes->length <= most ? g_steal_pointer(&palettes) : NULL;
}

static int most_colours_first(const void *a, const void *b)
{
    const CellColours *first = a, *second = b;
    return first->count != second->count ? (int)second->count - (int)first->count
                                         : (int)first->cell - (int)second->cell;
}

static PaletteSet *pack_in_one(const CellSet *set, const GArray *colours, guint size)
{
    PaletteSet *palettes = palettes_new(set, size, 1);
    for (guint i = 0; i < colours->len; i++)
        palettes->colours[i + 1] = g_array_index(colours, guint16, i) | MAP_OPAQUE;
    palettes->count = 1;
    palettes->length = colours->len + 1;
    return palettes;
}

PaletteSet *palettes_pack(const CellSet *set, const GArray *colours, guint size, guint most)
{
    most = MIN(most, DN_CRAM_COLOURS);
    if (colours->len >= most)
        return NULL;
    if (colours->len < size)
        return pack_in_one(set, colours, size);
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(guint16));
    g_autofree CellColours *cells = list_by_cell(set, colours, list);
    const guint16 *numbers = (const guint16 *)list->data;
    /* Neighbours have colours in common, and rich cells are the hardest to place: try both orders.
     */
    PaletteSet *by_place = pack_in_order(set, colours, cells, numbers, size, most);
    qsort(cells, set->cells->len, sizeof *cells, most_colours_first);
    PaletteSet *by_count =
        pack_in_order(set, colours, cells, numbers, size, by_place ? by_place->length - 1 : most);
    if (by_count)
        palettes_free(by_place);
    return by_count ? by_count : by_place;
}

void palettes_free(PaletteSet *palettes)
{
    if (!palettes)
        return;
    g_free(palettes->colours);
    g_free(palettes->of_cell);
    g_free(palettes);
}

static liq_color to_liq(guint16 code)
{
    Rgba colour = rgba_from_rgb555(code);
    return (liq_color){ colour.r, colour.g, colour.b, 255 };
}

/* Each colour, weighed by how often it shows. */
static GArray *count_colours(const CellSet *set)
{
    g_autofree guint64 *counts = g_new0(guint64, 2 * COLOUR_CODES);
    for (guint cell = 0; cell < set->cells->len; cell++) {
        const MapPixel *pixels = cell_pixels(set, cell);
        for (guint i = 0; i < cell_at(set, cell)->frame_count * DN_CELL_PIXELS; i++)
            counts[pixels[i]] += g_bit_storage(cell_at(set, cell)->uses);
    }
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(liq_histogram_entry));
    for (guint code = 0; code < COLOUR_CODES; code++) {
        liq_histogram_entry entry = { to_liq(code), MIN(counts[MAP_OPAQUE | code], G_MAXINT) };
        if (entry.count)
            g_array_append_val(entries, entry);
    }
    return entries;
}

static liq_palette choose_colours(const CellSet *set, const MapLayerSource *layer, guint count)
{
    g_autoptr(GArray) entries = count_colours(set);
    liq_attr *settings = liq_attr_create();
    liq_set_max_colors(settings, (int)count);
    liq_histogram *histogram = liq_histogram_create(settings);
    liq_histogram_add_colors(histogram, settings, (liq_histogram_entry *)entries->data,
                             (int)entries->len, 0);
    for (const MapCycle *cycle = layer->cycles; cycle < layer->cycles + DN_MAP_LAYER_CYCLES;
         cycle++) {
        for (guint i = 0; i < cycle->count; i++)
            liq_histogram_add_fixed_color(histogram, to_liq(cycle->colours[i]), 0);
    }
    liq_result *result = NULL;
    liq_error status = liq_histogram_quantize(histogram, settings, &result);
    g_assert(status == LIQ_OK);
    liq_palette chosen = *liq_get_palette(result);
    liq_result_destroy(result);
    liq_histogram_destroy(histogram);
    liq_attr_destroy(settings);
    return chosen;
}

static MapPixel nearest(const liq_palette *palette, guint16 code)
{
    liq_color wanted = to_liq(code), best = wanted;
    int least = G_MAXINT;
    for (const liq_color *other = palette->entries; other < palette->entries + palette->count;
         other++) {
        int r = other->r - wanted.r, g = other->g - wanted.g, b = other->b - wanted.b;
        int distance = 3 * r * r + 4 * g * g + 2 * b * b;
        if (distance < least) {
            least = distance;
            best = *other;
        }
    }
    return MAP_OPAQUE | rgba_to_rgb555((Rgba){ best.r, best.g, best.b, 255 });
}

void palettes_reduce(CellSet *set, const MapLayerSource *layer, guint count)
{
    liq_palette palette = choose_colours(set, layer, count);
    g_autofree MapPixel *becomes = g_new0(MapPixel, 2 * COLOUR_CODES);
    MapPixel *pixels = cell_pixels(set, 0);
    for (gsize i = 0; i < (gsize)set->frames->len * DN_CELL_PIXELS; i++) {
        if (pixels[i] && !becomes[pixels[i]])
            becomes[pixels[i]] = nearest(&palette, code_of(pixels[i]));
        pixels[i] = becomes[pixels[i]];
    }
}

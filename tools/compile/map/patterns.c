/* Clusters cells by the pixels that they share: each pattern becomes its cells' commonest pixels.
 */
#include "compile/map/patterns.h"

#include "base/bytes.h"
#include "base/parallel.h"

enum {
    MAX_PATTERNS = 1 << DN_PACK_PATTERN_BITS,
    CELLS_PER_PATTERN = 24,
    FEWEST_USERS = 5, /* Fewer do not pay for a pattern. */
    ROUNDS = 2,
    CHUNK = 256,
    LANES = 16,
};

typedef gint8 Lanes __attribute__((vector_size(LANES)));
typedef guint64 Halves __attribute__((vector_size(LANES)));

typedef struct Search {
    const guint8 *const *cells;
    guint count;
    GByteArray *patterns;
    guint16 *chosen;
} Search;

static guint count_matches(const guint8 *a, const guint8 *b)
{
    Lanes sums = { 0 };
#pragma GCC unroll 4
    for (int i = 0; i < DN_CELL_PIXELS; i += LANES) {
        Lanes left, right;
        memcpy(&left, a + i, LANES);
        memcpy(&right, b + i, LANES);
        sums -= left == right;
    }
    Halves halves = (Halves)sums;
    return (halves[0] + halves[1]) * 0x0101010101010101U >> 56;
}

static void choose_for_chunk(gsize chunk, void *data)
{
    const Search *search = data;
    for (gsize cell = chunk * CHUNK; cell < MIN((chunk + 1) * CHUNK, search->count); cell++) {
        guint8 pixels[DN_CELL_PIXELS];
        memcpy(pixels, search->cells[cell], sizeof pixels);
        const guint8 *patterns = search->patterns->data;
        guint best = 0;
        for (guint i = 0, count = search->patterns->len / DN_CELL_PIXELS; i < count; i++)
            best = MAX(best,
                       count_matches(pixels, patterns + (gsize)i * DN_CELL_PIXELS) * MAX_PATTERNS +
                           (MAX_PATTERNS - 1 - i));
        search->chosen[cell] = MAX_PATTERNS - 1 - best % MAX_PATTERNS;
    }
}

static void choose_all(Search *search)
{
    parallel_for(NULL, (search->count + CHUNK - 1) / CHUNK, choose_for_chunk, search);
}

static void put_commonest(GByteArray *out, const GPtrArray *users)
{
    for (int i = 0; i < DN_CELL_PIXELS; i++) {
        guint counts[256] = { 0 }, best = 0;
        for (guint j = 0; j < users->len; j++) {
            guint pixel = ((const guint8 *)users->pdata[j])[i];
            best = ++counts[pixel] > counts[best] ? pixel : best;
        }
        put_u8(out, best);
    }
}

static void refine(Search *search)
{
    guint count = search->patterns->len / DN_CELL_PIXELS;
    g_autoptr(GPtrArray) users = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(users, g_ptr_array_new());
    for (guint i = 0; i < search->count; i++)
        g_ptr_array_add(users->pdata[search->chosen[i]], (void *)search->cells[i]);
    g_byte_array_set_size(search->patterns, DN_CELL_PIXELS);
    for (guint i = 1; i < count; i++) {
        if (((GPtrArray *)users->pdata[i])->len >= FEWEST_USERS)
            put_commonest(search->patterns, users->pdata[i]);
    }
}

GByteArray *patterns_find(const guint8 *const *cells, guint count, const guint8 *const *common,
                          guint common_count, guint16 *chosen)
{
    Search search = { cells, count, g_byte_array_new(), NULL };
    search.chosen = chosen;
    put_zeros(search.patterns, DN_CELL_PIXELS);
    guint wanted = MIN(count / CELLS_PER_PATTERN, MAX_PATTERNS - 1);
    guint seeded = MIN(common_count, wanted / 3);
    for (guint i = 0; i < wanted; i++)
        put_bytes(search.patterns,
                  i < seeded ? common[i] : cells[(guint64)(i - seeded) * count / (wanted - seeded)],
                  DN_CELL_PIXELS);
    choose_all(&search);
    for (int round = 0; round < ROUNDS; round++) {
        refine(&search);
        choose_all(&search);
    }
    return search.patterns;
}

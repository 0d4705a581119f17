/* Squares of the picture are painted on every core, a batch at a time, and then filed in order. */
#include "compile/map/cells.h"

#include "base/error.h"
#include "base/parallel.h"
#include "compile/map/timing.h"

enum {
    SQUARE_CELLS = MAP_REGION_SIDE / DN_CELL_SIDE,
    BATCH = 32,
    MAX_FRAMES = 2 * CELLS_MAX,
    MAX_PLACES = 1 << 22,
};

typedef struct Square {
    int min[2], size[2]; /* In cells. */
    guint first_frame[SQUARE_CELLS * SQUARE_CELLS];
    CellFrame *frames;
} Square;

typedef struct Entry {
    guint32 hash, cell_after; /* 0 is free. */
} Entry;

typedef struct Cutter {
    const MapLayerSource *layer;
    CellSet *set;
    const guint16 *timings;
    Entry *table;
    gsize table_mask;
    Square *squares;
} Cutter;

char *layer_label(const MapLayerSource *layer)
{
    const char *name = layer->name ? layer->name : "";
    return g_strndup(name, MIN(strcspn(name, "\n"), 80));
}

static gsize place_of(const Cutter *cutter, const Square *square, int index)
{
    return (gsize)(square->min[1] + index / square->size[0]) * cutter->set->size[0] +
           square->min[0] + index % square->size[0];
}

static guint timing_index(const Cutter *cutter, const Square *square, int index)
{
    return cutter->timings ? cutter->timings[place_of(cutter, square, index)] : STILL;
}

static const Timing *timing_of(const Cutter *cutter, const Square *square, int index)
{
    return &g_array_index(cutter->set->timings, Timing, timing_index(cutter, square, index));
}

/* The part of a span that lies in one repeat of the picture, or in the picture if it is alone. */
static int span_from(int at, int end, int side, gboolean repeats)
{
    return MIN(end - at, repeats ? side - at % side : side - at);
}

/* `pixels` has rows of MAP_REGION_SIDE; `piece` is scratch. */
static void paint_square(const MapLayerSource *layer, const Square *square, guint time,
                         MapPixel *pixels, MapPixel *piece)
{
    int left = square->min[0] * DN_CELL_SIDE, right = left + square->size[0] * DN_CELL_SIDE;
    int top = square->min[1] * DN_CELL_SIDE, bottom = top + square->size[1] * DN_CELL_SIDE;
    int width, height;
    for (int y = top; (height = span_from(y, bottom, layer->height, layer->repeats[1])) > 0;
         y += height) {
        for (int x = left; (width = span_from(x, right, layer->width, layer->repeats[0])) > 0;
             x += width) {
            memset(piece, 0, (gsize)width * height * sizeof *piece);
            layer->paint(layer->user,
                         (MapRegion){ x % layer->width, y % layer->height, width, height }, time,
                         piece);
            for (int row = 0; row < height; row++)
                memcpy(pixels + (gsize)(y - top + row) * MAP_REGION_SIDE + (x - left),
                       piece + (gsize)row * width, width * sizeof *piece);
        }
    }
}

/* Copies out each cell's frame that starts at `time`. Returns when the next one starts, or 0. */
static guint take_frames(const Cutter *cutter, Square *square, const MapPixel *pixels, guint time)
{
    guint next = G_MAXUINT;
    for (int i = 0; i < square->size[0] * square->size[1]; i++) {
        const Timing *timing = timing_of(cutter, square, i);
        guint frame = 0;
        while (frame < timing->count && timing->starts[frame] < time)
            frame++;
        if (frame < timing->count && timing->starts[frame] == time) {
            const MapPixel *from =
                pixels +
                (gsize)(i / square->size[0] * MAP_REGION_SIDE + i % square->size[0]) * DN_CELL_SIDE;
            MapPixel *to = square->frames[square->first_frame[i] + frame++].pixels;
            for (gsize row = 0; row < DN_CELL_SIDE; row++)
                memcpy(to + row * DN_CELL_SIDE, from + row * MAP_REGION_SIDE,
                       DN_CELL_SIDE * sizeof *to);
        }
        next = frame < timing->count ? MIN(next, timing->starts[frame]) : next;
    }
    return next == G_MAXUINT ? 0 : next;
}

static void cut_square(gsize index, void *data)
{
    const Cutter *cutter = data;
    Square *square = &cutter->squares[index];
    guint frames = 0;
    for (int i = 0; i < square->size[0] * square->size[1]; i++) {
        square->first_frame[i] = frames;
        frames += timing_of(cutter, square, i)->count;
    }
    square->frames = g_renew(CellFrame, square->frames, frames);
    const gsize area = (gsize)MAP_REGION_SIDE * square->size[1] * DN_CELL_SIDE;
    g_autofree MapPixel *pixels = g_new(MapPixel, 2 * area);
    memset(pixels, 0, area * sizeof *pixels);
    guint time = 0;
    do {
        paint_square(cutter->layer, square, time, pixels, pixels + area);
        time = take_frames(cutter, square, pixels, time);
    } while (time);
}

/* The same for every way that the frames can be flipped. */
static guint32 hash_frames(const CellFrame *frames, guint count)
{
    const int half = DN_CELL_SIDE / 2, x_mask = (int)flip_mask(DN_CELL_FLIP_X),
              y_mask = (int)flip_mask(DN_CELL_FLIP_Y);
    guint64 hash = 0;
    for (const CellFrame *frame = frames; frame < frames + count; frame++) {
        for (int i = 0; i < half * half; i++) {
            int at = i / half * DN_CELL_SIDE + i % half;
            guint64 a = frame->pixels[at] + 1, b = frame->pixels[at ^ x_mask] + 1;
            guint64 c = frame->pixels[at ^ y_mask] + 1, d = frame->pixels[at ^ x_mask ^ y_mask] + 1;
            hash = (hash ^ (a + b + c + d + ((a * b + c * d) << 18) + ((a * c + b * d) << 30))) *
                   0x9E3779B97F4A7C15U;
            hash ^= hash >> 29;
        }
    }
    return (guint32)(hash >> 32);
}

static gboolean frames_match(const MapPixel *a, const MapPixel *b, gsize pixels, guint flips)
{
    if (!flips)
        return memcmp(a, b, pixels * sizeof *a) == 0;
    gsize mask = flip_mask(flips);
    for (gsize i = 0; i < pixels; i++) {
        if (a[i] != b[i ^ mask])
            return FALSE;
    }
    return TRUE;
}

static gboolean ever_changes(const CellFrame *frames, guint count)
{
    return memcmp(frames, frames + 1, (count - 1) * sizeof *frames) != 0;
}

/* Returns what the grid holds for these frames. */
static guint32 file_cell(Cutter *cutter, const CellFrame *frames, guint count, guint timing)
{
    CellSet *set = cutter->set;
    if (!ever_changes(frames, count)) {
        count = 1;
        timing = STILL;
    }
    guint32 hash = hash_frames(frames, count);
    Entry *entry = &cutter->table[hash & cutter->table_mask];
    for (; entry->cell_after;
         entry = &cutter->table[(entry - cutter->table + 1) & cutter->table_mask]) {
        guint index = entry->cell_after - 1;
        Cell *cell = cell_at(set, index);
        for (guint flips = 0; entry->hash == hash && cell->timing == timing && flips < 4; flips++) {
            if (!frames_match(cell_pixels(set, index), frames->pixels,
                              (gsize)count * DN_CELL_PIXELS, flips))
                continue;
            cell->uses++;
            cell->is_flipped |= flips != 0;
            return index << CELL_FLIP_BITS | flips;
        }
    }
    Cell cell = { set->frames->len, count, timing, .uses = 1 };
    g_array_append_vals(set->frames, frames, count);
    g_array_append_val(set->cells, cell);
    *entry = (Entry){ hash, set->cells->len };
    return (set->cells->len - 1) << CELL_FLIP_BITS;
}

static gboolean file_square(Cutter *cutter, const Square *square)
{
    CellSet *set = cutter->set;
    for (int i = 0; i < square->size[0] * square->size[1]; i++)
        set->grid[place_of(cutter, square, i)] =
            file_cell(cutter, &square->frames[square->first_frame[i]],
                      timing_of(cutter, square, i)->count, timing_index(cutter, square, i));
    return set->cells->len <= CELLS_MAX && set->frames->len <= MAX_FRAMES;
}

static gboolean cut_all(Cutter *cutter)
{
    const int *size = cutter->set->size;
    int across = (size[0] + SQUARE_CELLS - 1) / SQUARE_CELLS;
    int total = across * ((size[1] + SQUARE_CELLS - 1) / SQUARE_CELLS);
    gboolean fits = TRUE;
    for (int first = 0; first < total && fits; first += BATCH) {
        int count = MIN(BATCH, total - first);
        for (int i = 0; i < count; i++) {
            Square *square = &cutter->squares[i];
            square->min[0] = (first + i) % across * SQUARE_CELLS;
            square->min[1] = (first + i) / across * SQUARE_CELLS;
            for (int axis = 0; axis < 2; axis++)
                square->size[axis] = MIN(SQUARE_CELLS, size[axis] - square->min[axis]);
        }
        parallel_for(NULL, count, cut_square, cutter);
        for (int i = 0; i < count && fits; i++)
            fits = file_square(cutter, &cutter->squares[i]);
    }
    for (int i = 0; i < BATCH; i++)
        g_free(cutter->squares[i].frames);
    return fits;
}

static gboolean measure(const MapLayerSource *layer, int size[2], const char *path, GError **error)
{
    g_autofree char *label = layer_label(layer);
    for (int axis = 0; axis < 2; axis++) {
        guint64 side = MAX(axis ? layer->height : layer->width, 1);
        guint64 whole = layer->repeats[axis] ? least_common_multiple(side, DN_CELL_SIDE) : side;
        if (whole > DN_MAP_MAX_SIDE && side <= DN_MAP_MAX_SIDE)
            return fail(error, path,
                        "layer '%s' repeats every %d pixels; make that a multiple of 8", label,
                        (int)side);
        size[axis] = (int)((MIN(whole, DN_MAP_MAX_SIDE + 1) + DN_CELL_SIDE - 1) / DN_CELL_SIDE);
    }
    if (MAX(size[0], size[1]) * DN_CELL_SIDE > DN_MAP_MAX_SIDE || size[0] * size[1] > MAX_PLACES)
        return fail(
            error, path,
            "layer '%s' is %d x %d pixels, and the most is %d a side and %d million in all; "
            "split the map",
            label, layer->width, layer->height, DN_MAP_MAX_SIDE,
            MAX_PLACES * DN_CELL_PIXELS / 1000000);
    return TRUE;
}

CellSet *cells_cut(const MapLayerSource *layer, const char *path, GError **error)
{
    g_autoptr(CellSet) set = g_new0(CellSet, 1);
    set->cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    set->frames = g_array_new(FALSE, FALSE, sizeof(CellFrame));
    set->timings = g_array_new(FALSE, FALSE, sizeof(Timing));
    if (!measure(layer, set->size, path, error))
        return NULL;
    set->grid = g_new(guint32, (gsize)set->size[0] * set->size[1]);
    g_autofree guint16 *timings = timings_find(set, layer);
    gsize table_size = (gsize)2 << g_bit_storage(MIN(set->size[0] * set->size[1], CELLS_MAX));
    g_autofree Entry *table = g_new0(Entry, table_size);
    g_autofree Square *squares = g_new0(Square, BATCH);
    Cutter cutter = { layer, set, timings, table, table_size - 1, squares };
    file_cell(&cutter, &(CellFrame){ 0 }, 1, STILL);
    if (cut_all(&cutter))
        return g_steal_pointer(&set);
    g_autofree char *label = layer_label(layer);
    fail(error, path,
         "layer '%s' has over %d different 8x8 cells, more than the console can hold; "
         "make it smaller, or repeat more of it",
         label, CELLS_MAX);
    return NULL;
}

void cells_free(CellSet *set)
{
    if (!set)
        return;
    g_free(set->grid);
    g_array_unref(set->cells);
    g_array_unref(set->frames);
    g_array_unref(set->timings);
    g_free(set);
}

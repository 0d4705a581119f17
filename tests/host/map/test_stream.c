/* The compiler and the engine's streaming together, read back as VDP2 would. */
#include "format/endian.h"
#include "host/map/pictures.h"

enum { STEPS = 120, SAMPLE_STEP = 7, IN_FLIGHT = 3 };

typedef struct Case {
    const char *name;
    Mosaic mosaic;
    int size[2];
    gboolean repeats[2];
    guint32 vram;
    int wave;
    int screen[2];
    /* What it must turn out as, for the case to test what it is meant to. */
    gboolean streams, is_packed, has_palettes;
    int depth;
} Case;

static const Case cases[] = {
    { "resident", { 1, 16, 40, 200 }, { 1000, 700 }, .depth = 1 },
    { "small-palettes", { 2, 24, 30, 60 }, { 963, 481 }, .has_palettes = TRUE },
    { "large-palettes", { 3, 12, 30, 700 }, { 160, 120 }, .has_palettes = TRUE, .depth = 1 },
    { "direct-colour",
      { 3, 12, 128, 700 },
      { 600, 440 },
      .vram = 340 << 10,
      .streams = TRUE,
      .depth = 3 },
    { "repeating", { 4, 8, 300, 15 }, { 100, 52 }, .repeats = { TRUE, TRUE } },
    { "ring-wide", { 5, 16, 9, 15 }, { 256, 900 }, { TRUE, FALSE }, .wave = 100 },
    { "plain-stream", { 6, 32, 215, 12 }, { 1600, 640 }, .vram = 120 << 10, .streams = TRUE },
    { "packed",
      { 7, 32, 700, 100 },
      { 1600, 800 },
      .vram = 170 << 10,
      .streams = TRUE,
      .is_packed = TRUE,
      .depth = 1 },
    { "packed-small",
      { 8, 32, 600, 12 },
      { 1200, 800 },
      { TRUE, TRUE },
      110 << 10,
      9,
      .streams = TRUE,
      .is_packed = TRUE },
    { "high-resolution",
      { 9, 64, 400, 12 },
      { 1800, 1100 },
      .screen = { 704, 512 },
      .streams = TRUE,
      .is_packed = TRUE },
};

typedef struct View {
    int corner[2], ring[2]; /* The same pixel, in the layer and in the ring of names. */
} View;

static MapPixel expected(const Case *test, int x, int y)
{
    int at[2] = { x, y };
    for (int axis = 0; axis < 2; axis++) {
        if (test->repeats[axis])
            at[axis] = (at[axis] % test->size[axis] + test->size[axis]) % test->size[axis];
        if (at[axis] < 0 || at[axis] >= test->size[axis])
            return 0;
    }
    return mosaic_pixel(&test->mosaic, at[0], at[1]);
}

/* Reads at least a pixel of every cell that the screen shows. */
static void assert_view(const Case *test, const LoadedMap *map, const View *view,
                        const int screen[2], int phase)
{
    for (int y = -(phase % SAMPLE_STEP); y < screen[1] + SAMPLE_STEP; y += SAMPLE_STEP) {
        for (int x = -test->wave - phase % SAMPLE_STEP; x < screen[0] + test->wave + SAMPLE_STEP;
             x += SAMPLE_STEP) {
            int across = CLAMP(x, -test->wave, screen[0] + test->wave - 1),
                down = CLAMP(y, 0, screen[1] - 1);
            g_assert_cmphex(loaded_map_pixel(map, 0, view->ring[0] + across, view->ring[1] + down),
                            ==, expected(test, view->corner[0] + across, view->corner[1] + down));
        }
    }
}

static AssetOutput *compile_case(const Case *test, const int screen[2])
{
    MapLayerSource layer = mosaic_layer(&test->mosaic, test->size[0], test->size[1]);
    memcpy(layer.repeats, test->repeats, sizeof layer.repeats);
    layer.wave_height[0] = test->wave;
    g_autofree char *setting = g_strdup_printf("screen=%d,%d", screen[0], screen[1]);
    g_autoptr(GError) error = NULL;
    AssetOutput *output =
        compile_map_source(&(MapSource){ .layers = &layer, .layer_count = 1 },
                           (const char *const[]){ setting, NULL }, test->vram, &error);
    g_assert_no_error(error);
    return output;
}

/* Mostly flat out, with turns, and now and then a jump to anywhere near the layer. */
static gboolean wander(const Case *test, GRand *random, int step, int at[2], int velocity[2])
{
    gboolean jumps = step % 29 == 0;
    for (int axis = 0; axis < 2; axis++) {
        if (step % 9 == 0)
            velocity[axis] = g_rand_boolean(random)   ? g_rand_int_range(random, -16, 17)
                             : g_rand_boolean(random) ? 16
                                                      : -16;
        at[axis] =
            jumps ? g_rand_int_range(random, -300, test->size[axis]) : at[axis] + velocity[axis];
    }
    return jumps;
}

static void test_walk(gconstpointer data)
{
    const Case *test = data;
    const int screen[2] = { test->screen[0] ? test->screen[0] : 352,
                            test->screen[1] ? test->screen[1] : 240 };
    g_autoptr(AssetOutput) output = compile_case(test, screen);
    g_autofree LoadedMap *map = loaded_map_new(output);
    const DnMapLayerData *layer = &map->header->layers[0];
    g_assert_cmpint(layer->slots != 0, ==, test->streams);
    g_assert_cmpint(layer->codes != 0, ==, test->is_packed);
    g_assert_cmpint(layer->palettes != 0, ==, test->has_palettes);
    g_assert_cmpint(layer->depth, ==, test->depth);

    const uint16_t built_for[2] = { screen[0], screen[1] };
    gsize storage = dn_stream_storage(DN_BIG(layer->slots), built_for);
    g_autofree void *memory = g_malloc(storage);
    DnArena arena = dn_arena_make(memory, storage);
    DnStream stream;
    g_assert_true(dn_stream_init(&stream, map->parts, layer, screen, built_for, map->vram, &arena));

    g_autoptr(GRand) random = g_rand_new_with_seed(test->mosaic.seed);
    View views[IN_FLIGHT];
    int at[2] = { 0 }, velocity[2] = { 0 };
    for (int step = 0, kept = 0; step < (test->screen[0] ? STEPS / 3 : STEPS); step++) {
        kept = wander(test, random, step, at, velocity) ? 1 : MIN(kept + 1, IN_FLIGHT);
        View *view = &views[step % IN_FLIGHT];
        int corner[2];
        for (int axis = 0; axis < 2; axis++) {
            /* As the engine does, keep the scroll within a repeat. */
            view->corner[axis] =
                test->repeats[axis] ? at[axis] % (8 * DN_BIG(layer->size[axis])) : at[axis];
            corner[axis] = view->corner[axis] - DN_BIG(layer->reach[axis]);
        }
        if (dn_stream_aim(&stream, corner))
            dn_stream_fill(&stream);
        for (int axis = 0; axis < 2; axis++)
            view->ring[axis] = view->corner[axis] + 8 * stream.bias[axis];
        /* The frames that are still on their way to the screen must not have been spoilt. */
        for (int age = 0; age < kept; age++)
            assert_view(test, map, &views[(step - age) % IN_FLIGHT], screen, step + 2 * age);
    }
}

static void test_cut_spares_the_screen(void)
{
    const Case test = { "cut", { 10, 32, 700, 100 }, { 1600, 800 }, .vram = 220 << 10 };
    const int screen[2] = { 320, 224 };
    g_autoptr(AssetOutput) output = compile_case(&test, screen);
    g_autofree LoadedMap *map = loaded_map_new(output);
    g_assert_cmpuint(map->header->layers[0].slots, !=, 0);
    static guint32 memory[8192];
    DnArena arena = dn_arena_make(memory, sizeof memory);
    DnStream stream;
    g_assert_true(dn_stream_init(&stream, map->parts, map->header->layers, screen,
                                 (const uint16_t[]){ 320, 224 }, map->vram, &arena));
    View before;
    for (int i = 0; i < 8; i++) {
        View view = { .corner = { i * 437 % 1200, i * 211 % 500 } };
        g_assert_true(dn_stream_aim(&stream, view.corner) && stream.is_cut);
        dn_stream_fill(&stream);
        for (int axis = 0; axis < 2; axis++)
            view.ring[axis] = view.corner[axis] + 8 * stream.bias[axis];
        assert_view(&test, map, &view, screen, i);
        assert_view(&test, map, i ? &before : &view, screen, i);
        before = view;
    }
}

static void test_flips_share_cells(void)
{
    MapLayerSource layer = mosaic_layer(&(Mosaic){ 1, 16, 5, 50 }, 512, 512);
    MapUsage usage;
    g_assert_true(
        map_measure(&(MapSource){ .layers = &layer, .layer_count = 1 }, "mosaic", &usage, NULL));
    g_assert_cmpuint(usage.cells, ==, 1 + 5 * 4);
    /* A byte for each tile, and little else. */
    g_assert_cmpuint(usage.ram, <, 32 * 32 + 1500);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/stream/", cases[i].name, NULL);
        g_test_add_data_func(name, &cases[i], test_walk);
    }
    g_test_add_func("/stream/cut-spares-the-screen", test_cut_spares_the_screen);
    g_test_add_func("/stream/flips-share-cells", test_flips_share_cells);
    return g_test_run();
}

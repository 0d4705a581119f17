/* Every set of layers either gets banks, priorities and access times that work, or is explained. */
#include "format/endian.h"
#include "host/map/pictures.h"
#include "saturn/vdp2_describe.h"

enum { SMALL_CELLS, LARGE_CELLS, WAVING_CELLS, BITMAP, FORMS };
enum { SKY = 1, FLOOR = 2, HIGH_RESOLUTION = 4 };

static const Mosaic few_colours = { 1, 8, 4, 10 }, many_colours = { 1, 3, 64, 200 };

static MapLayerSource layer_of(int form)
{
    MapLayerSource layer = mosaic_layer(form == SMALL_CELLS ? &few_colours : &many_colours, 16, 16);
    layer.wave_height[0] = form == WAVING_CELLS ? 4 : 0;
    layer.bitmap = form == BITMAP;
    return layer;
}

static AssetOutput *compile_layers(const MapLayerSource *layers, guint count, guint scene,
                                   GError **error)
{
    static const char *const backdrops[] = { "backdrop=none", "backdrop=sky", "backdrop=floor",
                                             "backdrop=both" };
    const char *const settings[] = { backdrops[scene % 4],
                                     scene & HIGH_RESOLUTION ? "screen=704,240" : NULL, NULL };
    return compile_map_source(&(MapSource){ .layers = layers, .layer_count = count }, settings, 0,
                              error);
}

/* Higher is in front. */
static int rank_of(const DnMapLayerData *layer)
{
    return 4 * layer->priority + 3 - layer->layer;
}

static void assert_works(const AssetOutput *output, guint count, guint scene)
{
    const DnMapHeader *header =
        g_bytes_get_data(asset_output_find(output, ASSET_ITEM_STORE, DN_MEMORY_HIGH)->bytes, NULL);
    DnVdp2Setup setup = { 0 };
    dn_vdp2_default_registers(&setup.registers);
    setup.registers.tvmd |= scene & HIGH_RESOLUTION ? DN_TVMD_DOUBLE_WIDTH : 0;
    DnVdp2LayerDesc sky = dn_vdp2_sky_desc(0);
    DnRotationDesc floor = dn_vdp2_floor_desc(0);
    if (scene & SKY)
        dn_vdp2_describe_layer(&setup, DN_NBG0, &sky);
    if (scene & FLOOR)
        dn_vdp2_describe_rotation(&setup, &floor);
    for (const DnMapLayerData *layer = header->layers; layer < header->layers + count; layer++) {
        g_assert_cmpint(setup.registers.bgon & 1 << layer->layer, ==, 0);
        g_assert_true(layer == header->layers || rank_of(layer) > rank_of(layer - 1));
        g_assert_cmpint(layer->priority, >, scene & FLOOR ? DN_PRIORITY_FLOOR : scene & SKY);
        g_assert_cmpint(layer->priority, <=, DN_PRIORITY_BLENDED_SPRITES);
        DnVdp2LayerDesc desc = { layer->layout,
                                 layer->depth,
                                 DN_BIG(layer->address),
                                 DN_BIG(layer->characters),
                                 .priority = layer->priority,
                                 .line_table = DN_BIG(layer->line_table),
                                 .wide =
                                     scene & HIGH_RESOLUTION && layer->layout == DN_VDP2_CELLS_8,
                                 .character_bytes = DN_BIG(layer->character_bytes) };
        g_assert_true(dn_vdp2_is_possible(layer->layer, &desc));
        /* In the order in which the engine shows them, each step must be legal too. */
        dn_vdp2_describe_layer(&setup, layer->layer, &desc);
        g_assert_true(dn_vdp2_plan(&setup));
        g_assert_null(dn_vdp2_broken_rule(&setup.registers));
    }
}

static void check_set(guint count, guint forms, guint scene)
{
    MapLayerSource layers[DN_MAP_MAX_LAYERS];
    guint special = 0, bitmaps = 0;
    for (guint i = 0; i < count; i++, forms /= FORMS) {
        layers[i] = layer_of((int)(forms % FORMS));
        special += forms % FORMS >= WAVING_CELLS;
        bitmaps += forms % FORMS == BITMAP;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(AssetOutput) output = compile_layers(layers, count, scene, &error);
    if (output) {
        assert_works(output, count, scene);
        return;
    }
    g_assert_true(strstr(error->message, "'mosaic'") || strstr(error->message, "sky takes two"));
    /* What must never be refused. */
    g_assert_false(scene == 0 && special <= 2);
    g_assert_false(scene == HIGH_RESOLUTION && special <= 2 && !bitmaps);
    g_assert_false(scene == FLOOR && special == 0);
}

static void test_every_set(void)
{
    static const guint scenes[] = { 0, SKY, FLOOR, SKY | FLOOR, HIGH_RESOLUTION };
    for (gsize scene = 0; scene < G_N_ELEMENTS(scenes); scene++) {
        for (guint count = 1; count <= DN_MAP_MAX_LAYERS; count++) {
            for (guint forms = 0; forms < 1U << 2 * count; forms++)
                check_set(count, forms, scenes[scene]);
        }
    }
}

static void test_depths(void)
{
    MapLayerSource layers[4];
    for (int i = 0; i < 4; i++) {
        layers[i] = layer_of(SMALL_CELLS);
        layers[i].depth = MAP_DEPTH_FAR + i;
    }
    g_autoptr(AssetOutput) output = compile_layers(layers, 4, FLOOR, NULL);
    g_autofree LoadedMap *map = loaded_map_new(output);
    const int priorities[] = { 1, DN_PRIORITY_FLOOR + 1, DN_PRIORITY_SPRITES, DN_PRIORITY_TEXT };
    for (int i = 0; i < 4; i++)
        g_assert_cmpint(map->header->layers[i].priority, ==, priorities[i]);

    /* Text must win its tie with a front layer. */
    g_autoptr(AssetOutput) three = compile_layers(layers + 1, 3, 0, NULL);
    g_autofree LoadedMap *fewer = loaded_map_new(three);
    g_assert_cmpint(fewer->header->text_layer, <, fewer->header->layers[2].layer);
}

static void assert_explained(const MapLayerSource *layers, guint count, guint scene,
                             const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(compile_layers(layers, count, scene, &error));
    if (!strstr(error->message, words))
        g_assert_cmpstr(error->message, ==, words);
}

static void test_explanations(void)
{
    MapLayerSource plain = layer_of(LARGE_CELLS), wave = layer_of(WAVING_CELLS),
                   bitmap = layer_of(BITMAP);
    MapLayerSource front = plain, front_wave = wave, far_wave = wave, large = bitmap;
    front.depth = front_wave.depth = MAP_DEPTH_FRONT;
    far_wave.wave_height[0] = 40;
    large.width = 600;
    assert_explained((MapLayerSource[]){ plain, plain, plain, plain, plain }, 5, 0,
                     "needs 5 scrolling layers");
    assert_explained((MapLayerSource[]){ wave, bitmap, wave }, 3, 0,
                     "only two of the console's layers");
    assert_explained((MapLayerSource[]){ plain, plain, plain }, 3, SKY, "sky takes two");
    assert_explained((MapLayerSource[]){ front, plain }, 2, 0, "its depth is farther");
    assert_explained((MapLayerSource[]){ front_wave, front, front }, 3, 0, "must be in front");
    assert_explained(&far_wave, 1, 0, "the most is 32");
    assert_explained(&large, 1, FLOOR, "is free beside the floor");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/every-set", test_every_set);
    g_test_add_func("/layers/depths", test_depths);
    g_test_add_func("/layers/explanations", test_explanations);
    return g_test_run();
}

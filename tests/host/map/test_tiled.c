/* Reading Tiled's maps, judged by Tiled's own rendering and conversion where it has them. */
#include "compile/kinds.h"
#include "format/endian.h"
#include "host/map/pictures.h"
#include "import/tiled/tile_map.h"
#include "support/scratch.h"
#include "support/tiled.h"

#include <gio/gio.h>
#include <zstd.h>

#define SHEET                                                                                      \
    "<tileset firstgid='1' name='sheet' tilewidth='12' tileheight='10' margin='2' spacing='3'>"    \
    "<image source='sheet.png' trans='ff00ff' width='64' height='48'/>"                            \
    "<tile id='4'><animation><frame tileid='1' duration='100'/><frame tileid='7' duration='50'/>"  \
    "</animation></tile></tileset>"
#define GRID "width='4' height='3' tilewidth='12' tileheight='10'"
#define GIDS                                                                                       \
    "1,2147483650,1073741827,3221225476,5,0,536870919,2684354568,9,1610612746,3758096395,12"
#define TILES(attributes)                                                                          \
    "<layer name='ground' width='4' height='3' " attributes "><data encoding='csv'>" GIDS          \
    "</data></layer>"
#define MAP(attributes, body) "<map " attributes ">" SHEET body "</map>"
#define PLAIN_MAP(body) MAP("orientation='orthogonal' " GRID, body)

static const char props_tsx[] =
    "<tileset name='props' tilewidth='64' tileheight='48' objectalignment='center'><tileoffset "
    "x='3' y='-2'/>"
    "<tile id='5' type='Chest'><properties><property name='gold' type='int' value='5'/>"
    "<property name='locked' type='bool' value='true'/></properties><image "
    "source='prop.png'/></tile></tileset>";

static const char chest_tx[] =
    "<template><tileset firstgid='7' source='props.tsx'/><object name='box' gid='12' width='6' "
    "height='14'>"
    "<properties><property name='gold' type='int' value='9'/></properties></object></template>";

static const char objects_tmx[] =
    PLAIN_MAP("<properties><property name='title' value='caf\xc3\xa9'/></properties>" TILES(
        "") "<group offsetx='100' visible='0'><objectgroup name='things' offsety='20'>"
            "<object id='1' template='chest.tx' x='20' y='20'><properties>"
            "<property name='key' type='object' value='4'/><property name='glow' type='color' "
            "value='#ff102030'/>"
            "<property name='story'>one\ntwo</property>"
            "<property name='loot' type='class' propertytype='Loot'><properties><property "
            "name='odds' type='float' value='0.25'/>"
            "</properties></property></properties></object>"
            "<object id='4' name='Road' x='5' y='6' rotation='90'><polyline points='0,0 10,0 "
            "10,2.5'/></object>"
            "<object id='5' type='Pit' x='1' y='2' width='3' height='4'><ellipse/></object>"
            "<object id='6' x='7' y='8'><point/></object>"
            "<object id='7' x='0' y='0' width='30' height='9'><text wrap='1'>Keep "
            "out</text></object>"
            "</objectgroup></group>");

static const struct {
    const char *name, *text;
} pictured[] = {
    { "flips", PLAIN_MAP(TILES("")) },
    { "render-order", MAP("orientation='orthogonal' renderorder='left-up' width='4' height='3' "
                          "tilewidth='7' tileheight='5'",
                          TILES("")) },
    { "isometric", MAP("orientation='isometric' width='4' height='3' tilewidth='12' tileheight='6'",
                       TILES("") "<objectgroup><object id='1' gid='3' x='12' y='9' width='12' "
                                 "height='10'/></objectgroup>") },
    { "staggered-y",
      MAP("orientation='staggered' staggeraxis='y' staggerindex='odd' " GRID, TILES("")) },
    { "staggered-x",
      MAP("orientation='staggered' staggeraxis='x' staggerindex='even' " GRID, TILES("")) },
    { "hexagonal",
      MAP("orientation='hexagonal' hexsidelength='4' staggeraxis='x' staggerindex='odd' " GRID,
          "<layer width='4' height='3'><data "
          "encoding='csv'>1,2,3,4,2147483653,6,7,8,9,10,11,805306380</data></layer>") },
    { "layers",
      PLAIN_MAP(
          TILES("") "<group offsetx='4'><imagelayer offsetx='3' offsety='5' tintcolor='#ff00ff'>"
                    "<image source='prop.png'/></imagelayer></group>" TILES("visible='0'")) },
    { "tile-objects",
      PLAIN_MAP("<tileset firstgid='50' source='props.tsx'/><objectgroup>"
                "<object id='1' gid='2' x='3.5' y='22.5' width='12' height='10'/>"
                "<object id='2' gid='2147483651' x='5.25' y='19.75' width='24' height='20'/>"
                "<object id='3' gid='4' x='30' y='2' width='12' height='10' rotation='90'/>"
                "<object id='4' gid='55' x='36' y='22' width='6' height='14'/>"
                "<object id='5' gid='6' x='0' y='10' visible='0'/></objectgroup>") },
};

static void save_noise(const char *folder, const char *name, int width, int height)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(width);
    g_autoptr(Image) image = image_new(width, height);
    for (int i = 0; i < width * height; i++) {
        guint32 bits = g_rand_int(random);
        image->pixels[i] = bits % 9 ? (Rgba){ bits >> 8 & 0xC0, bits >> 16 & 0xC0,
                                              bits >> 24 & 0xC0, bits % 7 ? 255 : 0 }
                                    : (Rgba){ 255, 0, 255, 255 };
    }
    g_assert_true(image_save_png(image, scratch_path(folder, name), NULL));
}

static const char *make_art(void)
{
    const char *folder = scratch_folder();
    save_noise(folder, "sheet.png", 64, 48);
    save_noise(folder, "prop.png", 6, 14);
    scratch_text(folder, "props.tsx", props_tsx);
    scratch_text(folder, "chest.tx", chest_tx);
    return folder;
}

static TileMap *load(const char *path)
{
    g_autoptr(GError) error = NULL;
    TileMap *map = tile_map_load(path, &error);
    g_assert_no_error(error);
    return map;
}

static Image *render(const char *path, guint time)
{
    g_autoptr(TileMap) map = load(path);
    Image *image =
        image_new(map->bounds.max[0] - map->bounds.min[0], map->bounds.max[1] - map->bounds.min[1]);
    for (guint i = 0; i < map->layers->len; i++) {
        const TileLayer *layer = map->layers->pdata[i];
        for (guint j = 0; j < layer->stamps->len; j++)
            stamp_paint(&g_array_index(layer->stamps, Stamp, j), time, layer->tint, map->bounds,
                        image->pixels);
    }
    return image;
}

/* Tiled's may be wider, by the layers' offsets. */
static void assert_same(const Image *ours, const Image *theirs)
{
    g_assert_true(ours->width <= theirs->width && ours->height <= theirs->height);
    int shown = 0;
    for (int i = 0; i < ours->width * ours->height; i++) {
        Rgba a = ours->pixels[i],
             b = theirs->pixels[i / ours->width * theirs->width + i % ours->width];
        if (a.a != b.a || (a.a && rgba_to_rgb555(a) != rgba_to_rgb555(b)))
            g_error("pixel %d, %d is %04x at alpha %d, not %04x at %d", i % ours->width,
                    i / ours->width, rgba_to_rgb555(a), a.a, rgba_to_rgb555(b), b.a);
        shown += a.a != 0;
    }
    g_assert_cmpint(shown, >, 200);
}

static void test_picture(gconstpointer text)
{
    if (!tiled_is_installed())
        return;
    const char *path = scratch_text(make_art(), "map.tmx", text);
    g_autoptr(Image) ours = render(path, 120);
    g_autoptr(Image) theirs = tiled_render(path, 120);
    assert_same(ours, theirs);
}

static char *encode(const char *compression)
{
    g_auto(GStrv) words = g_strsplit(GIDS, ",", -1);
    guint32 gids[12];
    for (int i = 0; i < 12; i++)
        gids[i] = GUINT32_TO_LE(g_ascii_strtoull(words[i], NULL, 10));
    guint8 packed[200];
    gsize size = ZSTD_compress(packed, sizeof packed, gids, sizeof gids, 1), read;
    if (g_str_equal(compression, "gzip") || g_str_equal(compression, "zlib")) {
        g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(
            *compression == 'g' ? G_ZLIB_COMPRESSOR_FORMAT_GZIP : G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 6);
        g_converter_convert(G_CONVERTER(zlib), gids, sizeof gids, packed, sizeof packed,
                            G_CONVERTER_INPUT_AT_END, &read, &size, NULL);
    }
    return *compression ? g_base64_encode(packed, size)
                        : g_base64_encode((guint8 *)gids, sizeof gids);
}

static void test_encodings(void)
{
    const char *folder = make_art();
    g_autoptr(Image) wanted = render(scratch_text(folder, "csv.tmx", pictured[0].text), 0);
    for (const char *const *name = (const char *const[]){ "", "gzip", "zlib", "zstd", NULL }; *name;
         name++) {
        g_autofree char *data = encode(*name);
        g_autofree char *text = g_strdup_printf(
            MAP("infinite='1' " GRID,
                "<layer><data encoding='base64' compression='%s'>"
                "<chunk x='-16' y='-32' width='4' height='3'>\r\n %s\r\n</chunk></data></layer>"),
            *name, data);
        const char *path = scratch_text(folder, "chunks.tmx", text);
        g_autoptr(Image) image = render(path, 0);
        assert_same(image, wanted);
        g_autoptr(TileMap) map = load(path);
        g_assert_true(map->bounds.min[0] == -16 * 12 && map->bounds.max[1] == -29 * 10);
    }
    g_autoptr(GString) elements = g_string_new(GIDS);
    g_string_replace(elements, ",", "'/><tile gid='", 0);
    g_autofree char *text =
        g_strdup_printf(PLAIN_MAP("<layer><data><tile gid='%s'/></data></layer>"), elements->str);
    g_autoptr(Image) image = render(scratch_text(folder, "elements.tmx", text), 0);
    assert_same(image, wanted);
}

static void assert_objects(const char *path)
{
    g_autoptr(TileMap) map = load(path);
    g_assert_cmpuint(map->layers->len, ==, 1);
    g_assert_cmpstr(json_string_value(json_object_get(map->properties, "title")), ==,
                    "caf\xc3\xa9");
    g_assert_cmpuint(map->entities->len, ==, 5);
    const Entity2 *chest = (Entity2 *)map->entities->data, *road = chest + 1, *pit = chest + 2;
    g_autofree char *properties = json_dumps(chest->properties, JSON_SORT_KEYS | JSON_COMPACT);
    g_assert_cmpstr(properties, ==,
                    "{\"glow\":[16,32,48],\"gold\":9.0,\"key\":1,\"locked\":true,\"loot.odds\":0."
                    "25,\"story\":\"one\\ntwo\"}");
    g_assert_true(g_str_equal(chest->type, "chest") && g_str_equal(chest->name, "box") &&
                  g_str_equal(chest->layer, "things"));
    g_assert_true(chest->shape == ENTITY2_TILE && chest->min[0] == 117 && chest->max[1] == 47);

    g_assert_true(g_str_equal(road->type, "road") && road->shape == ENTITY2_POLYLINE &&
                  road->points->len == 3);
    const double *last = (double *)road->points->data + 4;
    g_assert_cmpfloat_with_epsilon(last[0], 105 - 2.5, 1e-9);
    g_assert_cmpfloat_with_epsilon(last[1], 26 + 10, 1e-9);
    g_assert_true(pit->shape == ENTITY2_ELLIPSE && pit->max[0] == 104 && pit->max[1] == 26);
    g_assert_cmpint(chest[3].shape, ==, ENTITY2_POINT);
    g_assert_cmpstr(json_string_value(json_object_get(chest[4].properties, "text")), ==,
                    "Keep out");
}

static void test_objects(void)
{
    assert_objects(scratch_text(make_art(), "map.tmx", objects_tmx));
}

static void test_json(void)
{
    if (!tiled_is_installed())
        return;
    const char *folder = make_art(), *json = scratch_path(folder, "map.json");
    const char *xml = scratch_text(folder, "map.tmx", objects_tmx);
    tiled_export(xml, json);
    assert_objects(json);
    g_autoptr(Image) from_json = render(json, 120);
    g_autoptr(Image) from_xml = render(xml, 120);
    assert_same(from_json, from_xml);
}

static AssetOutput *compile_text(const char *folder, const char *name, const char *text,
                                 GError **error)
{
    return asset_compile_alone(asset_kind_find("map", "", 0, NULL),
                               scratch_text(folder, name, text), NULL, error);
}

#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"
#define WITH(name, value)                                                                          \
    "<imagelayer name='sky'><image source='prop.png'/>" PROPERTY(name, value) "</imagelayer>"

static void test_layers_merge(void)
{
    static const struct {
        const char *text;
        guint layers;
    } cases[] = {
        { PLAIN_MAP(""), 0 },
        { PLAIN_MAP(TILES("") TILES("offsetx='3'") TILES("") TILES("") TILES("")), 1 },
        { PLAIN_MAP("<group parallaxx='0.5'>" TILES("")
                        TILES("parallaxx='2'") "</group>" TILES("")),
          2 },
        { PLAIN_MAP(TILES("") WITH("Separate", "true") TILES("")), 3 },
        { PLAIN_MAP(TILES("") WITH("waveX", "3") WITH("wave_x", "3")), 2 },
        { PLAIN_MAP(TILES("") TILES("opacity='0.5'")), 2 },
        { PLAIN_MAP(TILES("") TILES("opacity='0.5'") TILES("") TILES("opacity='0.5'") TILES("")),
          4 },
    };
    const char *folder = make_art();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(AssetOutput) output = compile_text(folder, "map.tmx", cases[i].text, &error);
        g_assert_no_error(error);
        g_autofree LoadedMap *map = loaded_map_new(output);
        g_assert_cmpuint(DN_BIG(map->header->layer_count), ==, cases[i].layers);
    }
}

static void test_errors(void)
{
    static const char *const cases[][2] = {
        { "", "the file is empty" },
        { "<map>\n<layer>", "map.tmx:2: error: the XML is damaged" },
        { "{\"layers\": [", "the JSON is damaged" },
        { props_tsx, "this is a tileset, where a map is needed" },
        { PLAIN_MAP("<tileset firstgid='90' source='gone.tsx'/>"),
          "the tileset 'gone.tsx' does not exist" },
        { PLAIN_MAP("<objectgroup><object template='gone.tx'/></objectgroup>"),
          "the template 'gone.tx'" },
        { PLAIN_MAP("<objectgroup><object gid='13'/></objectgroup>"),
          "tile 12 of the tileset 'sheet'" },
        { PLAIN_MAP("<layer name='a'><data encoding='csv'>1,2</data></layer>"),
          "layer 'a' are damaged" },
        { PLAIN_MAP("<layer width='99999' height='99999'/>"), "over 16777216 tiles" },
        { MAP("width='4000' height='1' tilewidth='16' tileheight='16'", ""),
          "over 32000 pixels a side" },
        { PLAIN_MAP(WITH("wave-x", "1,5")), "'wave-x' of layer 'sky' must be a number" },
        { PLAIN_MAP(WITH("depth", "near")), "far, back, middle or front" },
        { PLAIN_MAP(WITH("cycle", "#101010 #202020")), "none of the colours" },
    };
    const char *folder = make_art();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(compile_text(folder, "map.tmx", cases[i][0], &error));
        if (!strstr(error->message, cases[i][1]))
            g_assert_cmpstr(error->message, ==, cases[i][1]);
    }
}

static const char small_json[] = "{\"width\":2,\"height\":1,\"tilewidth\":12,\"tileheight\":10,"
                                 "\"parallaxoriginx\":3,\"tilesets\":[{\"firstgid\":1,"
                                 "\"image\":\"sheet.png\",\"tilewidth\":12,\"tileheight\":10,"
                                 "\"spacing\":1,\"tiles\":{\"1\":{\"animation\":"
                                 "[{\"tileid\":2,\"duration\":30},{\"tileid\":3,\"duration\":70}]}}"
                                 "}],\"layers\":[{\"type\":\"tilelayer\",\"data\":[1,2],"
                                 "\"opacity\":0.5,\"properties\":{\"wave-y\":2,\"repeat-x\":true}},"
                                 "{\"type\":\"objectgroup\",\"objects\":[{\"gid\":2,"
                                 "\"x\":4,\"y\":9,\"width\":7,\"height\":8,\"rotation\":33},{"
                                 "\"polygon\":[{\"x\":1,\"y\":2}]}]}]}";

/* Most changes swap a number for an awkward one, since broken syntax gets no farther than the
 * parser. */
static void mutate(GString *text, GRand *random)
{
    static const char *const numbers[] = { "0",          "-1",         "7",     "255",   "-40000",
                                           "2147483648", "4294967295", "1e300", "0.001", "\"x\"" };
    gssize at = g_rand_int_range(random, 0, (int)text->len);
    gssize digit = at + (gssize)strcspn(text->str + at, "0123456789");
    if (g_rand_int_range(random, 0, 5) == 0) {
        gssize length = g_rand_int_range(random, 1, 30);
        g_string_erase(text, at, MIN(length, (gssize)text->len - at - 1));
    } else if (digit < (gssize)text->len) {
        g_string_erase(text, digit, (gssize)strspn(text->str + digit, "0123456789."));
        g_string_insert(text, digit, numbers[g_rand_int_range(random, 0, G_N_ELEMENTS(numbers))]);
    }
}

static void test_mutations(void)
{
    const char *const seeds[] = { objects_tmx, small_json, pictured[2].text, pictured[5].text,
                                  pictured[7].text };
    const char *folder = make_art();
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    guint built = 0, rounds = g_test_thorough() ? 5000 : 300;
    for (guint i = 0; i < rounds; i++) {
        g_autoptr(GString) text = g_string_new(seeds[i % G_N_ELEMENTS(seeds)]);
        for (guint changes = 1 + i % 3; changes > 0; changes--)
            mutate(text, random);
        g_autoptr(GError) error = NULL;
        g_autoptr(AssetOutput) output = compile_text(folder, "map.tmx", text->str, &error);
        g_assert_true(output ? !error : g_str_has_prefix(error->message, folder));
        built += output != NULL;
    }
    g_assert_cmpuint(built, >, rounds / 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(pictured); i++) {
        g_autofree char *name = g_strconcat("/tiled/picture/", pictured[i].name, NULL);
        g_test_add_data_func(name, pictured[i].text, test_picture);
    }
    g_test_add_func("/tiled/encodings", test_encodings);
    g_test_add_func("/tiled/objects", test_objects);
    g_test_add_func("/tiled/json", test_json);
    g_test_add_func("/tiled/layers-merge", test_layers_merge);
    g_test_add_func("/tiled/errors", test_errors);
    g_test_add_func("/tiled/mutations", test_mutations);
    return g_test_run();
}

/* The map viewer's frames, against Tiled's rendering and against a large map's own tiles. */
#include "base/file.h"
#include "base/path.h"
#include "support/console.h"
#include "support/models.h"
#include "support/scratch.h"
#include "support/tiled.h"

/* The colour at a pixel of the world. */
typedef Rgba Truth(const void *data, int x, int y);

static const RunFrame *frame_of_shot(const Run *run, guint index)
{
    const RunFrame *frame = run_frame(run, 0);
    for (guint i = 0; i < run->frames->len &&
                      run_frame(run, i)->field <= g_array_index(run->shots, Shot, index).field;
         i++)
        frame = run_frame(run, i);
    return frame;
}

static void assert_shot(const Run *run, guint index, Truth *truth, const void *data)
{
    GdkPixbuf *picture = shot_picture(run, index);
    const RunFrame *frame = frame_of_shot(run, index);
    int left = frame->stats.counters[run_counter(run, "camera_x")],
        top = frame->stats.counters[run_counter(run, "camera_y")];
    /* A shot is of one field. If that is of the odd lines, it leaves the first black. */
    int step = gdk_pixbuf_get_height(picture) > 256 ? 2 : 1;
    for (int y = step == 2 && !pixel_at(picture, 0, 0); y < gdk_pixbuf_get_height(picture);
         y += step) {
        for (int x = 0; x < gdk_pixbuf_get_width(picture); x++) {
            guint16 code = rgba_to_rgb555(truth(data, left + x, top + y));
            if (pixel_at(picture, x, y) != RGB5(code & 31, code >> 5 & 31, code >> 10))
                g_error("shot %u has %06x at %d, %d of the map, for the colour %04x", index,
                        pixel_at(picture, x, y), left + x, top + y, code);
        }
    }
}

static void assert_on_time(const Run *run)
{
    /* The second waits for the first, which fills the whole screen. */
    for (guint i = 2; i < run->frames->len; i++)
        g_assert_cmpuint(run_frame(run, i)->stats.fields, ==, 1);
}

/* The corpus */

typedef struct Sample {
    const char *file, *camera;
    Rgba back;
    guint last_field;
} Sample;

static const Sample samples[] = {
    { "desert/desert.tmx", .last_field = 70 },
    { "desert/desert-infinite.tmj", .last_field = 70 },
    { "outside/orthogonal-outside.tmx", .last_field = 70 },
    /* Where Tiled's picture has the layers: the parallax origin is in the middle. */
    { "forest_parallax/forest.tmx", "camera=160,16", .last_field = 13 },
    { "kenney_ladders/tiled_maps/map_with_ladders.json",
      "camera=1180,1700",
      { 0x00, 0x3C, 0xB5, 255 },
      33 },
};

typedef struct Reference {
    Image *image;
    Rgba back;
} Reference;

static guint8 mix(guint over, guint alpha, guint under)
{
    return (over * alpha + 127) / 255 + (under * (255 - alpha) + 127) / 255;
}

/* tmxrasterizer leaves out the map's background colour. */
static Rgba reference_pixel(const void *data, int x, int y)
{
    const Reference *reference = data;
    Rgba over = reference->image->pixels[y * reference->image->width + x], back = reference->back;
    return (Rgba){ mix(over.r, over.a, back.r), mix(over.g, over.a, back.g),
                   mix(over.b, over.a, back.b), 255 };
}

static char *replace_all(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

/* Tiled before 1.9 ignores the rectangles of tiles, so it gets each as an image of its own. */
static gboolean cut_tile(const GMatchInfo *match, GString *out, gpointer folder)
{
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    int box[4];
    for (int i = 0; i < 4; i++)
        box[i] = (int)g_ascii_strtoll(parts[2 + i], NULL, 10);
    g_autoptr(GdkPixbuf) sheet = gdk_pixbuf_new_from_file(scratch_path(folder, parts[6]), NULL);
    g_autoptr(GdkPixbuf) tile = gdk_pixbuf_new_subpixbuf(sheet, box[0], box[1], box[2], box[3]);
    g_autofree char *name = g_strdup_printf("tile-%s.png", parts[1]);
    g_assert_true(gdk_pixbuf_save(tile, scratch_path(folder, name), "png", NULL, NULL));
    g_string_append_printf(out, "<tile id=\"%s\"><image source=\"%s\"/>", parts[1], name);
    return FALSE;
}

static void rewrite_for_tiled(const char *folder, const char *name)
{
    g_autofree char *text = file_read_text(scratch_path(folder, name), NULL);
    g_autoptr(GRegex) part =
        g_regex_new("<tile id=\"(\\d+)\" x=\"(\\d+)\" y=\"(\\d+)\" width=\"(\\d+)\" "
                    "height=\"(\\d+)\">\\s*<image [^>]*source=\"([^\"]+)\"/>",
                    0, 0, NULL);
    g_autofree char *whole =
        g_regex_replace_eval(part, text, -1, 0, 0, cut_tile, (gpointer)folder, NULL);
    /* Its picture includes the editor's outlines of objects that have no tile. */
    g_autofree char *hidden = replace_all(whole, "<object (?![^>]*gid=)", "<object visible=\"0\" ");
    scratch_text(folder, name, hidden);
}

/* A copy of the map, in TMX, that tmxrasterizer shows as a game would. */
static const char *copy_for_tiled(const char *path)
{
    const char *folder = scratch_folder();
    if (!path_has_extension(path, "tmx")) {
        tiled_export(path, scratch_path(folder, "map.tmx"));
        rewrite_for_tiled(folder, "map.tmx");
        return scratch_path(folder, "map.tmx");
    }
    g_autofree char *home = g_path_get_dirname(path), *base = g_path_get_basename(path);
    g_auto(GStrv) names = folder_list(home);
    for (char **name = names; *name; name++) {
        g_autoptr(GBytes) bytes = file_read(scratch_path(home, *name), NULL);
        scratch_bytes(folder, *name, bytes);
    }
    for (char **name = names; *name; name++) {
        if (path_has_extension(*name, "tmx tsx"))
            rewrite_for_tiled(folder, *name);
    }
    return scratch_path(folder, base);
}

static void test_corpus(gconstpointer data)
{
    const Sample *sample = data;
    g_autofree char *name = g_strconcat("tilemaps/", sample->file, NULL);
    const char *path = corpus_model(name);
    if (!path || !tiled_is_installed())
        return;
    g_autoptr(GString) script = g_string_new(NULL);
    guint interval = sample->camera ? sample->last_field - 3 : 10;
    for (guint field = 3; field <= sample->last_field; field += interval)
        g_string_append_printf(script, "%u shot\n", field);
    g_autoptr(Run) run = play(&(Play){
        path, DEFINES("MAP_SPEED=15"), .options = (const char *const[]){ sample->camera, NULL },
        .script = script->str, .run = { .fields = sample->last_field + 2 } });
    assert_on_time(run);
    const char *copy = copy_for_tiled(path);
    g_autoptr(Image) image = NULL;
    for (guint i = 0; i < run->shots->len; i++) {
        /* The maps that have a fixed camera are those with animated tiles. */
        if (!image || sample->camera) {
            image_free(image);
            image = tiled_render(copy, (frame_of_shot(run, i)->field + 1) * 1000 / 60);
        }
        assert_shot(run, i, reference_pixel, &(Reference){ image, sample->back });
    }
}

/* Made-up maps */

enum { TILE = 16, SHEET_TILES = 64, SHEET_SIDE = TILE * SHEET_TILES };

typedef struct Mosaic {
    Image *sheet;
    int across;
    guint32 *gids;
} Mosaic;

static Rgba mosaic_colour(const void *data, int x, int y)
{
    const Mosaic *mosaic = data;
    guint32 gid = mosaic->gids[y / TILE * mosaic->across + x / TILE];
    guint tile = (gid & 0xFFFF) - 1;
    int u = gid >> 31 ? TILE - 1 - x % TILE : x % TILE, v = y % TILE;
    return mosaic->sheet
        ->pixels[(tile / SHEET_TILES * TILE + v) * SHEET_SIDE + tile % SHEET_TILES * TILE + u];
}

/* Tiles in no order, of a sheet in which no two cells are alike. */
static const char *make_mosaic(Mosaic *mosaic, int width, int height, int tiles, int colours)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    *mosaic = (Mosaic){ image_new(SHEET_SIDE, SHEET_SIDE), width / TILE,
                        g_new(guint32, width / TILE * height / TILE) };
    g_test_queue_destroy((GDestroyNotify)image_free, mosaic->sheet);
    g_test_queue_free(mosaic->gids);
    for (int i = 0, shade = 0; i < SHEET_SIDE * SHEET_SIDE; i++) {
        shade = (shade + colours + g_rand_int_range(random, -3, 4) / 2) % colours;
        mosaic->sheet->pixels[i] = rgba_from_rgb555(shade * 163);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "<map width='%d' height='%d' tilewidth='16' tileheight='16'><tileset "
                    "firstgid='1' tilewidth='16' "
                    "tileheight='16'><image source='sheet.png'/></tileset><layer name='all'><data "
                    "encoding='csv'>",
                    width / TILE, height / TILE);
    for (int i = 0; i < width / TILE * height / TILE; i++) {
        mosaic->gids[i] = g_rand_int_range(random, 1, tiles + 1);
        mosaic->gids[i] |= (guint32)(mosaic->gids[i] % 4 == 0 && g_rand_boolean(random)) << 31;
        g_string_append_printf(text, "%u,", mosaic->gids[i]);
    }
    g_string_append(text, "</data></layer></map>");
    const char *folder = scratch_folder();
    g_assert_true(image_save_png(mosaic->sheet, scratch_path(folder, "sheet.png"), NULL));
    return scratch_text(folder, "mosaic.tmx", text->str);
}

static void test_large_map(void)
{
    static const char *const ways[] = { "right down", "right", "right up", "down",
                                        "left down",  "left",  "left up",  "up" };
    Mosaic mosaic;
    const char *path = make_mosaic(&mosaic, 16384, 2048, SHEET_TILES * SHEET_TILES, 200);
    g_autoptr(GString) script = g_string_new("0 hold c\n");
    for (guint i = 0; i < G_N_ELEMENTS(ways); i++)
        g_string_append_printf(script, "%u hold %s\n%u shot\n%u release %s\n", 40 * i + 1, ways[i],
                               40 * i + (i % 2 ? 4 : 39), 40 * i + 40, ways[i]);
    /* The viewer's caption is text, which this keeps out of the picture. */
    g_autoptr(Run) run = play(&(Play){ path, DEFINES("MAP_CAPTION=0"),
                                       .options = (const char *const[]){ "camera=14000,200", NULL },
                                       .script = script->str, .run = { .fields = 322 } });
    assert_on_time(run);
    const RunFrame *last = run_frame(run, 20);
    for (int axis = 0; axis < 2; axis++)
        g_assert_cmpint(last->stats.counters[axis] - last[-1].stats.counters[axis], ==, 16);
    for (guint i = 0; i < run->shots->len; i++)
        assert_shot(run, i, mosaic_colour, &mosaic);
}

static void test_direct_colour(void)
{
    Mosaic mosaic;
    const char *path = make_mosaic(&mosaic, 2048, 1024, 1200, 3000);
    g_autoptr(Run) run = play(&(Play){ path, DEFINES("MAP_CAPTION=0", "MAP_SPEED=13"),
                                       .script = "45 shot\n", .run = { .fields = 47 } });
    assert_on_time(run);
    assert_shot(run, 0, mosaic_colour, &mosaic);
}

static void test_tour_skips_blanks(void)
{
    g_autoptr(Image) image = image_new(2048, 2048);
    for (int y = 1500; y < 1600; y++)
        for (int x = 900; x < 1800; x++)
            image->pixels[y * image->width + x] = (Rgba){ 255, 0, 0, 255 };
    const char *path = scratch_path(scratch_folder(), "island.png");
    g_assert_true(image_save_png(image, path, NULL));
    g_autoptr(Run) run = play(&(Play){ path, DEFINES("MAP_SPEED=16"), .kind = "map",
                                       .script = "4 shot\n40 shot\n80 shot\n", .run.fields = 82 });
    for (guint i = 0; i < run->shots->len; i++)
        g_assert_cmpuint(count_pixels(shot_picture(run, i), RGB5(31, 0, 0)), >, 10000);
    g_assert_cmpint(run_frame(run, 40)->stats.counters[0], >, run_frame(run, 4)->stats.counters[0]);
}

typedef struct Mode {
    int width, height;
    gboolean pal;
} Mode;

static const Mode modes[] = {
    { 352, 240, FALSE }, { 320, 256, TRUE }, { 640, 224, FALSE }, { 704, 512, TRUE }
};

static void test_mode(gconstpointer data)
{
    const Mode *mode = data;
    Mosaic mosaic;
    const char *path = make_mosaic(&mosaic, 2048, 1024, 300, 15);
    g_autofree char *width = g_strdup_printf("MAP_WIDTH=%d", mode->width),
                    *height = g_strdup_printf("MAP_HEIGHT=%d", mode->height);
    g_autoptr(Run) run =
        play(&(Play){ path, DEFINES(width, height, "MAP_SPEED=13"), .debug = TRUE,
                      .options = (const char *const[]){ "screen=704,512", NULL },
                      .script = "45 shot\n", .run = { .fields = 47, .pal = mode->pal } });
    g_assert_cmpint(gdk_pixbuf_get_width(shot_picture(run, 0)), ==, mode->width);
    g_assert_cmpint(gdk_pixbuf_get_height(shot_picture(run, 0)), ==, mode->height);
    assert_on_time(run);
    assert_shot(run, 0, mosaic_colour, &mosaic);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *name = g_strconcat("/maps/corpus/", samples[i].file, NULL);
        g_test_add_data_func(name, &samples[i], test_corpus);
    }
    g_test_add_func("/maps/large", test_large_map);
    g_test_add_func("/maps/direct-colour", test_direct_colour);
    g_test_add_func("/maps/tour-skips-blanks", test_tour_skips_blanks);
    for (gsize i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_autofree char *name =
            g_strdup_printf("/maps/mode/%dx%d", modes[i].width, modes[i].height);
        g_test_add_data_func(name, &modes[i], test_mode);
    }
    return g_test_run();
}

#include "base/file.h"
#include "cli/bench/bench.h"
#include "import/image.h"

#include <math.h>
#include <time.h>

enum { ACROSS = 1024, DOWN = 128, SHEET_SIDE = 1024, FIELDS = 300, FIRST_FRAME = 2 };

#define WAVING "<properties><property name='wave-x' value='6'/></properties>"

static gboolean measure(const char *label, const char *path, GError **error)
{
    g_autofree char *output = g_build_filename(bench_scratch(), "map", NULL);
    BuildRequest request = { path, output,
                             .defines = (const char *const[]){ "MAP_SPEED=16", NULL } };
    clock_t start = clock();
    g_autoptr(BuildResult) built = build_game(&request, error);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    g_autoptr(Run) run = built ? bench_play(&request, &(RunDesc){ .fields = FIELDS }, error) : NULL;
    if (!run)
        return FALSE;
    BenchSummary summary = bench_summarise(run, FIRST_FRAME);
    bench_row("%s | %.1f | %s | %s | %s | %s | %s", label, seconds,
              bench_number(g_array_index(built->load_sizes, guint32, 0) / 1024.0),
              bench_number(summary.extra_fields), bench_number(summary.master.mean),
              bench_number(summary.slave.mean), bench_number(summary.slave.peak));
    return TRUE;
}

/* Dithered ripples in 180 colours, so that no two cells are alike. */
static gboolean save_sheet(GRand *random, GError **error)
{
    g_autoptr(Image) sheet = image_new(SHEET_SIDE, SHEET_SIDE);
    for (int y = 0; y < SHEET_SIDE; y++) {
        for (int x = 0; x < SHEET_SIDE; x++) {
            int light = (int)(15 + 7 * sin(x / 9.0 + 3 * sin(y / 23.0)) + 7 * cos(y / 13.0) +
                              g_rand_double(random));
            sheet->pixels[y * SHEET_SIDE + x] =
                rgba_from_rgb555(light * 0x21 | (x / 64 + y / 64) % 6 * 5 << 10);
        }
    }
    g_autofree char *path = g_build_filename(bench_scratch(), "sheet.png", NULL);
    return image_save_png(sheet, path, error);
}

/* The nearest layer has `tiles` different tiles, and those behind it 64. */
static gboolean measure_large(const char *label, GRand *random, int layers, int tiles,
                              GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(
        text,
        "<map width='%d' height='%d' tilewidth='16' tileheight='16'><tileset firstgid='1' "
        "tilewidth='16' tileheight='16'><image source='sheet.png'/></tileset>",
        ACROSS, DOWN);
    for (int behind = layers - 1; behind >= 0; behind--) {
        g_string_append_printf(text, "<layer parallaxx='%de-1'>%s<data encoding='csv'>",
                               10 - behind, behind >= 2 ? WAVING : "");
        for (int i = 0; i < ACROSS * DOWN; i++)
            g_string_append_printf(text, "%d,",
                                   g_rand_int_range(random, 1, 1 + (behind ? 64 : tiles)));
        g_string_append(text, "</data></layer>");
    }
    g_string_append(text, "</map>");
    g_autofree char *path = g_build_filename(bench_scratch(), "large.tmx", NULL);
    return file_write(path, text->str, text->len, error) && measure(label, path, error);
}

BENCH_SECTION(maps, 43, "Maps")
{
    static const char *const corpus[] = { "desert/desert.tmx", "desert/desert-infinite.tmj",
                                          "forest_parallax/forest.tmx",
                                          "outside/orthogonal-outside.tmx",
                                          "kenney_ladders/tiled_maps/map_with_ladders.json" };
    bench_text(
        "The map viewer scrolls each map by 16 pixels a frame on both axes, for %d fields. The "
        "large "
        "ones are 16,384 x 2,048 pixels, of 16-pixel tiles in random order, in up to 180 colours. "
        "With "
        "4,096 tiles, most cells that come into view must be unpacked. Cycles are a frame's, of "
        "449,204, and include the viewer's own. Build time leaves out the C compiler.",
        FIELDS);
    bench_table("Map | Build, CPU s | KiB to load | Late fields | Master | Slave | Slave's peak");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    if (!save_sheet(random, error) || !measure_large("Large, 256 tiles", random, 1, 256, error) ||
        !measure_large("Large, 4,096 tiles", random, 1, 4096, error) ||
        !measure_large("Large, four layers, two waving", random, 4, 256, error))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(corpus); i++) {
        g_autofree char *name = g_strconcat("tilemaps/", corpus[i], NULL),
                        *path = bench_corpus(name);
        if (!path)
            break;
        if (!measure(strrchr(name, '/') + 1, path, error))
            return FALSE;
    }
    return TRUE;
}

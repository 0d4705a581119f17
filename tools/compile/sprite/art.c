#include "compile/sprite/art.h"

#include "base/error.h"
#include "base/path.h"
#include "import/series.h"

enum { MAGENTA = 0xFF00FF };

const OptionSpec grid_options[] = {
    { "grid", OPTION_TEXT, .preset = NULL },
    { "margin", OPTION_INT, .min = 0, .max = IMAGE_MAX_SIDE },
    { "gap", OPTION_INT, .min = 0, .max = IMAGE_MAX_SIDE },
    { "transparent", OPTION_COLOUR, .preset = NULL },
    { 0 },
};

const OptionSpec art_options[] = {
    { "frames", OPTION_INT, .min = 1, .max = DN_SPRITE_MAX_FRAMES },
    { "rows", OPTION_INT, .preset = "1", .min = 1, .max = DN_SPRITE_MAX_FRAMES },
    { "with", OPTION_WORDS, .preset = NULL },
    { 0 },
};

static int rgb_of(Rgba pixel)
{
    return pixel.r << 16 | pixel.g << 8 | pixel.b;
}

static void cut_out_key(const Options *options, Image *image, bool is_font)
{
    gsize count = (gsize)image->width * image->height;
    int key = option_int(options, "transparent");
    if (!option_given(options, "transparent")) {
        key = count ? rgb_of(image->pixels[0]) : 0;
        if ((!is_font && key != MAGENTA) || image_has_holes(image))
            return;
    }
    for (gsize i = 0; i < count; i++) {
        if (rgb_of(image->pixels[i]) == key)
            image->pixels[i].a = 0;
    }
}

Image *art_load_image(const Options *options, const char *path, bool is_font, GError **error)
{
    Image *image = image_load(path, error);
    if (image)
        cut_out_key(options, image, is_font);
    return image;
}

gboolean art_given_grid(const Options *options, const Image *image, Grid *grid, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^([1-9][0-9]{0,3})\\s*[xX×, ]\\s*([1-9][0-9]{0,3})$", option_text(options, "grid"), 0, 0);
    if (g_strv_length(parts) < 3)
        return option_fail(options, "grid", error, "give a cell's size in pixels, like 16x24");
    *grid = (Grid){ .width = (int)g_ascii_strtoll(parts[1], NULL, 10),
                    .height = (int)g_ascii_strtoll(parts[2], NULL, 10),
                    .margin = option_int(options, "margin"),
                    .spacing = option_int(options, "gap") };
    grid->columns = (image->width - grid->margin + grid->spacing) / (grid->width + grid->spacing);
    grid->rows = (image->height - grid->margin + grid->spacing) / (grid->height + grid->spacing);
    return (grid->columns > 0 && grid->rows > 0) ||
           option_fail(options, "grid", error, "the %dx%d image holds no cell of that size",
                       image->width, image->height);
}

static bool is_laid_out(const Options *options)
{
    return option_given(options, "grid") || option_given(options, "frames") ||
           option_given(options, "rows");
}

static gboolean choose_grid(const Options *options, const Image *image, Grid *grid, GError **error)
{
    if (option_given(options, "grid"))
        return art_given_grid(options, image, grid, error);
    *grid = grid_guess(image);
    if (is_laid_out(options))
        grid->rows = option_int(options, "rows");
    if (option_given(options, "frames"))
        grid->columns = (option_int(options, "frames") + grid->rows - 1) / grid->rows;
    grid->margin = option_int(options, "margin");
    grid->spacing = option_int(options, "gap");
    int lost = 2 * grid->margin - grid->spacing;
    if ((image->width - lost) / grid->columns > grid->spacing &&
        (image->height - lost) / grid->rows > grid->spacing)
        return TRUE;
    return option_fail(options, "frames", error, "a %dx%d image cannot hold %d by %d cells",
                       image->width, image->height, grid->columns, grid->rows);
}

static gboolean add_cells(AssetBuild *build, Sheet *sheet, const char *path, GError **error)
{
    const Options *options = asset_options(build);
    g_autoptr(Image) image = art_load_image(options, path, false, error);
    Grid grid = { 0 };
    if (!image || !choose_grid(options, image, &grid, error))
        return FALSE;
    guint start = sheet->frames->len, cells = grid.columns * grid.rows;
    bool counted = option_given(options, "frames");
    if (counted && (guint)option_int(options, "frames") > cells)
        return option_fail(options, "frames", error, "the grid has only %u cells", cells);
    if (!sheet_add_grid(sheet, image, grid, counted ? (guint)option_int(options, "frames") : cells,
                        error))
        return FALSE;
    while (!counted && sheet->frames->len > start + 1 &&
           !image_ink(sheet_frame(sheet, sheet->frames->len - 1)->picture).width)
        g_array_set_size(sheet->frames, sheet->frames->len - 1);
    if (cells > 1 && !is_laid_out(options))
        asset_note(build, "taken as %d by %d cells; if not, give its 'grid' or 'frames'",
                   grid.columns, grid.rows);
    return TRUE;
}

static gboolean add_series(const Options *options, Sheet *sheet, GStrv paths, GError **error)
{
    for (; *paths; paths++) {
        g_autoptr(Image) image = art_load_image(options, *paths, false, error);
        if (!image ||
            !sheet_add_frame(sheet, image, (PixelBox){ 0, 0, image->width, image->height }, error))
            return FALSE;
    }
    return TRUE;
}

/* Adds an image's frames, or those of the series that it is one of, and a clip of them. */
static gboolean add_images(AssetBuild *build, Sheet *sheet, const char *path, GError **error)
{
    const Options *options = asset_options(build);
    guint first = sheet->frames->len;
    if (path_has_extension(path, "gif") && !is_laid_out(options) &&
        !sheet_add_animation(sheet, path, error))
        return FALSE;
    bool animated = sheet->frames->len > first;
    g_auto(GStrv) series = series_list(path);
    bool numbered = g_strv_length(series) > 1 && !is_laid_out(options) && !animated;
    if (!animated && !(numbered ? add_series(options, sheet, series, error)
                                : add_cells(build, sheet, path, error)))
        return FALSE;
    if (numbered)
        asset_note(build, "%u numbered images; for one alone, say 'frames = 1'",
                   sheet->frames->len - first);
    if (!option_given(options, "with"))
        return TRUE;
    g_autofree char *stem = path_stem(path);
    g_autofree char *text = g_utf8_make_valid(stem, -1);
    g_auto(GStrv) name = g_regex_split_simple(numbered ? "[-_. ]*[0-9]+$" : "$", text, 0, 0);
    SheetClip *clip =
        sheet_add_clip(sheet, *name ? *name : "", first, sheet->frames->len - 1, error);
    if (clip)
        clip->skip_blanks = !numbered && !animated;
    return clip != NULL;
}

static Sheet *read_first(AssetBuild *build, GError **error)
{
    const Options *options = asset_options(build);
    const char *path = asset_path(build);
    if (path_has_extension(path, "ase aseprite")) {
        fail(error, path, "use File > Export Sprite Sheet with JSON Data, and name the JSON file");
        return NULL;
    }
    g_autofree char *json = path_has_extension(path, "json") ? g_strdup(path)
                            : is_laid_out(options)           ? NULL
                                                             : sheet_json_beside(path);
    g_autoptr(Sheet) sheet = json ? sheet_read_json(json, error) : sheet_new(path);
    if (!sheet || (!json && !add_images(build, sheet, path, error)))
        return NULL;
    for (guint i = 0; json && option_given(options, "transparent") && i < sheet->frames->len; i++)
        cut_out_key(options, sheet_frame(sheet, i)->picture, false);
    return g_steal_pointer(&sheet);
}

Sheet *art_read(AssetBuild *build, GError **error)
{
    const Options *options = asset_options(build);
    g_autoptr(Sheet) sheet = read_first(build, error);
    for (const char *const *name = option_words(options, "with"); sheet && *name; name++) {
        g_autofree char *path = path_find_beside(asset_path(build), *name);
        if (!path)
            option_fail(options, "with", error, "there is no '%.200s' beside '%s'", *name,
                        asset_path(build));
        if (!path || !add_images(build, sheet, path, error))
            return NULL;
    }
    return g_steal_pointer(&sheet);
}

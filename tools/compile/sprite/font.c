/* The `font` kind: a grid of letters. */
#include "base/bytes.h"
#include "base/error.h"
#include "compile/sprite/art.h"
#include "compile/sprite/write.h"

enum { TABLE_COLUMNS = 16, MAX_PIXELS = 256 };

static const OptionSpec font_options[] = {
    { "characters", OPTION_TEXT, .preset = NULL },
    { "first", OPTION_INT, .min = 0, .max = 0xFFFF },
    { "proportional", OPTION_BOOL, .preset = "yes" },
    { "spacing", OPTION_INT, .min = -MAX_PIXELS, .max = MAX_PIXELS },
    { "space", OPTION_INT, .min = 0, .max = MAX_PIXELS },
    { "line", OPTION_INT, .min = 1, .max = 4 * MAX_PIXELS },
    { 0 },
};

/* Whether letters are laid out so: `count` of them, or with 0 a table of ASCII or Latin-1. */
static bool is_layout(int columns, int rows, int count)
{
    if (count)
        return (count + columns - 1) / columns == rows && columns <= MAX(count, TABLE_COLUMNS);
    int cells = columns * rows;
    return cells == 64 || cells == 95 || cells == 96 || cells == 128 || cells == 224 ||
           cells == 256;
}

/* The layout that cuts through least ink, with cells most like a letter's. */
static gboolean guess_grid(const char *path, const Image *image, int count, Grid *grid,
                           GError **error)
{
    double best = INFINITY;
    for (int columns = 1; columns <= image->width; columns++) {
        for (int rows = 1; image->width % columns == 0 && rows <= image->height; rows++) {
            if (image->height % rows || !is_layout(columns, rows, count))
                continue;
            double oddness = fabs(log(1.2 * image->width * rows / image->height / columns));
            double score = (double)grid_cuts(image, columns, rows) / (columns * rows) + oddness +
                           (columns != TABLE_COLUMNS) / 2.0;
            if (oddness < 1.2 && score < best) {
                best = score;
                *grid = (Grid){ .columns = columns, .rows = rows };
            }
        }
    }
    return isfinite(best) ||
           fail(error, path,
                "the %dx%d image does not divide into %s; give the font's 'grid' and 'characters'",
                image->width, image->height, count ? "those characters" : "a table of ASCII");
}

/* The sheet, and each frame's character in *codes. */
static Sheet *read_letters(AssetBuild *build, gunichar **codes, GError **error)
{
    const Options *options = asset_options(build);
    const char *path = asset_path(build), *characters = option_text(options, "characters");
    g_autofree char *composed =
        characters ? g_utf8_normalize(characters, -1, G_NORMALIZE_NFC) : NULL;
    glong count = 0;
    *codes = composed && *composed ? g_utf8_to_ucs4_fast(composed, -1, &count) : NULL;
    g_autoptr(Image) image = art_load_image(options, path, true, error);
    Grid grid = { 0 };
    if (!image ||
        !(option_given(options, "grid") ? art_given_grid(options, image, &grid, error)
                                        : guess_grid(path, image, (int)count, &grid, error)))
        return NULL;
    int cells = grid.columns * grid.rows;
    if (count > cells) {
        option_fail(options, "characters", error, "there are %ld, but the grid has %d cells", count,
                    cells);
        return NULL;
    }
    g_autoptr(Sheet) sheet = sheet_new(path);
    if (!sheet_add_grid(sheet, image, grid, count ? count : cells, error))
        return NULL;
    if (!*codes) {
        int first = option_given(options, "first") ? option_int(options, "first")
                    : cells == 128 || cells == 256 ? 0
                                                   : DN_FONT_FIRST_ASCII;
        *codes = g_new0(gunichar, cells);
        for (int i = 0; i < cells; i++)
            (*codes)[i] = first + i;
    }
    return g_steal_pointer(&sheet);
}

static int by_code(const void *a, const void *b)
{
    return (int)((const DnGlyph *)a)->code - (int)((const DnGlyph *)b)->code;
}

static int find_glyph(const GArray *glyphs, gunichar code)
{
    for (guint i = 0; i < glyphs->len; i++) {
        if (g_array_index(glyphs, DnGlyph, i).code == code)
            return (int)i;
    }
    return -1;
}

static bool is_digit(gunichar code)
{
    return code >= '0' && code <= '9';
}

/* Also moves each frame's pivot to where its pen is. Digits are equally wide: scores keep still. */
static GArray *measure_glyphs(Sheet *sheet, const gunichar *codes, bool proportional, int spacing)
{
    int digit_width = 0;
    for (guint i = 0; i < sheet->frames->len; i++) {
        if (is_digit(codes[i]))
            digit_width = MAX(digit_width, image_ink(sheet_frame(sheet, i)->picture).width);
    }
    GArray *glyphs = g_array_new(FALSE, FALSE, sizeof(DnGlyph));
    for (guint i = 0; i < sheet->frames->len; i++) {
        SheetFrame *frame = sheet_frame(sheet, i);
        PixelBox ink = image_ink(frame->picture);
        int width = !proportional        ? frame->cell_width
                    : is_digit(codes[i]) ? digit_width
                                         : ink.width;
        frame->pivot_x = proportional ? ink.x - (width - ink.width) / 2 : 0;
        DnGlyph glyph = { codes[i], (guint16)i, (gint16)(width + spacing) };
        if (ink.width && find_glyph(glyphs, glyph.code) < 0)
            g_array_append_val(glyphs, glyph);
    }
    for (guint i = 0, drawn = glyphs->len; i < drawn; i++) {
        DnGlyph twin = g_array_index(glyphs, DnGlyph, i);
        twin.code = g_unichar_isupper(twin.code) ? g_unichar_tolower(twin.code)
                                                 : g_unichar_toupper(twin.code);
        if (find_glyph(glyphs, twin.code) < 0)
            g_array_append_val(glyphs, twin);
    }
    g_array_sort(glyphs, by_code);
    return glyphs;
}

static int space_width(const Options *options, const Sheet *sheet, const GArray *glyphs)
{
    if (option_given(options, "space"))
        return option_int(options, "space");
    if (!option_bool(options, "proportional"))
        return sheet_frame(sheet, 0)->cell_width;
    int total = 0;
    for (guint i = 0; i < glyphs->len; i++)
        total += g_array_index(glyphs, DnGlyph, i).advance;
    return MAX(total / (int)glyphs->len / 2, 2);
}

static GByteArray *write_font(const Options *options, const Sheet *sheet, const GArray *glyphs,
                              int spacing)
{
    GByteArray *out = g_byte_array_new();
    put_u32(out, DN_FONT_MAGIC);
    put_u16(out, DN_SPRITE_VERSION);
    put_u16(out, glyphs->len);
    put_u16(out, option_given(options, "line") ? option_int(options, "line")
                                               : sheet_frame(sheet, 0)->cell_height);
    put_u16(out, space_width(options, sheet, glyphs) + spacing);
    put_u16(out, spacing);
    put_u16(out, 0);
    put_u32(out, sizeof(DnFont) + glyphs->len * sizeof(DnGlyph));
    for (int i = 0; i < DN_FONT_ASCII_COUNT; i++)
        put_u16(out, find_glyph(glyphs, DN_FONT_FIRST_ASCII + i));
    for (guint i = 0; i < glyphs->len; i++) {
        const DnGlyph *glyph = &g_array_index(glyphs, DnGlyph, i);
        put_u32(out, glyph->code);
        put_u16(out, glyph->frame);
        put_u16(out, glyph->advance);
    }
    return out;
}

static gboolean compile_font(AssetBuild *build, GError **error)
{
    const Options *options = asset_options(build);
    g_autofree gunichar *codes = NULL;
    g_autoptr(Sheet) sheet = read_letters(build, &codes, error);
    g_autofree SpriteColours *colours = sheet ? colours_place(build, sheet, error) : NULL;
    if (!colours)
        return FALSE;
    bool proportional = option_bool(options, "proportional");
    int spacing = option_given(options, "spacing") ? option_int(options, "spacing") : proportional;
    g_autoptr(GArray) glyphs = measure_glyphs(sheet, codes, proportional, spacing);
    if (!glyphs->len)
        return fail(error, sheet->path, "every letter is blank; draw them on a transparent ground");
    g_autoptr(Texels) texels = texels_place(build, sheet, colours, STREAM_NO, 0, error);
    g_autoptr(GByteArray) sprite =
        texels ? sprite_write(sheet, NULL, colours, texels, error) : NULL;
    if (!sprite)
        return FALSE;
    g_autoptr(GByteArray) out = write_font(options, sheet, glyphs, spacing);
    put_bytes(out, sprite->data, sprite->len);
    asset_note(build, "%u characters in cells of %dx%d, %u colours", glyphs->len,
               sheet_frame(sheet, 0)->cell_width, sheet_frame(sheet, 0)->cell_height,
               colours->palette.count - 1);
    return asset_store(build, DN_MEMORY_HIGH, out->data, out->len, error);
}

const AssetKind font_kind = {
    .name = "font",
    .magic = DN_FONT_MAGIC,
    .version = DN_SPRITE_VERSION,
    .fit = ASSET_RIGID,
    .memories = 1U << DN_MEMORY_VDP1 | 1U << DN_MEMORY_COLOUR,
    .options = (const OptionSpec *const[]){ grid_options, font_options, colour_options, NULL },
    .compile = compile_font,
};

/* The `sprite` kind. */
#include "base/path.h"
#include "compile/memory.h"
#include "compile/sprite/art.h"
#include "compile/sprite/write.h"
#include "import/series.h"

/* How likely a lone file is to be a sprite, of 100. */
enum { SURELY = 95, PROBABLY = 70, PERHAPS = 20, LARGEST_LIKELY_SIDE = 128 };

static const OptionSpec stream_options[] = {
    { "stream", OPTION_CHOICE, .preset = "auto", .choices = "auto yes no" },
    { "cache", OPTION_INT, .min = 2, .max = DN_SPRITE_MAX_SLOTS },
    { 0 },
};

static void define(AssetBuild *build, const char *what, const char *name, guint value)
{
    g_autofree char *both = g_strdup_printf("%s %s", what, name);
    asset_define(build, both, (gint32)value);
}

static void describe(AssetBuild *build, const Sheet *sheet, const SpriteColours *colours,
                     const Texels *texels)
{
    asset_define(build, "frames", (gint32)sheet->frames->len);
    for (guint i = 0; i < sheet->clips->len; i++)
        define(build, "clip", sheet_clip(sheet, i)->name, i);
    for (guint i = 0; i < sheet->events->len; i++)
        define(build, "event", sheet->events->pdata[i], i);
    for (guint i = 0; i < sheet->boxes->len; i++)
        define(build, "box", sheet->boxes->pdata[i], i);
    g_autofree char *size = memory_format_size(texels->bytes->len);
    g_autofree char *streamed = g_strdup_printf(", streamed through a cache of %u",
                                                texels->slot_count / texels->most_pieces);
    asset_note(build, "%u frame%s in %u clip%s, %u colours, %s%s", sheet->frames->len,
               sheet->frames->len == 1 ? "" : "s", sheet->clips->len,
               sheet->clips->len == 1 ? "" : "s", colours->palette.count - 1, size,
               texels->slot_count ? streamed : "");
}

static gboolean compile_sprite(AssetBuild *build, GError **error)
{
    const Options *options = asset_options(build);
    g_autoptr(Sheet) sheet = art_read(build, error);
    g_autoptr(Timeline) timeline = sheet ? timeline_make(sheet, options, error) : NULL;
    g_autofree SpriteColours *colours = timeline ? colours_place(build, sheet, error) : NULL;
    g_autoptr(Texels) texels =
        colours ? texels_place(build, sheet, colours, option_int(options, "stream"),
                               option_int(options, "cache"), error)
                : NULL;
    g_autoptr(GByteArray) out =
        texels ? sprite_write(sheet, timeline, colours, texels, error) : NULL;
    if (!out)
        return FALSE;
    describe(build, sheet, colours, texels);
    return asset_store(build, DN_MEMORY_HIGH, out->data, out->len, error);
}

static int guess_sprite(const char *path)
{
    if (path_has_extension(path, "json"))
        return sheet_is_json(path) ? SURELY : 1;
    g_autofree char *json = sheet_json_beside(path);
    if (json || path_has_extension(path, "ase aseprite"))
        return SURELY;
    g_autoptr(Image) image = image_load(path, NULL);
    if (!image)
        return PERHAPS;
    Grid grid = grid_guess(image);
    g_auto(GStrv) series = series_list(path);
    bool animated =
        grid.columns * grid.rows > 1 || (g_strv_length(series) > 1 && image_has_holes(image));
    return animated || MAX(image->width, image->height) <= LARGEST_LIKELY_SIDE ? PROBABLY : PERHAPS;
}

const AssetKind sprite_kind = {
    .name = "sprite",
    .extensions = "json png webp gif bmp tga jpg jpeg ase aseprite",
    .guess = guess_sprite,
    .viewer = "sprite",
    .magic = DN_SPRITE_MAGIC,
    .version = DN_SPRITE_VERSION,
    .fit = ASSET_ELASTIC,
    .memories = 1U << DN_MEMORY_VDP1 | 1U << DN_MEMORY_LOW | 1U << DN_MEMORY_COLOUR,
    .options = (const OptionSpec *const[]){ grid_options, art_options, timeline_options,
                                            colour_options, stream_options, NULL },
    .compile = compile_sprite,
};

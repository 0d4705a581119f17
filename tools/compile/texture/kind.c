/* The `texture` kind: pictures for billboards, particles and raw VDP1 commands. */
#include "base/bytes.h"
#include "compile/texture/palette.h"
#include "compile/texture/upload.h"
#include "format/texture.h"

enum { MAX_WIDTH = 504, MAX_HEIGHT = 255, MAX_FRAMES = 1024 };

static const OptionSpec texture_options[] = {
    { "frames", OPTION_INT, .preset = "1", .min = 1, .max = MAX_FRAMES },
    { "rows", OPTION_INT, .preset = "1", .min = 1, .max = MAX_FRAMES },
    { "texels", OPTION_INT, .preset = "504", .min = TEXTURE_MIN_WIDTH, .max = MAX_WIDTH },
    { "colours", OPTION_CHOICE, .preset = "16", .choices = "16 256" },
    { 0 },
};

/* How frames lie in the image, and their size on the console. */
typedef struct Sheet {
    int frames, columns;
    int cell_width, cell_height;
    int width, height;
} Sheet;

static void choose_size(Sheet *sheet, int texels, gsize frame_bytes, guint colours)
{
    float scale = MIN((float)texels / (float)MAX(sheet->cell_width, sheet->cell_height),
                      (float)MAX_HEIGHT / (float)sheet->cell_height);
    for (scale = MIN(scale, 1);; scale *= 0.95F) {
        int width = (int)round_up((gsize)MAX(lroundf((float)sheet->cell_width * scale), 1),
                                  TEXTURE_MIN_WIDTH);
        sheet->width = width;
        sheet->height = (int)MAX(lroundf((float)sheet->cell_height * scale), 1);
        gsize bytes =
            round_up((gsize)width * sheet->height / (colours == 16 ? 2 : 1), LOOK_UP_TABLE_SIZE);
        if (bytes + LOOK_UP_TABLE_SIZE <= frame_bytes || bytes == LOOK_UP_TABLE_SIZE)
            return;
    }
}

static Texture cut_frame(const Image *image, const Sheet *sheet, int frame)
{
    g_autoptr(Image) cell = image_new(sheet->cell_width, sheet->cell_height);
    const Rgba *first = image->pixels +
                        (gsize)(frame / sheet->columns) * cell->height * image->width +
                        (gsize)(frame % sheet->columns) * cell->width;
    for (gsize y = 0; y < (gsize)cell->height; y++)
        memcpy(cell->pixels + y * cell->width, first + y * image->width,
               cell->width * sizeof(Rgba));
    Image *picture = image_resize(cell, sheet->width, sheet->height);
    return (Texture){ .width = sheet->width,
                      .height = sheet->height,
                      .cut_out = image_has_holes(picture),
                      .picture = picture };
}

static gboolean store(AssetBuild *build, const TextureSet *set, guint colours, GError **error)
{
    g_autofree DnTexture *frames = g_new(DnTexture, set->texture_count);
    if (!textures_upload(build, set, (TextureUpload){ .colours = colours }, frames, error))
        return FALSE;
    g_autoptr(GByteArray) out = g_byte_array_new();
    put_u32(out, DN_TEXTURE_MAGIC);
    put_u16(out, DN_TEXTURE_VERSION);
    put_u16(out, set->texture_count);
    for (guint i = 0; i < set->texture_count; i++)
        put_texture(out, frames[i]);
    return asset_store(build, DN_MEMORY_HIGH, out->data, out->len, error);
}

static gboolean compile_texture(AssetBuild *build, GError **error)
{
    const Options *options = asset_options(build);
    g_autoptr(Image) image = image_load(asset_path(build), error);
    if (!image)
        return FALSE;
    int rows = option_int(options, "rows");
    Sheet sheet = { .frames = option_int(options, "frames") };
    sheet.columns = (sheet.frames + rows - 1) / rows;
    sheet.cell_width = image->width / sheet.columns;
    sheet.cell_height = image->height / rows;
    if (sheet.cell_width == 0 || sheet.cell_height == 0)
        return option_fail(options, sheet.cell_width ? "rows" : "frames", error,
                           "a %dx%d image cannot hold so many", image->width, image->height);
    guint colours = option_int(options, "colours") ? 256 : 16;
    choose_size(&sheet, option_int(options, "texels"),
                asset_share(build, DN_MEMORY_VDP1) / sheet.frames, colours);
    if (sheet.width != sheet.cell_width || sheet.height != sheet.cell_height)
        asset_note(build, "resampled from %dx%d to %dx%d", sheet.cell_width, sheet.cell_height,
                   sheet.width, sheet.height);

    TextureSet set = { .textures = g_new(Texture, sheet.frames), .texture_count = sheet.frames };
    g_autofree float *weights = g_new(float, sheet.frames);
    for (int i = 0; i < sheet.frames; i++) {
        set.textures[i] = cut_frame(image, &sheet, i);
        weights[i] = 1;
    }
    palettes_share(
        &set, weights,
        &(TextureOptions){ .colours = colours, .palettes = colours == 16 ? sheet.frames : 1 });
    gboolean stored = store(build, &set, colours, error);
    texture_set_clear(&set);
    return stored;
}

const AssetKind texture_kind = {
    .name = "texture",
    .magic = DN_TEXTURE_MAGIC,
    .version = DN_TEXTURE_VERSION,
    .fit = ASSET_ELASTIC,
    .memories = 1U << DN_MEMORY_VDP1,
    .options = (const OptionSpec *const[]){ texture_options, NULL },
    .compile = compile_texture,
};

#include "base/error.h"
#include "base/file.h"
#include "compile/sms/job.h"
#include "compile/sms/points.h"

static gboolean reduce_shape(AssetBuild *build, GError **error)
{
    g_autoptr(Scene) scene = scene_load(asset_path(build), error);
    if (!scene)
        return FALSE;
    guint count = option_int(asset_options(build), "points");
    Vec3 points[SMS_SHAPE_MAX_POINTS];
    points_from_scene(scene, count, points);
    gint8 coordinates[3 * SMS_SHAPE_MAX_POINTS];
    for (guint i = 0; i < 3 * count; i++)
        coordinates[i] = (gint8)lrintf(points[i / 3].axis[i % 3] * SMS_SHAPE_RADIUS);
    asset_note(build, "%u points from %u triangles", count, scene->polygons->len);
    return asset_store(build, DN_MEMORY_LOW, coordinates, 3 * count, error);
}

static gboolean compile_shape(RomJob *job, GError **error G_GNUC_UNUSED)
{
    const AssetOutput *reduced = job->asset->compiled;
    gsize size;
    const void *points =
        g_bytes_get_data(asset_output_find(reduced, ASSET_ITEM_STORE, DN_MEMORY_LOW)->bytes, &size);
    rom_put_array(job, "uint8_t", "points", points, size, 1);
    rom_put_asset(job, "SmsShape", 3, "{ %zu, (const int8_t *)@points }", size / 3);
    job->item->note = g_strdup(asset_output_find(reduced, ASSET_ITEM_NOTE, 0)->text);
    return TRUE;
}

static gboolean compile_data(RomJob *job, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(job->path, error);
    if (!bytes)
        return FALSE;
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    if (size == 0 || size > SMS_HEADER_ADDRESS)
        return fail(error, job->path, "has %zu bytes; data in a cartridge has from 1 to %d", size,
                    SMS_HEADER_ADDRESS);
    g_autoptr(GString) numbers = g_string_new(NULL);
    for (gsize i = 0; i < size; i++)
        g_string_append_printf(numbers, "%u,", data[i]);
    rom_put_asset(job, "uint8_t", size, "%s", numbers->str);
    rom_define(job, "SIZE", size);
    job->item->note = g_strdup_printf("%zu bytes", size);
    return TRUE;
}

/* Sprites go first, as only the last tiles can hold them, and pictures get what is left. */
typedef enum Stage { STAGE_SPRITES, STAGE_FONT, STAGE_PICTURES, STAGE_OTHERS, STAGE_COUNT } Stage;

typedef struct RomKindRow {
    AssetKind kind;
    Stage stage;
    RomCompile *compile;
} RomKindRow;

static const OptionSpec any_options[] = { { .name = "gg", OPTION_FILE }, { 0 } };
static const OptionSpec sheet_options[] = {
    { "frame", OPTION_NUMBERS, .count = 2, .min = 1, .max = 64 }, { 0 }
};
static const OptionSpec picture_options[] = { { .name = "mirror", OPTION_BOOL },
                                              { .name = "cycle", OPTION_BOOL },
                                              { 0 } };
static const OptionSpec shape_options[] = {
    { "points", OPTION_INT, .preset = "36", .min = 1, .max = SMS_SHAPE_MAX_POINTS }, { 0 }
};

#define OPTIONS(...) .options = ((const OptionSpec *const[]){ __VA_ARGS__, NULL })

static const RomKindRow rows[] = {
    { { "sprites", OPTIONS(any_options, sheet_options) }, STAGE_SPRITES, rom_compile_sprites },
    { { "blobs", OPTIONS(any_options) }, STAGE_SPRITES, rom_compile_blobs },
    { { "font", OPTIONS(any_options) }, STAGE_FONT, rom_compile_font },
    { { "picture", OPTIONS(any_options, picture_options) }, STAGE_PICTURES, rom_compile_picture },
    { { "colours", OPTIONS(any_options) }, STAGE_PICTURES, rom_compile_colours },
    { { "shape", OPTIONS(shape_options), .compile = reduce_shape }, STAGE_OTHERS, compile_shape },
    { { "data", OPTIONS(any_options) }, STAGE_OTHERS, compile_data },
};

const AssetKind *rom_asset_kind_find(const char *name, const char *file, guint line, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        if (g_ascii_strcasecmp(rows[i].kind.name, name) == 0)
            return &rows[i].kind;
    fail_at(error, file, line,
            "a cartridge has no kind of asset '%.80s'; its kinds are: sprites, blobs, font, "
            "picture, colours, shape, data",
            name);
    return NULL;
}

static const RomKindRow *row_of(const RomAsset *asset)
{
    return (const RomKindRow *)asset->kind;
}

static const char *path_for(const RomJob *job, const RomAsset *asset)
{
    const char *own = job->game_gear && !asset->compiled ? option_text(asset->options, "gg") : NULL;
    return own ? own : asset->path;
}

/* Far more than can fit in video RAM, so that what is kept in memory is small. */
static gboolean check_sheet(const Image *sheet, const char *path, gsize *pixels, GError **error)
{
    *pixels += (gsize)sheet->width * sheet->height;
    return *pixels <= 1 << 22 ||
           fail(error, path, "with this, the sprites are far too many for the console's 192 tiles");
}

static gboolean choose_sprite_palette(RomJob *job, const RomAsset *assets, guint count,
                                      GError **error)
{
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)image_free);
    gsize pixels = 0;
    for (const RomAsset *asset = assets; asset < assets + count; asset++) {
        if (row_of(asset)->stage > STAGE_FONT)
            continue;
        Image *sheet = image_load(path_for(job, asset), error);
        if (!sheet)
            return FALSE;
        g_ptr_array_add(sheets, sheet);
        if (!check_sheet(sheet, path_for(job, asset), &pixels, error))
            return FALSE;
    }
    job->sprite_palette = tile_palette_for(sheets, job->game_gear, TRUE);
    return TRUE;
}

static gboolean compile_asset(RomJob *job, const RomAsset *asset, GError **error)
{
    GArray *items = job->result->items;
    RomItem item = { asset->name, .tiles = g_array_new(FALSE, FALSE, sizeof(Tile)),
                     .pictures = g_ptr_array_new_with_free_func((GDestroyNotify)image_free) };
    g_array_append_val(items, item);
    job->item = &g_array_index(items, RomItem, items->len - 1);
    job->asset = asset;
    job->path = path_for(job, asset);
    g_autoptr(Image) image = NULL;
    if (row_of(asset)->stage < STAGE_OTHERS && !(image = image_load(job->path, error)))
        return FALSE;
    job->image = image;
    return row_of(asset)->compile(job, error);
}

static void put_game(RomJob *job, int rom)
{
    job->item = NULL;
    rom_put_array(job, "uint8_t", "tiles", job->resident->data, job->resident->len * sizeof(Tile),
                  1);
    rom_put_palette(job, &job->sprite_palette);
    g_string_append_printf(
        job->result->source,
        "const SmsGame sms_game = { %d, sprite_tiles, %u, %u, sprite_palette };\n", rom,
        job->resident->len, job->font_tile);
    job->result->tile_count = MAX(job->result->tile_count, job->resident->len);
}

static void item_clear(void *item)
{
    g_free(((RomItem *)item)->note);
    g_array_unref(((RomItem *)item)->tiles);
    g_ptr_array_unref(((RomItem *)item)->pictures);
}

RomAssets *rom_assets_compile(const RomAsset *assets, guint count, int rom, GError **error)
{
    g_autoptr(RomAssets) result = g_new0(RomAssets, 1);
    result->header =
        g_string_new("/* Written by `dione build`. */\n#pragma once\n\n#include <sms/sms.h>\n\n");
    result->source = g_string_new("#include <sms/game.h>\n\n#include \"assets.h\"\n\n");
    result->items = g_array_new(FALSE, TRUE, sizeof(RomItem));
    g_array_set_clear_func(result->items, item_clear);
    g_autoptr(GArray) resident = g_array_new(FALSE, FALSE, sizeof(Tile));
    RomJob job = { result, rom == SMS_ROM_GAME_GEAR, .resident = resident };
    if (!choose_sprite_palette(&job, assets, count, error))
        return NULL;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        for (const RomAsset *asset = assets; asset < assets + count; asset++)
            if (row_of(asset)->stage == stage && !compile_asset(&job, asset, error))
                return NULL;
    put_game(&job, rom);
    return g_steal_pointer(&result);
}

void rom_assets_free(RomAssets *assets)
{
    g_string_free(assets->header, TRUE);
    g_string_free(assets->source, TRUE);
    g_array_unref(assets->items);
    g_free(assets);
}

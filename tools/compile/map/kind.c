/* The `map` kind: a Tiled map or a plain image. */
#include "base/error.h"
#include "base/path.h"
#include "compile/map/collage.h"
#include "compile/map/settings.h"

enum { OBJECTS_SCENERY, OBJECTS_ALL, OBJECTS_NONE };
enum { SURELY = 100, LIKELY = 45, HARDLY = 2 };

static const OptionSpec own_options[] = {
    { "tile-objects", OPTION_CHOICE, .preset = "scenery", .choices = "scenery all none" },
    /* For a plain image, which has no properties. */
    { "repeat", OPTION_CHOICE, .preset = "no", .choices = "no x y both" },
    { "parallax", OPTION_NUMBERS, .preset = "1, 1", .min = -16, .max = 16, .count = 2 },
    { "depth", OPTION_CHOICE, .preset = "back", .choices = "far back middle front" },
    { "bitmap", OPTION_BOOL, .preset = "no" },
    { 0 },
};

/* One of the file's layers. */
typedef struct Sheet {
    const TileLayer *layer;
    MapLayerSource settings;
    gboolean is_separate;
    gboolean joins; /* The one under it. */
} Sheet;

static void drop_objects(TileMap *map, int wanted)
{
    for (guint i = map->layers->len; i-- > 0 && wanted != OBJECTS_ALL;) {
        GArray *stamps = ((TileLayer *)map->layers->pdata[i])->stamps;
        guint kept = 0;
        for (guint j = 0; j < stamps->len; j++) {
            Stamp stamp = g_array_index(stamps, Stamp, j);
            if (!stamp.has_class && !(stamp.is_object && wanted == OBJECTS_NONE))
                g_array_index(stamps, Stamp, kept++) = stamp;
        }
        g_array_set_size(stamps, kept);
        if (!kept)
            g_ptr_array_remove_index(map->layers, i);
    }
}

static gboolean apply_image_options(const TileMap *map, const Options *options, Sheet *sheets,
                                    GError **error)
{
    for (const OptionSpec *spec = own_options + 1; map->from_tiled && spec->name; spec++) {
        if (option_given(options, spec->name))
            return option_fail(options, spec->name, error,
                               "this is for plain images; set it on a layer in Tiled");
    }
    if (map->from_tiled)
        return TRUE;
    MapLayerSource *settings = &sheets->settings;
    memcpy(settings->parallax, option_numbers(options, "parallax"), sizeof settings->parallax);
    settings->repeats[0] = option_int(options, "repeat") & 1;
    settings->repeats[1] = option_int(options, "repeat") >> 1;
    settings->depth = MAP_DEPTH_FAR + option_int(options, "depth");
    settings->bitmap = option_bool(options, "bitmap");
    return TRUE;
}

static gboolean moves_with(const Sheet *sheet, const Sheet *under)
{
    const PixelBox *own = &sheet->layer->period, *other = &under->layer->period;
    for (int axis = 0; axis < 2; axis++) {
        if (sheet->settings.repeats[axis] &&
            (own->min[axis] != other->min[axis] || own->max[axis] != other->max[axis]))
            return FALSE;
    }
    return !sheet->is_separate && !under->is_separate &&
           layer_settings_match(&sheet->settings, &under->settings);
}

/*
 * Layers that move together become one. A translucent one stays apart, for the chip to blend, while
 * there are layers to spare; else it is mixed into the one under it.
 */
static void choose_joins(Sheet *sheets, guint count)
{
    guint groups = count;
    for (guint i = 1; i < count; i++) {
        sheets[i].joins = moves_with(&sheets[i], &sheets[i - 1]) &&
                          sheets[i].settings.transparency == 0 &&
                          sheets[i - 1].settings.transparency == 0;
        groups -= sheets[i].joins;
    }
    for (guint i = 1, first = 0; i < count && groups > DN_MAP_MAX_LAYERS; i++) {
        gboolean is_alike = sheets[first].settings.transparency == sheets[i].settings.transparency;
        if (!sheets[i].joins && moves_with(&sheets[i], &sheets[i - 1]) &&
            (is_alike || sheets[first].settings.transparency == 0)) {
            sheets[i].joins = TRUE;
            groups--;
        }
        first = sheets[i].joins ? first : i;
    }
}

static gboolean read_back(const TileMap *map, const char *path, MapSource *source, GError **error)
{
    static const char *const names[] = { "back-top", "back-bottom" };
    source->has_back = map->has_background;
    for (int end = 0; end < 2; end++) {
        const json_t *value = property_find(map->properties, names[end]);
        Rgba colour = map->background;
        if (value && !tile_map_colour(value, &colour))
            return fail(error, path, "the map's property '%s' must be a colour", names[end]);
        source->has_back |= value != NULL;
        source->back[end] = rgba_to_rgb555(colour);
    }
    return TRUE;
}

/* The farthest layer's soft edges can be mixed with a plain colour behind it. */
static const Rgba *colour_under(const TileMap *map, const MapSource *source,
                                const MapLayerSource *settings)
{
    guint16 plain = rgba_to_rgb555(map->background);
    return map->has_background && source->back[0] == plain && source->back[1] == plain &&
                   settings->transparency == 0 && !settings->additive &&
                   settings->depth <= MAP_DEPTH_BACK
               ? &map->background
               : NULL;
}

static gboolean compile_sheets(AssetBuild *build, const TileMap *map, const Sheet *sheets,
                               GError **error)
{
    const int *min = map->bounds.min, *max = map->bounds.max;
    MapSource source = { { min[0], min[1], max[0] - min[0], max[1] - min[1] },
                         .centred = map->from_tiled,
                         .parallax_origin = { map->parallax_origin[0], map->parallax_origin[1] },
                         .entities = map->entities,
                         .properties = map->properties };
    if (!read_back(map, asset_path(build), &source, error))
        return FALSE;
    g_autoptr(GPtrArray) collages = g_ptr_array_new_with_free_func((GDestroyNotify)collage_free);
    g_autofree MapLayerSource *layers = g_new0(MapLayerSource, map->layers->len + 1);
    for (guint i = 0; i < map->layers->len; i++) {
        const MapLayerSource *settings = &sheets[i].settings;
        if (!sheets[i].joins) {
            layers[collages->len] = *settings;
            g_ptr_array_add(collages, collage_new(i ? NULL : colour_under(map, &source, settings)));
        }
        guint last = collages->len - 1;
        collage_add(collages->pdata[last], sheets[i].layer,
                    layers[last].transparency > 0 ? 1 : 1 - settings->transparency);
    }
    /* Those beyond need only be named, in the error. */
    for (guint i = 0; i < MIN(collages->len, MAP_LAYERS_IN_ERRORS); i++) {
        if (!collage_finish(collages->pdata[i], &layers[i], asset_path(build), error))
            return FALSE;
    }
    source.layers = layers;
    source.layer_count = collages->len;
    return map_compile(build, &source, error);
}

static gboolean compile_map(AssetBuild *build, GError **error)
{
    g_autoptr(TileMap) map = tile_map_load(asset_path(build), error);
    if (!map)
        return FALSE;
    drop_objects(map, option_int(asset_options(build), "tile-objects"));
    g_autofree Sheet *sheets = g_new0(Sheet, map->layers->len + 1);
    for (guint i = 0; i < map->layers->len; i++) {
        sheets[i].layer = map->layers->pdata[i];
        if (!layer_settings_read(sheets[i].layer, asset_path(build), &sheets[i].settings,
                                 &sheets[i].is_separate, error))
            return FALSE;
    }
    if (!apply_image_options(map, asset_options(build), sheets, error))
        return FALSE;
    choose_joins(sheets, map->layers->len);
    return compile_sheets(build, map, sheets, error);
}

static int guess_map(const char *path)
{
    if (path_has_extension(path, "json"))
        return tile_map_is_json(path) ? SURELY : HARDLY;
    return path_has_extension(path, "tmx tmj") ? SURELY : LIKELY;
}

const AssetKind map_kind = {
    .name = "map",
    .extensions = "tmx tmj json png webp gif bmp tga jpg jpeg",
    .guess = guess_map,
    .viewer = "map",
    .viewer_setting = "tile-objects=all",
    .magic = DN_MAP_MAGIC,
    .version = DN_MAP_VERSION,
    .fit = ASSET_ELASTIC,
    .memories = 1 << DN_MEMORY_LOW | 1 << DN_MEMORY_VDP2 | 1 << DN_MEMORY_COLOUR,
    .options = (const OptionSpec *const[]){ map_options, own_options, NULL },
    .compile = compile_map,
};

/* The `terrain` kind: a map of the decorator's pixels, which carries the edges with it. */
#include "compile/terrain/budget.h"

#include "base/path.h"
#include "compile/map/map.h"
#include "compile/memory.h"
#include "import/outline.h"
#include "terrain/decor.h"
#include "terrain/pack.h"
#include "terrain/trace.h"

/* What a game with the default options and a small program leaves for assets. */
enum { HIGH_ROOM = 600 << 10, LOW_ROOM = 960 << 10 };

typedef struct Scenery {
    Profile *profile;
    Decor *decor;
    MapLayerSource layers[PROFILE_MAX_BACKDROPS + 1];
    MapSource map;
} Scenery;

static void scenery_clear(Scenery *scenery)
{
    decor_free(scenery->decor);
    g_bytes_unref(scenery->map.extra);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scenery, scenery_clear)

static void paint_terrain(void *user, MapRegion region, G_GNUC_UNUSED guint time, MapPixel *pixels)
{
    const Scenery *scenery = user;
    const guint16 *colours = profile_palette(scenery->profile)->colours;
    guint8 indices[MAP_REGION_SIDE * MAP_REGION_SIDE];
    Area area = { region.x, region.y, region.x + region.width, region.y + region.height };
    decor_render_indices(scenery->decor, area, indices, region.width);
    for (int i = 0; i < region.width * region.height; i++)
        pixels[i] = indices[i] ? MAP_OPAQUE | colours[indices[i]] : 0;
}

static void paint_backdrop(void *user, MapRegion region, G_GNUC_UNUSED guint time, MapPixel *pixels)
{
    const Image *picture = user;
    for (int y = region.y; y < region.y + region.height; y++) {
        for (int x = region.x; x < region.x + region.width; x++) {
            Rgba colour = picture->pixels[y * picture->width + x];
            *pixels++ = rgba_is_hole(colour) ? 0 : MAP_OPAQUE | rgba_to_rgb555(colour);
        }
    }
}

static void add_backdrops(Scenery *scenery, const TerrainLevel *level)
{
    static const char *const names[PROFILE_MAX_BACKDROPS] = { "backdrop-1", "backdrop-2",
                                                              "backdrop-3" };
    const Backdrop *backdrop;
    for (guint i = 0; (backdrop = profile_backdrop(scenery->profile, i)); i++) {
        Image *picture = backdrop->picture;
        scenery->layers[scenery->map.layer_count++] =
            (MapLayerSource){ names[i],
                              picture->width,
                              picture->height,
                              paint_backdrop,
                              picture,
                              .parallax = { backdrop->speed,
                                            backdrop_rise(backdrop, level->height) },
                              .repeats = { TRUE } };
    }
}

/* `scenery` has its profile. */
static gboolean describe(Scenery *scenery, const TerrainLevel *level, bool backdrop,
                         const char *path, GError **error)
{
    GByteArray *edges = terrain_pack(level, path, error);
    if (!edges)
        return FALSE;
    guint16 sky = rgba_to_rgb555(profile_sky(scenery->profile));
    MapSource *map = &scenery->map;
    *map = (MapSource){ { 0, 0, level->width, level->height },
                        scenery->layers,
                        .has_back = TRUE,
                        .back = { sky, sky },
                        .extra = g_byte_array_free_to_bytes(edges) };
    scenery->decor = decor_new(level, scenery->profile);
    if (backdrop)
        add_backdrops(scenery, level);
    scenery->layers[map->layer_count++] =
        (MapLayerSource){ "terrain",     level->width, level->height,
                          paint_terrain, scenery,      .parallax = { 1, 1 } };
    return TRUE;
}

gboolean terrain_budget(const TerrainLevel *level, Profile *profile, const char *path,
                        TerrainBudgetRow rows[TERRAIN_BUDGET_ROWS], GError **error)
{
    g_auto(Scenery) scenery = { .profile = profile };
    MapUsage usage;
    if (!describe(&scenery, level, true, path, error) ||
        !map_measure(&scenery.map, path, &usage, error))
        return FALSE;
    gsize edges = g_bytes_get_size(scenery.map.extra);
    rows[0] = (TerrainBudgetRow){ "Work RAM", usage.ram, HIGH_ROOM + LOW_ROOM };
    rows[1] = (TerrainBudgetRow){ "Edges and objects", edges, HIGH_ROOM };
    rows[2] = (TerrainBudgetRow){ "Video RAM", usage.vram, memory_size(DN_MEMORY_VDP2) };
    rows[3] = (TerrainBudgetRow){ "Colour RAM", usage.colours * sizeof(guint16),
                                  memory_size(DN_MEMORY_COLOUR) };
    return TRUE;
}

static gboolean compile(AssetBuild *build, GError **error)
{
    const char *path = asset_path(build);
    const Options *options = asset_options(build);
    g_autoptr(TerrainLevel) level = path_has_extension(path, OUTLINE_EXTENSIONS)
                                        ? level_from_outline(path, error)
                                        : terrain_level_read(path, error);
    if (!level)
        return FALSE;
    const char *name =
        option_given(options, "profile") ? option_text(options, "profile") : level->profile;
    g_autoptr(Profile) profile = profile_load(name, path, NULL, error);
    g_auto(Scenery) scenery = { .profile = profile };
    if (!profile || !describe(&scenery, level, !option_bool(options, "plain-sky"), path, error))
        return FALSE;
    g_autofree char *edges = memory_format_size(g_bytes_get_size(scenery.map.extra));
    asset_note(build, "dressed as '%s'; its edges and objects take %s", name, edges);
    return map_compile(build, &scenery.map, error);
}

/* A PNG is a silhouette only if the user says so. */
static int guess(const char *path)
{
    return path_has_extension(path, "png") ? 0 : 100;
}

static const OptionSpec terrain_options[] = {
    { .name = "profile", OPTION_TEXT },
    { .name = "plain-sky", OPTION_BOOL, "no" },
    { 0 },
};

const AssetKind terrain_kind = {
    .name = "terrain",
    .extensions = TERRAIN_EXTENSION " " OUTLINE_EXTENSIONS,
    .guess = guess,
    .viewer = "terrain",
    .magic = DN_MAP_MAGIC,
    .version = DN_MAP_VERSION,
    .fit = ASSET_ELASTIC,
    .options = (const OptionSpec *const[]){ terrain_options, map_options, NULL },
    .compile = compile,
};

/* The `level` asset kind: the stages of the level compiler, in order, and their budgets. */
#include "base/bytes.h"
#include "base/error.h"
#include "compile/backdrop/floor.h"
#include "compile/backdrop/sky.h"
#include "compile/level/cells.h"
#include "compile/level/detail.h"
#include "compile/level/fit.h"
#include "compile/level/pack.h"
#include "compile/level/paint.h"
#include "compile/level/rows.h"
#include "compile/level/tour.h"
#include "compile/texture/align.h"

#define KIB 1024
/* What a fine quad takes, with its share of the coarser ones. */
#define BYTES_PER_CELL 44
#define LEAST_BYTES_PER_CELL 32
#define MOST_TEXTURES 8000 /* With their mipmaps, they must be numbered in 15 bits. */
#define TEXTURE_TABLE_BYTES (48 * KIB)
#define TURNED_SHARE 10 /* One part in this of VRAM is kept for textures wanted both ways. */
#define BANK_BYTES 32
#define MOST_PALETTES 32
#define MOST_FAR_BANKS 56
#define MOST_FAR_PLAINS 128

_Static_assert(TOUR_KEYS_PER_SECOND == DN_LEVEL_TOUR_KEYS_PER_SECOND, "the keys are stored as is");

static const OptionSpec level_options[] = {
    { .name = "camera", .type = OPTION_NUMBERS, .count = 5 },
    { .name = "cell", .type = OPTION_NUMBER, .preset = "1", .min = 0.25, .max = 64 },
    { .name = "cells", .type = OPTION_INT, .preset = "16000", .min = 100, .max = 100000 },
    { .name = "texel-density", .type = OPTION_NUMBER, .preset = "32", .min = 1, .max = 256 },
    { .name = "flat-light", .type = OPTION_BOOL, .preset = "no" },
    { .name = "collision", .type = OPTION_BOOL, .preset = "yes" },
    { .name = "surfaces", .type = OPTION_WORDS },
    { .name = "backdrops", .type = OPTION_BOOL, .preset = "yes" },
    { .name = "sky", .type = OPTION_FILE },
    { .name = "floor", .type = OPTION_FILE },
    { 0 },
};

static gsize less(gsize bytes, gsize taken)
{
    return bytes > taken ? bytes - taken : 0;
}

static void pack_tour(Packer *packer, const LevelSource *source)
{
    const Options *options = asset_options(packer->build);
    g_autoptr(GArray) keys = tour_plan(source);
    /* A fixed view is a tour of one key. */
    if (option_given(options, "camera")) {
        g_array_set_size(keys, 1);
        g_array_index(keys, Pose, 0) =
            level_source_camera(source, option_numbers(options, "camera"));
    }
    packer->header.tour_count = (guint16)keys->len;
    packer->header.tour = packer_link(packer, packer->low, 4);
    for (guint i = 0; i < keys->len; i++)
        put_pose(packer->low, pose_pack(g_array_index(keys, Pose, i)));
}

static gboolean pack_collision(Packer *packer, const LevelSource *source, GError **error)
{
    AssetBuild *build = packer->build;
    const char *const *surfaces = option_words(asset_options(build), "surfaces");
    for (int i = 0; surfaces && surfaces[i]; i++) {
        if (i == MOST_SURFACES)
            return option_fail(asset_options(build), "surfaces", error,
                               "a level may have %d surface types; remove some", MOST_SURFACES);
        g_autofree char *name = g_strconcat("surface ", surfaces[i], NULL);
        asset_define(build, name, i + 1);
    }
    if (!option_bool(asset_options(build), "collision"))
        return TRUE;
    float moved;
    g_autoptr(GByteArray) collision = collision_compile(
        source, surfaces, packer->lattice, asset_share(build, DN_MEMORY_LOW) / 4, &moved);
    if (!collision)
        return fail(
            error, asset_path(build),
            "it has too many solid faces, however far they are simplified; split the level "
            "into several scenes, name its small pieces non-solid, or set 'collision = no'");
    if (moved > 0)
        asset_note(build, "collision simplified by up to %.0f cm", moved * 100);
    packer->header.collision = packer_link(packer, packer->low, 16);
    put_bytes(packer->low, collision->data, collision->len);
    return TRUE;
}

static guint count_quads(Branch *tree, bool finest_only)
{
    g_autoptr(GPtrArray) branches = tree_branches(tree);
    guint count = 0;
    for (guint i = 0; i < branches->len; i++) {
        const Branch *branch = branches->pdata[i];
        guint clusters = !finest_only ? branch->clusters->len : !branch->child[0];
        for (guint j = 0; j < clusters; j++)
            count += branch_cluster(branch, j)->quads->len;
    }
    return count;
}

static void refuse(AssetBuild *build, guint quads, gsize budget, GError **error)
{
    fail(error, asset_path(build),
         "its %u quads cannot be simplified to the %zu or so that the scene's %zu KiB of work RAM "
         "hold; split the level into several scenes, or join or remove its separate pieces",
         quads, budget / LEAST_BYTES_PER_CELL, budget / KIB);
}

/* Builds the tree with all its levels of detail, within `budget` bytes. Sets the finest cell. */
static Branch *make_tree(AssetBuild *build, const LevelSource *source, gsize budget, float *cell,
                         GError **error)
{
    const Options *options = asset_options(build);
    g_autoptr(GArray) materials = g_array_new(FALSE, TRUE, sizeof(Material));
    array_append_all(materials, source->scene->materials);
    g_array_set_size(materials, materials->len + 1); /* A plain one, for baked quads. */

    guint most = MIN((gsize)option_int(options, "cells"), budget / BYTES_PER_CELL);
    *cell = (float)option_number(options, "cell");
    GArray *quads = level_cells(source, MAX(most, 1), cell);
    guint cells = quads->len, baked_material = materials->len - 1;
    guint detail = quads_fit(&quads, (guint)(budget / LEAST_BYTES_PER_CELL), COARSEST_FINEST,
                             (SimplifyOptions){ materials, baked_material, .cell = *cell });
    if (quads->len > budget / LEAST_BYTES_PER_CELL * 5 / 4) {
        refuse(build, quads->len, budget, error);
        g_array_unref(quads);
        return NULL;
    }
    g_autoptr(Branch) tree = tree_build(quads, materials, detail);
    guint built = count_quads(tree, true);
    tree_add_details(tree, materials, baked_material, *cell, detail);
    tree_fit(tree, budget);
    if (tree_bytes(tree) > budget) {
        refuse(build, count_quads(tree, true), budget, error);
        return NULL;
    }
    guint finest = count_quads(tree, true);
    asset_note(build, "%u faces became %u quads of up to %g m, and %u for distant models",
               source->scene->polygons->len, finest, *cell, count_quads(tree, false) - finest);
    if (detail > 0 || finest < built)
        asset_note(build, "simplified from %u quads to fit work RAM", cells);
    return g_steal_pointer(&tree);
}

/* Fits the textures and shades to VRAM and colour RAM, and writes them and the tree. */
static gboolean pack_surfaces(Packer *packer, Branch *tree, const LevelSource *source,
                              TexturePool *pool, GError **error)
{
    AssetBuild *build = packer->build;
    gsize colours = asset_share(build, DN_MEMORY_COLOUR);
    guint plains = CLAMP(colours / 2 / 8, 1, MOST_FAR_PLAINS);
    guint banks = CLAMP(less(colours, plains * 2UL) / BANK_BYTES, 2, MOST_FAR_BANKS);
    gsize vram = less(asset_share(build, DN_MEMORY_VDP1), (gsize)DN_LEVEL_MAX_SHADES * BANK_BYTES);
    TextureOptions limits = { .budget = vram - vram / TURNED_SHARE,
                              .palettes = CLAMP(banks / 2, 2, MOST_PALETTES),
                              .max_count = MOST_TEXTURES,
                              .cost = level_texture_bytes };
    TextureSet *textures = texture_pool_solve(pool, &limits);
    g_autofree float *gains = tree_row_gains(tree, source, textures->paint_count);
    limits.budget = vram;
    texture_set_align(textures, gains, &limits);
    asset_note(build, "%u textures in %zu KiB, of %zu KiB at full detail", textures->texture_count,
               textures->bytes / KIB, textures->wanted_bytes / KIB);

    g_auto(Shades) shades = tree_shade(tree, textures, banks, plains);
    if (!pack_textures(packer, textures, &shades, error))
        return FALSE;
    pack_tree(packer, tree, textures, &shades);
    return TRUE;
}

static gboolean compile_level(AssetBuild *build, GError **error)
{
    const Options *options = asset_options(build);
    g_autoptr(LevelSource) source = level_source_load(asset_path(build), options, error);
    if (!source)
        return FALSE;
    for (guint i = 0; i < source->notes->len; i++)
        asset_note(build, "%s", (const char *)source->notes->pdata[i]);
    g_autoptr(Lighting) lighting = lighting_new(source, options);

    g_auto(Packer) packer = packer_make(build, level_bounds(source));
    packer.header.flat_light = option_bool(options, "flat-light");
    for (int i = 0; i < 3; i++)
        packer.header.to_light[i] =
            (gint32)lroundf(lighting_key_direction(lighting).axis[i] * 65536);
    /* First in low RAM: games keep a pointer to it, which must outlast a reload. */
    if (!pack_collision(&packer, source, error))
        return FALSE;
    pack_tour(&packer, source);
    pack_entities(&packer, source->entities);
    if (!pack_backdrops(&packer, source, lighting, error))
        return FALSE;

    gsize taken = packer.high->len + packer.low->len + LEVEL_VISIBILITY_BYTES +
                  TEXTURE_TABLE_BYTES + level_cache_bytes(build);
    gsize budget =
        less(asset_share(build, DN_MEMORY_HIGH) + asset_share(build, DN_MEMORY_LOW), taken);
    float cell;
    g_autoptr(Branch) tree = make_tree(build, source, budget, &cell, error);
    if (!tree)
        return FALSE;
    pack_visibility(&packer, tree, source);

    g_autoptr(TexturePool) pool = texture_pool_new();
    tree_paint(tree, source, (float)option_number(options, "texel-density"), pool);
    tree_light(tree, lighting, cell);
    return pack_surfaces(&packer, tree, source, pool, error) && packer_finish(&packer, error);
}

const AssetKind level_kind = {
    .name = "level",
    .extensions = "obj gltf glb fbx dae",
    .viewer = "level",
    .magic = DN_LEVEL_MAGIC,
    .version = DN_LEVEL_VERSION,
    .fit = ASSET_GREEDY,
    .memories =
        1 << DN_MEMORY_HIGH | 1 << DN_MEMORY_LOW | 1 << DN_MEMORY_VDP1 | 1 << DN_MEMORY_COLOUR,
    .options = (const OptionSpec *const[]){ level_options, level_source_options, lighting_options,
                                            sky_options, floor_options, NULL },
    .compile = compile_level,
};

/* The `model` kind: an object with clips and distant versions. */
#include "format/model.h"

#include "compile/model/guess.h"
#include "compile/model/pack.h"

/* Each distant version has this share of the quads, and of the texel density, of the one before. */
#define DISTANT_QUADS 0.4F
#define DISTANT_SHARPNESS 0.3F
#define FEWEST_DISTANT_QUADS 16
/* A version that strays further than this share of the size would never be far enough to use. */
#define MOST_DISTANT_ERROR 0.12F
/* How much the tolerance grows each time that the keys do not fit. */
#define LOOSENING 1.12F

static const OptionSpec model_options[] = {
    { "error", OPTION_NUMBER, .preset = "1", .min = 0.01, .max = 100 },
    { "key-memory", OPTION_INT, .preset = "512K", .min = 0, .max = 1 << 20 },
    { "details", OPTION_INT, .preset = "3", .min = 1, .max = 6 },
    { 0 },
};

static void add_distant_details(GArray *details, const Figure *figure)
{
    float sharpness = 1;
    while (details->len < (guint)option_int(figure->options, "details")) {
        const Shape *finer = &g_array_index(details, Detail, details->len - 1).shape;
        guint budget = (guint)((float)finer->quads->len * DISTANT_QUADS);
        if (budget < FEWEST_DISTANT_QUADS)
            return;
        Shape shape = shape_simplify(figure, budget);
        shape.error = MAX(shape.error, finer->error);
        if (shape.error > figure->size * MOST_DISTANT_ERROR || shape.quads->len == 0) {
            g_array_unref(shape.quads);
            return;
        }
        sharpness *= DISTANT_SHARPNESS;
        details_add(details, figure, shape, sharpness);
    }
}

/* The most that rounding to mesh units moves a vertex. */
static float rounding_error(const MeshSpace *space)
{
    return ldexpf(sqrtf(3) / 2, space->unit_log2 - 16);
}

static gsize keying_size(const Film *film, const Keying *keying)
{
    return keying->keys->len * model_key_size(film) + keying->steps->len * sizeof(DnModelStep);
}

/* Loosens the tolerance until the keys fit. One key is always allowed. */
static Keying *fit_keys(const Film *film, const MeshSpace *space, gsize budget)
{
    const Figure *figure = film->motion->figure;
    float allowed = figure->size * (float)option_number(figure->options, "error") / 100;
    float tolerance = MAX(allowed - rounding_error(space), rounding_error(space));
    for (;; tolerance *= LOOSENING) {
        g_autoptr(Keying) keying = keying_new(film, tolerance);
        gsize size = keying_size(film, keying);
        if (size <= budget || keying->keys->len == 1)
            return g_steal_pointer(&keying);
        /* A long way over, there is no use in creeping up. */
        tolerance *= MAX((float)size / (float)MAX(budget, 1) / 2, 1);
    }
}

/* What the model takes besides its keys, a little generously. */
static gsize fixed_size(const Film *film)
{
    enum { FOR_NAMES = 64, FOR_PADDING = 128 };
    gsize size = sizeof(DnModel) + DN_MODEL_NORMALS * sizeof(DnMeshVector) +
                 (gsize)(film->motion->clips->len + film->motion->points->len) * FOR_NAMES;
    for (guint i = 0; i < film->details->len; i++) {
        const Detail *detail = &g_array_index(film->details, Detail, i);
        size += detail->faces->len * (sizeof(DnMeshFace) + sizeof(DnGouraud)) +
                detail->parts->len * (sizeof(DnMeshPart) + DN_PART_MAX_VERTICES + FOR_PADDING);
    }
    return size;
}

static gsize key_budget(const Film *film, DnMemory memory)
{
    const Figure *figure = film->motion->figure;
    gsize share = asset_share(figure->build, memory);
    return MIN(share - MIN(share, fixed_size(film)),
               (gsize)option_int(figure->options, "key-memory"));
}

/* High RAM is quicker to read, so low RAM is for keys that would suffer there. */
static DnMemory choose_memory(const Film *film, gsize wanted)
{
    const Figure *figure = film->motion->figure;
    if (!figure_may_use(figure, DN_MEMORY_HIGH))
        return DN_MEMORY_LOW;
    gsize high = key_budget(film, DN_MEMORY_HIGH);
    bool low = figure_may_use(figure, DN_MEMORY_LOW) && wanted > high &&
               key_budget(film, DN_MEMORY_LOW) > high;
    return low ? DN_MEMORY_LOW : DN_MEMORY_HIGH;
}

static void define_name(AssetBuild *build, const char *kind, const char *name, guint number)
{
    g_autofree char *full = g_strconcat(kind, " ", name, NULL);
    asset_define(build, full, (gint32)number);
}

static void report(const Film *film, const Keying *keying, const MeshSpace *space)
{
    const Motion *motion = film->motion;
    const Figure *figure = motion->figure;
    for (guint i = 0; i < motion->clips->len; i++)
        define_name(figure->build, "clip", motion_clip(motion, i)->name, i);
    for (guint i = 0; i < motion->event_names->len; i++)
        define_name(figure->build, "event", motion->event_names->pdata[i], i);
    for (guint i = 0; i < motion->points->len; i++)
        define_name(figure->build, "point",
                    scene_node(figure->scene, g_array_index(motion->points, guint, i))->name, i);
    detail_report(&g_array_index(film->details, Detail, 0), figure);
    if (figure->probes->len == 0)
        return;
    float error = keying->error + rounding_error(space);
    float percent = 100 * error / figure->size;
    bool loosened = percent > option_number(figure->options, "error") * 1.001;
    asset_note(figure->build, "%u %s in %u keys; poses are within %.3g m, %.2f%% of its size%s",
               motion->clips->len, motion->clips->len == 1 ? "clip" : "clips", keying->keys->len,
               error, percent,
               loosened ? " (to do better, choose 'clips' or raise 'key-memory')" : "");
}

static gboolean store_model(const Motion *motion, const GArray *details, GError **error)
{
    const Figure *figure = motion->figure;
    g_autoptr(Film) film = film_new(motion, details);
    MeshSpace space;
    if (!mesh_space_for(film->bounds, figure->scene->path, &space, error))
        return FALSE;
    g_autoptr(Keying) ideal = fit_keys(film, &space, G_MAXSIZE);
    DnMemory memory = choose_memory(film, keying_size(film, ideal));
    g_autoptr(Keying) keying = fit_keys(film, &space, key_budget(film, memory));
    report(film, keying, &space);
    g_autoptr(GByteArray) out = model_pack(film, keying, &space);
    return asset_store(figure->build, memory, out->data, out->len, error);
}

static gboolean compile_model(AssetBuild *build, GError **error)
{
    g_autoptr(Figure) figure = figure_load(build, error);
    g_autoptr(Motion) motion = figure ? motion_load(figure, error) : NULL;
    if (!motion)
        return FALSE;
    figure_join_up(figure);
    g_autoptr(GArray) details = details_new();
    details_add(details, figure, shape_make(figure, (guint)option_int(figure->options, "quads")),
                1);
    add_distant_details(details, figure);
    if (!details_paint(details, figure, error))
        return FALSE;
    for (guint i = details->len; i-- > 0;) {
        if (g_array_index(details, Detail, i).faces->len == 0)
            g_array_remove_index(details, i);
        else
            detail_divide(&g_array_index(details, Detail, i), true, figure->probes->len > 0);
    }
    return store_model(motion, details, error);
}

const AssetKind model_kind = {
    .name = "model",
    .extensions = "obj gltf glb fbx dae",

    .guess = guess_model,
    .viewer = "model",
    .magic = DN_MODEL_MAGIC,
    .version = DN_MODEL_VERSION,
    .fit = ASSET_ELASTIC,
    .memories = 1U << DN_MEMORY_VDP1 | 1U << DN_MEMORY_HIGH | 1U << DN_MEMORY_LOW,
    .options = (const OptionSpec *const[]){ figure_options, motion_options, model_options,
                                            palette_material_options, NULL },
    .compile = compile_model,
};

#include "compile/mesh/figure.h"

#include "compile/surface/weld.h"
#include "import/pose.h"

/* Metres from the origin. The format holds more, but leaves room for animation. */
#define MAX_REACH 4000.0F
/* Vertices closer than this share of the model's size are one: half the format's finest step. */
#define WELD_SHARE (1 / 32768.0F)

enum { MEMORY_AUTO = 2, FIRST_ADDED = 1 << 30 };

typedef struct Added {
    guint from, to;
    float share;
} Added;

const OptionSpec figure_options[] = {
    { "scale", OPTION_NUMBER, .preset = "1", .min = 1e-6, .max = 1e6 },
    { "size", OPTION_NUMBER, .min = 0.001, .max = MAX_REACH },
    { "quads", OPTION_INT, .preset = "1000", .min = 4, .max = 10000 },
    { "sorting-cuts", OPTION_INT, .preset = "50", .min = 0, .max = 1000 },
    { "lighting", OPTION_CHOICE, .preset = "auto", .choices = "auto smooth flat none" },
    { "sides", OPTION_CHOICE, .preset = "auto", .choices = "auto one two" },
    { .name = "texture", .type = OPTION_FILE },
    { "texels", OPTION_INT, .preset = "256", .min = 8, .max = 8192 },
    { "texture-memory", OPTION_INT, .preset = "64K", .min = 0, .max = DN_VDP1_VRAM_SIZE },
    { "colours", OPTION_CHOICE, .preset = "16", .choices = "16 256" },
    { "memory", OPTION_CHOICE, .preset = "auto", .choices = "high low auto" },
    { 0 },
};

static float longest_side(Box box)
{
    Vec3 size = box_size(box);
    return MAX(MAX(size.x, size.y), size.z);
}

static gboolean choose_scale(Figure *figure, GError **error)
{
    const Options *options = figure->options;
    Box bounds = figure->scene->bounds;
    bool sized = option_given(options, "size");
    if (sized && option_given(options, "scale"))
        return option_fail(options, "size", error, "give 'size' or 'scale', not both");
    figure->scale = sized ? (float)option_number(options, "size") / longest_side(bounds)
                          : (float)option_number(options, "scale");
    float reach = MAX(vec3_length(bounds.min), vec3_length(bounds.max));
    if (reach * figure->scale <= MAX_REACH)
        return TRUE;
    if (sized || option_given(options, "scale"))
        return option_fail(options, sized ? "size" : "scale", error,
                           "this puts part of the model over %.0f m from its origin; choose less",
                           MAX_REACH);
    figure->scale = powf(10, floorf(log10f(MAX_REACH / reach)));
    asset_note(figure->build, "scaled by %g to fit the console's numbers; set 'size' to choose",
               figure->scale);
    return TRUE;
}

Figure *figure_load(AssetBuild *build, GError **error)
{
    g_autoptr(Figure) figure = g_new0(Figure, 1);
    figure->build = build;
    figure->options = asset_options(build);
    figure->lighting = (Lighting)option_int(figure->options, "lighting");
    figure->probes = g_ptr_array_new_with_free_func((GDestroyNotify)pose_free);
    figure->added = g_array_new(FALSE, FALSE, sizeof(Added));
    figure->decals = g_array_new(FALSE, FALSE, sizeof(guint));
    figure->scene =
        scene_load_with_texture(asset_path(build), option_text(figure->options, "texture"), error);
    if (!figure->scene || !choose_scale(figure, error))
        return NULL;
    scene_rescale(figure->scene, figure->scale, vec3(0, 0, 0));
    figure->size = longest_side(figure->scene->bounds);
    figure->palette = palette_materials_compile(build, figure->scene, error);
    return figure->palette ? g_steal_pointer(&figure) : NULL;
}

void figure_free(Figure *figure)
{
    g_clear_pointer(&figure->palette, palette_materials_free);
    rays_free(figure->rays);
    g_array_unref(figure->decals);
    scene_free(figure->scene);
    g_ptr_array_unref(figure->probes);
    g_array_unref(figure->added);
    g_free(figure);
}

bool figure_may_use(const Figure *figure, DnMemory memory)
{
    int choice = option_int(figure->options, "memory");
    return choice == MEMORY_AUTO || choice == (int)memory;
}

guint figure_vertex_between(const Figure *figure, guint from, guint to, float share)
{
    if (from == to)
        return from;
    Added wanted = from < to ? (Added){ from, to, share } : (Added){ to, from, 1 - share };
    for (guint i = 0; i < figure->added->len; i++) {
        const Added *known = &g_array_index(figure->added, Added, i);
        if (known->from == wanted.from && known->to == wanted.to &&
            fabsf(known->share - wanted.share) < 1e-4F)
            return FIRST_ADDED + i;
    }
    g_array_append_val(figure->added, wanted);
    return FIRST_ADDED + figure->added->len - 1;
}

Vec3 figure_vertex_position(const Figure *figure, const Vec3 *positions, guint vertex)
{
    if (vertex < FIRST_ADDED)
        return positions[vertex];
    const Added *added = &g_array_index(figure->added, Added, vertex - FIRST_ADDED);
    return vec3_lerp(figure_vertex_position(figure, positions, added->from),
                     figure_vertex_position(figure, positions, added->to), added->share);
}

/* An uneven mean of a vertex's places: equal for two vertices only if they move alike. */
static Vec3 travels(const Figure *figure, guint vertex)
{
    Vec3 sum = vec3(0, 0, 0);
    for (guint i = 0; i < figure->probes->len; i++) {
        const Pose *pose = figure->probes->pdata[i];
        float weight = (1 + (float)fmod(i * G_SQRT2, 1)) / (float)figure->probes->len;
        sum = vec3_add(sum, vec3_scale(pose->positions[vertex], weight));
    }
    return sum;
}

static void weld_vertices(Figure *figure)
{
    g_autoptr(Welder) at_rest = welder_new(figure->size * WELD_SHARE);
    g_autoptr(Welder) moving = welder_new(figure->size * WELD_SHARE);
    g_autoptr(GHashTable) first = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < figure->scene->polygons->len * 3; i++) {
        Corner *corner = &g_array_index(figure->scene->polygons, Polygon, i / 3).corners[i % 3];
        guint place = welder_add(at_rest, corner->position);
        guint64 key =
            (guint64)welder_add(moving, travels(figure, corner->vertex)) * G_MAXINT32 + place;
        gpointer known;
        if (g_hash_table_lookup_extended(first, &key, NULL, &known))
            corner->vertex = GPOINTER_TO_UINT(known);
        else
            g_hash_table_insert(first, g_memdup2(&key, sizeof key),
                                GUINT_TO_POINTER(corner->vertex));
        corner->position = welder_point(at_rest, place);
    }
}

void figure_join_up(Figure *figure)
{
    weld_vertices(figure);
    figure_choose_sides(figure);
    figure->rays = rays_new(figure->scene->polygons, figure->scene->materials);
    figure_find_decals(figure);
}

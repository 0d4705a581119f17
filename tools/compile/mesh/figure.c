#include "compile/mesh/figure.h"

#include "compile/surface/edges.h"
#include "compile/surface/weld.h"
#include "import/pose.h"

/* Metres from the origin. The format holds more, but leaves room for animation. */
#define MAX_REACH 4000.0F
/* Vertices closer than this share of the model's size are one: half the format's finest step. */
#define WELD_SHARE (1 / 32768.0F)

typedef enum Sides { SIDES_AUTO, SIDES_ONE, SIDES_TWO } Sides;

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

/* A Fibonacci spiral. */
Vec3 sphere_point(guint index, guint count)
{
    const double golden_angle = 2.399963229728653;
    double y = 1 - (2.0 * index + 1) / count;
    double radius = sqrt(1 - y * y);
    return vec3((float)(radius * cos(index * golden_angle)), (float)y,
                (float)(radius * sin(index * golden_angle)));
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

/* Faces that are joined by edges. */
typedef struct Shell {
    guint parent;
    float volume; /* Times three, and negative if the faces point inward. */
    bool open;
} Shell;

static Shell *shell_of(Shell *shells, guint face)
{
    while (shells[face].parent != face)
        face = shells[face].parent = shells[shells[face].parent].parent;
    return &shells[face];
}

/* An atlas often has holes only between its pictures. */
static bool triangle_has_holes(const Material *material, const Polygon *triangle)
{
    enum { STEPS = 8 };
    const Corner *corners = triangle->corners;
    for (int i = 0; material->cut_out && i < STEPS * STEPS; i++) {
        int row = i / STEPS;
        Corner edge = corner_lerp(&corners[0], &corners[1], ((float)(i % STEPS) + 0.5F) / STEPS);
        Corner inside = corner_lerp(&edge, &corners[2], ((float)row + 0.5F) / STEPS);
        if (material_sample(material, inside.uv, (Vec2){ 0, 0 }).a < 0.5F)
            return true;
    }
    return false;
}

static Shell *find_shells(const Scene *scene)
{
    const Polygon *faces = (const Polygon *)scene->polygons->data;
    guint count = scene->polygons->len;
    Shell *shells = g_new0(Shell, count);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (guint i = 0; i < count; i++) {
        shells[i].parent = i;
        for (guint j = 0; j < 3; j++)
            g_array_append_val(edges, ((Edge){ faces[i].corners[j].vertex,
                                               faces[i].corners[(j + 1) % 3].vertex, i, j }));
    }
    g_autoptr(GArray) seams = seams_find(edges);
    g_autofree guint8 *sealed_edges = g_new0(guint8, count);
    for (guint i = 0; i < seams->len; i++) {
        const Edge *sides = g_array_index(seams, Seam, i).sides;
        shell_of(shells, sides[0].face)->parent = shell_of(shells, sides[1].face)->parent;
        for (int side = 0; side < 2; side++)
            sealed_edges[sides[side].face] |= 1 << sides[side].corner;
    }
    for (guint i = 0; i < count; i++) {
        const Material *material = scene_material(scene, faces[i].material);
        Shell *shell = shell_of(shells, i);
        Vec3 offset =
            vec3_sub(faces[i].corners[0].position, faces[shell->parent].corners[0].position);
        shell->volume += vec3_dot(offset, corners_area_vector(faces[i].corners, 3));
        shell->open |= sealed_edges[i] != 7 || material->translucent ||
                       triangle_has_holes(material, &faces[i]);
    }
    return shells;
}

/* Blender marks everything two-sided, but the inside of a closed shape cannot be seen. */
static void choose_sides(Figure *figure)
{
    Sides sides = (Sides)option_int(figure->options, "sides");
    g_autofree Shell *shells = find_shells(figure->scene);
    for (guint i = 0; i < figure->scene->polygons->len; i++) {
        Polygon *face = &g_array_index(figure->scene->polygons, Polygon, i);
        const Shell *shell = shell_of(shells, i);
        bool needed = scene_material(figure->scene, face->material)->two_sided &&
                      (shell->open || shell->volume <= 0);
        face->tag = sides == SIDES_TWO || (sides == SIDES_AUTO && needed) ? TAG_TWO_SIDED : 0;
    }
}

void figure_join_up(Figure *figure)
{
    weld_vertices(figure);
    choose_sides(figure);
}

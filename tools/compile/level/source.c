#include "compile/level/source.h"

#include "base/error.h"
#include "compile/level/entities.h"
#include "compile/level/framing.h"
#include "compile/level/winding.h"

#define LARGEST_LEVEL 8000.0F /* Metres across. */
#define SMALLEST_LEVEL 0.05F
#define FARTHEST_ORIGIN 200.0F /* From the level's edge, before the level is moved to it. */
#define FARTHEST_STRAY 500.0F
#define LEAST_APRON 12.0F /* Of ground plane round the level, to walk on. */
#define APRON_SHARE 0.08F

const OptionSpec level_source_options[] = {
    { "scale", OPTION_NUMBER, .min = 1e-6, .max = 1e6 },
    { "up", OPTION_CHOICE, .preset = "auto", .choices = "auto y z -y -z" },
    { "texture", OPTION_FILE, .preset = NULL },
    { "solid", OPTION_WORDS, .preset = NULL },
    { "non-solid", OPTION_WORDS, .preset = NULL },
    { "invisible", OPTION_WORDS, .preset = NULL },
    { "ignore", OPTION_WORDS, .preset = NULL },
    { "sky-faces", OPTION_WORDS, .preset = NULL },
    { "trigger", OPTION_WORDS, .preset = NULL },
    { "entity", OPTION_WORDS, .preset = NULL },
    { 0 },
};

#define note(source, ...) g_ptr_array_add((source)->notes, g_strdup_printf(__VA_ARGS__))

static void move_polygons(GArray *polygons, const Transform *move)
{
    for (guint p = 0; p < polygons->len; p++) {
        Polygon *polygon = &g_array_index(polygons, Polygon, p);
        polygon->normal = vec3_normalize(transform_direction(move, polygon->normal));
        for (Corner *corner = polygon->corners; corner < polygon->corners + polygon->count;
             corner++) {
            corner->position = transform_point(move, corner->position);
            corner->normal = vec3_normalize(transform_direction(move, corner->normal));
        }
    }
}

static void compose(Transform *transform, const Transform *then)
{
    for (int i = 0; i < 3; i++)
        transform->axis[i] = transform_direction(then, transform->axis[i]);
    transform->origin = transform_point(then, transform->origin);
}

static void measure_bounds(Scene *scene)
{
    scene->bounds = box_empty();
    for (guint i = 0; i < scene->polygons->len; i++)
        scene->bounds = box_union(scene->bounds, polygon_bounds(scene_polygon(scene, i)));
}

/* Turns, scales and shifts everything; `undrawn` holds the faces taken out of the scene. */
static void move_level(LevelSource *source, GArray *undrawn, Transform move)
{
    Scene *scene = source->scene;
    move_polygons(scene->polygons, &move);
    move_polygons(undrawn, &move);
    move_polygons(source->ground.polygons, &move);
    for (guint i = 0; i < scene->nodes->len; i++)
        compose(&g_array_index(scene->nodes, Node, i).world, &move);
    for (guint i = 0; i < scene->lights->len; i++) {
        Light *light = &g_array_index(scene->lights, Light, i);
        light->position = transform_point(&move, light->position);
        light->direction = vec3_normalize(transform_direction(&move, light->direction));
        light->range *= vec3_length(move.axis[0]);
    }
    compose(&source->from_file, &move);
    measure_bounds(scene);
}

static void take_undrawn(Scene *scene, GArray *undrawn)
{
    guint kept = 0;
    for (guint i = 0; i < scene->polygons->len; i++) {
        if (scene_polygon(scene, i)->tag & ROLE_DRAWN)
            *scene_polygon(scene, kept++) = *scene_polygon(scene, i);
        else
            g_array_append_vals(undrawn, scene_polygon(scene, i), 1);
    }
    g_array_set_size(scene->polygons, kept);
    measure_bounds(scene);
}

/* A collision mesh opened by itself should still be seen. */
static void draw_if_all_hidden(LevelSource *source)
{
    for (guint i = 0; i < source->scene->polygons->len; i++)
        if (scene_polygon(source->scene, i)->tag & ROLE_DRAWN)
            return;
    for (guint i = 0; i < source->scene->polygons->len; i++)
        scene_polygon(source->scene, i)->tag = ROLE_DRAWN | ROLE_SOLID;
    note(source, "the names would hide every face, so all are drawn");
}

static void stand_upright(LevelSource *source, GArray *undrawn, const Options *options)
{
    static const char *const names[] = { [UP_Z] = "z", [UP_MINUS_Y] = "-y", [UP_MINUS_Z] = "-z" };
    Up up = options ? (Up)option_int(options, "up") : UP_AUTO;
    if (up == UP_AUTO) {
        up = framing_guess_up(source->scene);
        if (up != UP_Y)
            note(source, "turned upright (up = %s)", names[up]);
    }
    if (up != UP_Y)
        move_level(source, undrawn, framing_upright(up));
}

static bool is_given(const Options *options, const char *name)
{
    return options && options_know(options, name) && option_given(options, name);
}

static void find_region(LevelSource *source, GArray *undrawn, const Options *options)
{
    /* Without VDP2 to draw them, or where the user has other plans, they stay as they are. */
    bool backdrops = !is_given(options, "backdrops") || option_bool(options, "backdrops");
    if (backdrops && !is_given(options, "sky-faces") && framing_find_sky_box(source->scene)) {
        take_undrawn(source->scene, undrawn);
        note(source, "took the box round the level as its sky");
    }
    source->region = source->scene->bounds;
    framing_find_ground(source->scene, &source->ground, &source->region);
    if (!backdrops || is_given(options, "floor"))
        g_array_set_size(source->ground.polygons, 0);
    if (source->ground.polygons->len > 0)
        note(source, "took '%s' as an endless ground plane",
             scene_material(source->scene, source->ground.material)->name);
    source->region = framing_trim(source->scene, source->region);
}

static void choose_scale(LevelSource *source, const Options *options)
{
    if (is_given(options, "scale")) {
        source->scale = (float)option_number(options, "scale");
        return;
    }
    const char *reason;
    source->scale = framing_guess_scale(source->scene, source->region, &reason);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (reason)
        note(source, "scale = %s: %s", g_ascii_formatd(number, sizeof(number), "%g", source->scale),
             reason);
}

/* Games keep the file's coordinates unless fixed point could not. */
static void move_to_metres(LevelSource *source, GArray *undrawn)
{
    float scale = source->scale;
    Transform move = { .axis = { vec3(scale, 0, 0), vec3(0, scale, 0), vec3(0, 0, scale) } };
    Box region = { vec3_scale(source->region.min, scale), vec3_scale(source->region.max, scale) };
    if (!box_holds(box_grown(region, FARTHEST_ORIGIN), vec3(0, 0, 0))) {
        Vec3 centre = box_centre(region);
        move.origin = vec3(-roundf(centre.x), -roundf(centre.y), -roundf(centre.z));
        note(source, "moved by %.0f, %.0f, %.0f m to the origin", move.origin.x, move.origin.y,
             move.origin.z);
    }
    source->region = (Box){ vec3_add(region.min, move.origin), vec3_add(region.max, move.origin) };
    source->ground.height = source->ground.height * scale + move.origin.y;
    move_level(source, undrawn, move);
}

static void crop(Scene *scene, Box kept)
{
    for (int i = 0; i < 6; i++) {
        int axis = i % 3;
        if (i < 3 ? scene->bounds.min.axis[axis] >= kept.min.axis[axis]
                  : scene->bounds.max.axis[axis] <= kept.max.axis[axis])
            continue;
        Plane inwards = i < 3 ? plane_on_axis(axis, kept.min.axis[axis])
                              : plane_flipped(plane_on_axis(axis, kept.max.axis[axis]));
        g_autoptr(GArray) whole = scene->polygons;
        scene->polygons = polygons_new();
        for (guint p = 0; p < whole->len; p++)
            polygon_split(&g_array_index(whole, Polygon, p), inwards, 1e-3F, scene->polygons, NULL);
    }
    measure_bounds(scene);
}

static void crop_surroundings(LevelSource *source)
{
    Box kept = box_grown(source->region, FARTHEST_STRAY);
    if (source->ground.polygons->len > 0) {
        float apron = MAX(LEAST_APRON, APRON_SHARE * box_width(source->region));
        source->region = box_common(box_grown(source->region, apron), source->scene->bounds);
        kept = box_grown(source->region, 1);
    } else if (!box_holds(kept, source->scene->bounds.min) ||
               !box_holds(kept, source->scene->bounds.max)) {
        note(source, "left out what is over %.0f m from the level", FARTHEST_STRAY);
    }
    crop(source->scene, kept);
}

static void sort_undrawn(LevelSource *source, const RoleRules *rules, const GArray *undrawn)
{
    for (guint i = 0; i < undrawn->len; i++) {
        const Polygon *polygon = &g_array_index(undrawn, Polygon, i);
        if (polygon->tag & (ROLE_SOLID | ROLE_SKY))
            g_array_append_vals(polygon->tag & ROLE_SKY ? source->sky : source->invisible, polygon,
                                1);
    }
    source->entities = entities_find(rules, source->scene, undrawn, source->from_file.origin);
    if (undrawn->len > 0)
        note(source, "not drawn: %u invisible, %u sky and %u other faces", source->invisible->len,
             source->sky->len, undrawn->len - source->invisible->len - source->sky->len);
}

static gboolean check_size(const LevelSource *source, GError **error)
{
    float metres = vec3_length(box_size(source->region)) * source->scale;
    if (metres >= SMALLEST_LEVEL && metres <= LARGEST_LEVEL)
        return TRUE;
    return fail(error, source->scene->path,
                "the level would be %.3g m across, and must be from %g to %g m; set 'scale' to the "
                "metres in one of the file's units",
                metres, SMALLEST_LEVEL, LARGEST_LEVEL);
}

LevelSource *level_source_new(Scene *scene, const Options *options, GError **error)
{
    g_autoptr(LevelSource) source = g_new(LevelSource, 1);
    *source = (LevelSource){ .scene = scene,
                             .invisible = polygons_new(),
                             .sky = polygons_new(),
                             .ground.polygons = polygons_new(),
                             .from_file = framing_upright(UP_Y),
                             .notes = g_ptr_array_new_with_free_func(g_free) };
    g_autoptr(RoleRules) rules = role_rules_new(options);
    g_autoptr(GArray) undrawn = polygons_new();
    roles_assign(rules, scene);
    draw_if_all_hidden(source);
    take_undrawn(scene, undrawn);
    stand_upright(source, undrawn, options);
    find_region(source, undrawn, options);
    choose_scale(source, options);
    if (!check_size(source, error))
        return NULL;
    move_to_metres(source, undrawn);
    sort_undrawn(source, rules, undrawn);
    crop_surroundings(source);
    source->rays = rays_new(scene->polygons, scene->materials);
    return g_steal_pointer(&source);
}

LevelSource *level_source_load(const char *path, const Options *options, GError **error)
{
    Scene *scene =
        scene_load_with_texture(path, options ? option_text(options, "texture") : NULL, error);
    return scene ? level_source_new(scene, options, error) : NULL;
}

void level_source_free(LevelSource *source)
{
    rays_free(source->rays);
    scene_free(source->scene);
    g_array_unref(source->invisible);
    g_array_unref(source->sky);
    g_array_unref(source->ground.polygons);
    g_clear_pointer(&source->entities, g_array_unref);
    g_ptr_array_unref(source->notes);
    g_free(source);
}

Pose level_source_camera(const LevelSource *source, const double numbers[5])
{
    Vec3 position = vec3((float)numbers[0], (float)numbers[1], (float)numbers[2]);
    return (Pose){ transform_point(&source->from_file, position), (float)(numbers[3] * G_PI / 180),
                   (float)(numbers[4] * G_PI / 180) };
}

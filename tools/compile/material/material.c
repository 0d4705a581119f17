/* From a model's options to colour RAM and a look for each of its materials. */
#include "compile/material/material.h"

#include "compile/material/map.h"
#include "compile/material/ramp.h"
#include "format/reflection.h"
#include "format/vdp2.h"

#define MAP_SIZES "32x32 32x16 32x8"

enum {
    SIDE = DN_PALETTE_MAP_SIDE,
    NEUTRAL = GOURAUD_NEUTRAL,
    MAX_BANKS = 16,
    NO_BLEND = -1,
    BUMP_MARGIN =
        3, /* Light on a textured ramp stops short of the ends, to leave the bumps room. */
};

const OptionSpec palette_material_options[] = {
    { .name = "metal", .type = OPTION_WORDS },
    { "metal-light", OPTION_CHOICE, .preset = "live", .choices = "live fixed" },
    { .name = "environment", .type = OPTION_FILE },
    { "environment-size", OPTION_CHOICE, .preset = "32x32", .choices = MAP_SIZES },
    { "palette-texture", OPTION_CHOICE, .preset = "32x32", .choices = MAP_SIZES },
    { .name = "blend", .type = OPTION_WORDS },
    { .name = "palette-materials", .type = OPTION_WORDS },
    { 0 },
};

typedef enum Effect { EFFECT_METAL, EFFECT_ENVIRONMENT, EFFECT_OWN_UVS, EFFECT_NONE } Effect;

static const char *const effect_options[] = { "metal", "environment", "palette-texture" };

struct PaletteMaterials {
    PaletteLook *looks; /* By material; an ordinary one's pixel is 0. */
};

/* What the options ask of every chosen material. */
typedef struct Request {
    AssetBuild *build;
    const Options *options;
    Effect effect;
    int blend_top, blend_bottom;
    Image *environment;
} Request;

static gboolean read_effect(Request *request, GError **error)
{
    const Options *options = request->options;
    request->effect = EFFECT_NONE;
    for (Effect effect = 0; effect < EFFECT_NONE; effect++) {
        if (!option_given(options, effect_options[effect]))
            continue;
        if (request->effect != EFFECT_NONE)
            return option_fail(options, effect_options[effect], error,
                               "a model can have '%s' or '%s', not both; remove one",
                               effect_options[request->effect], effect_options[effect]);
        request->effect = effect;
    }
    if (request->effect == EFFECT_NONE && option_given(options, "blend"))
        request->effect = EFFECT_METAL;

    const char *idle = NULL;
    if (request->effect != EFFECT_METAL && option_given(options, "metal-light"))
        idle = "metal-light";
    if (request->effect != EFFECT_ENVIRONMENT && option_given(options, "environment-size"))
        idle = "environment-size";
    if (request->effect == EFFECT_NONE && option_given(options, "palette-materials"))
        idle = "palette-materials";
    return !idle || option_fail(options, idle, error,
                                "'%s' does nothing without the effect that it adjusts; add that "
                                "or remove this",
                                idle);
}

static gboolean read_blend(Request *request, GError **error)
{
    request->blend_top = request->blend_bottom = NO_BLEND;
    if (!option_given(request->options, "blend"))
        return TRUE;
    const char *const *words = option_words(request->options, "blend");
    guint count = g_strv_length((char **)words);
    guint64 top;
    guint64 bottom;
    const guint64 most = DN_PIXEL_BLEND_STEPS - 1;
    if (count < 1 || count > 2 || !g_ascii_string_to_unsigned(words[0], 10, 0, most, &top, NULL) ||
        !g_ascii_string_to_unsigned(words[count - 1], 10, 0, most, &bottom, NULL))
        return option_fail(request->options, "blend", error,
                           "'blend' takes a step from 0 to 7, or two for the top and the bottom, "
                           "like '1, 7'");
    request->blend_top = (int)top;
    request->blend_bottom = (int)bottom;
    if (top != bottom && request->effect != EFFECT_METAL &&
        !option_int(request->options, "environment-size") &&
        !option_int(request->options, "palette-texture"))
        return option_fail(request->options, "blend", error,
                           "a blend that varies needs its picture in colour RAM twice, and 32x32 "
                           "fits once; choose 32x16 or 32x8");
    return TRUE;
}

static gboolean check_names(const Options *options, const Scene *scene, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < scene->materials->len; i++)
        g_strv_builder_add(builder, scene_material(scene, i)->name);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    for (const char *const *word = option_words(options, "palette-materials"); *word; word++) {
        if (g_strv_contains((const char *const *)names, *word))
            continue;
        g_autofree char *list = g_strjoinv(", ", names);
        return option_fail(options, "palette-materials", error,
                           "the model has no material '%s'; it has: %s", *word, list);
    }
    return TRUE;
}

static Colour mean_colour(const Material *material)
{
    return material_sample(material, (Vec2){ 0.5F, 0.5F }, (Vec2){ 1, 1 });
}

/* A row for each bank. */
static Image *make_ramps(const Request *request, const Material *material, GError **error)
{
    static const char *const own[] = { "own", NULL };
    const char *const *given = option_words(request->options, "metal");
    const char *const *names = *given ? given : own;
    guint count = g_strv_length((char **)names);
    if (count > MAX_BANKS) {
        option_fail(request->options, "metal", error, "'metal' takes at most %d ramps", MAX_BANKS);
        return NULL;
    }
    if (count > 1 && material->image && option_int(request->options, "metal-light") != 0) {
        option_fail(request->options, "metal-light", error,
                    "the textured material '%s' can swap ramps only in live light; remove "
                    "'metal-light' or keep one ramp",
                    material->name);
        return NULL;
    }
    g_autoptr(Image) ramps = image_new(SIDE, (int)count);
    for (guint i = 0; names[i]; i++) {
        Colour colour;
        if (!ramp_parse_colour(names[i], mean_colour(material), &colour)) {
            option_fail(request->options, "metal", error, "'%s' is no metal; use " RAMP_NAMES,
                        names[i]);
            return NULL;
        }
        ramp_paint(ramps, (int)i, colour);
    }
    return g_steal_pointer(&ramps);
}

static Image *make_own_picture(const Material *material, int height)
{
    Image *picture = image_resize(material->image, SIDE, height);
    for (Rgba *pixel = picture->pixels; pixel < picture->pixels + SIDE * height; pixel++)
        *pixel = colour_to_rgba(colour_mul(colour_from_rgba(*pixel), material->colour));
    return picture;
}

/* Chooses the shading, and returns the picture for colour RAM. */
static Image *design(const Request *request, const Material *material, PaletteLook *look,
                     GError **error)
{
    const Options *options = request->options;
    bool varies = request->blend_top != request->blend_bottom;
    look->shading = varies ? DN_SHADING_PAINTED_LIT : DN_SHADING_SMOOTH;
    if (request->effect == EFFECT_ENVIRONMENT) {
        look->vertex_shade = DN_VERTEX_SHADE_ENVIRONMENT;
        return image_resize(request->environment, SIDE,
                            SIDE >> option_int(options, "environment-size"));
    }
    if (request->effect == EFFECT_OWN_UVS) {
        look->shading = DN_SHADING_PAINTED;
        look->own_uvs = true;
        return make_own_picture(material, SIDE >> option_int(options, "palette-texture"));
    }
    if (option_int(options, "metal-light") == 0)
        look->vertex_shade = DN_VERTEX_SHADE_METAL;
    else
        look->shading = DN_SHADING_PAINTED;
    look->textured = material->image != NULL;
    look->mean_luma = palette_luma(mean_colour(material));
    return make_ramps(request, material, error);
}

static gboolean make_look(const Request *request, const Material *material, PaletteLook *look,
                          GError **error)
{
    g_autoptr(Image) picture = design(request, material, look, error);
    bool varies = request->blend_top != request->blend_bottom;
    guint first;
    /* Blue's lowest bit is the page, so a sweep through the blend steps visits both. */
    if (!picture || !palette_map_place(request->build, picture, varies, &first, error))
        return FALSE;

    /* The pixel is the middle of what Gouraud shading must reach; banks lie after the first. */
    int rows = request->effect == EFFECT_METAL ? 1 : picture->height;
    int margin = look->textured ? BUMP_MARGIN : 0;
    look->shade_min[0] = margin;
    look->shade_max[0] = SIDE - 1 - margin;
    look->shade_min[1] = NEUTRAL - rows / 2;
    look->shade_max[1] = look->shade_min[1] + rows - 1;
    look->pixel = first + rows / 2 * SIDE + NEUTRAL;
    if (request->blend_top == NO_BLEND)
        look->pixel |= DN_PIXEL_SOLID;
    else
        look->pixel |= DN_PIXEL_BLEND(varies ? 0 : request->blend_top);
    look->blend_top = varies ? request->blend_top : 0;
    look->blend_bottom = varies ? request->blend_bottom : 0;
    return TRUE;
}

static bool is_chosen(const Request *request, const Material *material)
{
    const char *const *names = option_words(request->options, "palette-materials");
    return (!*names || g_strv_contains(names, material->name)) &&
           (request->effect != EFFECT_OWN_UVS || material->image);
}

static gboolean make_looks(const Request *request, const Scene *scene, PaletteLook *looks,
                           GError **error)
{
    /* Materials that no face uses take no colours. */
    bool any = false;
    for (guint i = 0; i < scene->polygons->len; i++) {
        guint index = g_array_index(scene->polygons, Polygon, i).material;
        if (looks[index].pixel || !is_chosen(request, scene_material(scene, index)))
            continue;
        looks[index].bounds = scene->bounds;
        if (!make_look(request, scene_material(scene, index), &looks[index], error))
            return FALSE;
        any = true;
    }
    return any || request->effect != EFFECT_OWN_UVS ||
           option_fail(request->options, "palette-texture", error,
                       "'palette-texture' needs a material with a texture");
}

PaletteMaterials *palette_materials_compile(AssetBuild *build, const Scene *scene, GError **error)
{
    Request request = { .build = build, .options = asset_options(build) };
    if (!read_effect(&request, error) || !read_blend(&request, error) ||
        !check_names(request.options, scene, error))
        return NULL;

    g_autoptr(Image) environment = NULL;
    if (request.effect == EFFECT_ENVIRONMENT) {
        environment = image_load(option_text(request.options, "environment"), error);
        if (!environment)
            return NULL;
        request.environment = environment;
    }
    g_autoptr(PaletteMaterials) materials = g_new(PaletteMaterials, 1);
    materials->looks = g_new0(PaletteLook, scene->materials->len);
    if (request.effect != EFFECT_NONE && !make_looks(&request, scene, materials->looks, error))
        return NULL;
    return g_steal_pointer(&materials);
}

void palette_materials_free(PaletteMaterials *materials)
{
    if (materials)
        g_free(materials->looks);
    g_free(materials);
}

const PaletteLook *palette_materials_find(const PaletteMaterials *materials, guint material)
{
    return materials->looks[material].pixel ? &materials->looks[material] : NULL;
}

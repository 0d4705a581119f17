#include "base/error.h"
#include "base/path.h"
#include "import/source.h"

enum { GL_CLAMP_TO_EDGE = 33071, GL_MIRRORED_REPEAT = 33648 };

/* Inputs of the Nintendo 64's colour combiner, as Fast64 numbers them. */
enum { FAST64_TEXEL0 = 1, FAST64_PRIMITIVE = 3 };

static json_t *get_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

static float get_number(const json_t *number, float fallback)
{
    return json_is_number(number) ? (float)json_number_value(number) : fallback;
}

static Vec2 get_pair(const json_t *array, float fallback)
{
    return (Vec2){ get_number(json_array_get(array, 0), fallback),
                   get_number(json_array_get(array, 1), fallback) };
}

static Colour get_colour(const json_t *array, float fallback)
{
    return colour_from_linear((Colour){ get_number(json_array_get(array, 0), fallback),
                                        get_number(json_array_get(array, 1), fallback),
                                        get_number(json_array_get(array, 2), fallback),
                                        get_number(json_array_get(array, 3), 1) });
}

static Wrap get_wrap(const json_t *sampler, const char *key)
{
    json_int_t mode = json_integer_value(json_object_get(sampler, key));
    if (mode == GL_CLAMP_TO_EDGE)
        return WRAP_CLAMP;
    return mode == GL_MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

static UvMap get_uv_map(const json_t *reference)
{
    const json_t *transform = get_extension(reference, "KHR_texture_transform");
    const json_t *set = json_object_get(transform, "texCoord");
    Vec2 scale = get_pair(json_object_get(transform, "scale"), 1);
    float angle = get_number(json_object_get(transform, "rotation"), 0);
    return (UvMap){
        .set = (guint)json_integer_value(set ? set : json_object_get(reference, "texCoord")),
        .u = { scale.x * cosf(angle), -scale.x * sinf(angle) },
        .v = { scale.y * sinf(angle), scale.y * cosf(angle) },
        .offset = get_pair(json_object_get(transform, "offset"), 0),
    };
}

static gboolean attach_texture(Scene *scene, const json_t *reference, ImageUse use,
                               Material *material, GError **error)
{
    const Source *source = scene->source;
    const json_t *texture = gltf_element(source, "textures", json_object_get(reference, "index"));
    const json_t *sampler = gltf_element(source, "samplers", json_object_get(texture, "sampler"));
    material->wrap[0] = get_wrap(sampler, "wrapS");
    material->wrap[1] = get_wrap(sampler, "wrapT");

    const json_t *index = json_object_get(texture, "source");
    if (!index)
        index = json_object_get(get_extension(texture, "EXT_texture_webp"), "source");
    if (texture && !index)
        return TRUE; /* The game was to supply the image. */
    const json_t *image = gltf_element(source, "images", index);
    const char *uri = json_string_value(json_object_get(image, "uri"));
    g_autoptr(GBytes) inline_bytes = uri ? gltf_data_uri(uri) : NULL;
    /* Where an image has both, as Tetra3D's do, the embedded one is a stand-in for the file. */
    g_autofree char *file_name = uri && !inline_bytes ? gltf_uri_name(uri) : NULL;
    g_autofree char *file = file_name ? path_find_beside(scene->path, file_name) : NULL;
    const json_t *view =
        file ? NULL : gltf_element(source, "bufferViews", json_object_get(image, "bufferView"));
    use.bytes = inline_bytes ? g_bytes_get_data(inline_bytes, &use.size)
                             : gltf_view(source, view, &use.size);
    if (!use.bytes && (!uri || inline_bytes))
        return fail(error, scene->path, "material '%s' has lost its image; export the model again",
                    material->name);
    g_autofree char *label = g_strdup_printf("image %d", (int)json_integer_value(index));
    use.name = use.bytes ? label : file_name;
    return material_attach_image(scene, material, &use, error);
}

static bool fast64_reads(const json_t *settings, int input)
{
    static const char *const cycles[] = { "combiner1", "combiner2" };
    static const char *const terms[] = { "A", "C", "D" };
    for (guint i = 0; i < G_N_ELEMENTS(cycles); i++)
        for (guint j = 0; j < G_N_ELEMENTS(terms); j++)
            if (json_integer_value(
                    json_object_get(json_object_get(settings, cycles[i]), terms[j])) == input)
                return true;
    return false;
}

static Wrap fast64_wrap(const json_t *axis)
{
    if (json_integer_value(json_object_get(axis, "clamp")))
        return WRAP_CLAMP;
    return json_integer_value(json_object_get(axis, "mirror")) ? WRAP_MIRROR : WRAP_REPEAT;
}

/* Blender's Fast64 add-on, which most N64 art comes from, leaves the standard fields empty. */
static gboolean read_fast64(Scene *scene, const json_t *settings, ImageUse use, Material *material,
                            GError **error)
{
    if (fast64_reads(settings, FAST64_PRIMITIVE))
        material->colour = get_colour(json_object_get(settings, "prim_color"), 1);
    const json_t *tile = json_object_get(settings, "tex0");
    use.name = json_string_value(json_object_get(json_object_get(tile, "tex"), "name"));
    if (!use.name || !fast64_reads(settings, FAST64_TEXEL0))
        return TRUE;
    material->wrap[0] = fast64_wrap(json_object_get(tile, "S"));
    material->wrap[1] = fast64_wrap(json_object_get(tile, "T"));
    return material_attach_image(scene, material, &use, error);
}

static bool is_black(Colour colour)
{
    return colour.r + colour.g + colour.b == 0;
}

gboolean gltf_material(Scene *scene, const char *index, Material *material, UvMap *map,
                       GError **error)
{
    const json_t *json = gltf_named(scene->source, "materials", index);
    const char *name = json_string_value(json_object_get(json, "name"));
    material->name = g_strdup(name ? name : index);
    material->two_sided = json_is_true(json_object_get(json, "doubleSided"));
    material->unlit = get_extension(json, "KHR_materials_unlit") != NULL;

    const json_t *metal = json_object_get(json, "pbrMetallicRoughness");
    const json_t *gloss = get_extension(json, "KHR_materials_pbrSpecularGlossiness");
    const json_t *texture = gloss ? json_object_get(gloss, "diffuseTexture")
                                  : json_object_get(metal, "baseColorTexture");
    material->colour = get_colour(gloss ? json_object_get(gloss, "diffuseFactor")
                                        : json_object_get(metal, "baseColorFactor"),
                                  1);

    /* Blender's Emission shader exports as a black surface that glows. */
    Colour emission = get_colour(json_object_get(json, "emissiveFactor"), 0);
    const json_t *glow = json_object_get(json, "emissiveTexture");
    if (!glow)
        material->emission = emission;
    if (!texture && is_black(material->colour) && !is_black(emission)) {
        material->colour = emission;
        material->unlit = true;
        texture = glow;
    }

    const char *mode = json_string_value(json_object_get(json, "alphaMode"));
    ImageUse use = { .file = scene->path, .blended = g_strcmp0(mode, "BLEND") == 0 };
    if (use.blended || g_strcmp0(mode, "MASK") == 0)
        use.cutoff = get_number(json_object_get(json, "alphaCutoff"), 0.5F);
    material->translucent = use.blended && material->colour.a < 1;

    *map = get_uv_map(texture);
    if (texture)
        return attach_texture(scene, texture, use, material, error);
    const json_t *fast64 = json_object_get(json_object_get(json, "extras"), "f3d_mat");
    return !fast64 || read_fast64(scene, fast64, use, material, error);
}

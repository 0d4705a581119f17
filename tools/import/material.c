/* Materials' images: finding, loading and sampling them. */
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "import/source.h"

#define IMAGE_EXTENSIONS "png jpg jpeg webp bmp tga gif"
#define GLASS_MAX_ALPHA 230

Colour material_sample(const Material *material, Vec2 uv, Vec2 footprint)
{
    Colour tint = { material->colour.r, material->colour.g, material->colour.b, 1 };
    if (!material->image)
        return tint;
    Colour colour = colour_mul(image_sample(material->image, material->wrap, uv, footprint), tint);
    colour.a = material->cut_out ? colour.a : 1;
    return colour;
}

static float channel_from_linear(float linear)
{
    if (linear >= 1)
        return 1;
    return linear > 0.0031308F ? 1.055F * powf(linear, 1 / 2.4F) - 0.055F : MAX(linear, 0) * 12.92F;
}

Colour colour_from_linear(Colour linear)
{
    return (Colour){ channel_from_linear(linear.r), channel_from_linear(linear.g),
                     channel_from_linear(linear.b), linear.a };
}

/* Level editors give hidden and untextured faces an image that lives inside the editor. */
static bool is_placeholder(const char *name)
{
    static const char *const stems[] = { "blank", "notexture", "__tb_empty", NULL };
    g_autofree char *stem = path_stem(name);
    g_autofree char *lower = g_ascii_strdown(stem, -1);
    return g_strv_contains(stems, lower);
}

static Image *load_named(const ImageUse *use, const char *name, const Material *material,
                         GError **error)
{
    g_autofree char *path = path_find_beside(use->file, name);
    if (path)
        return image_load(path, error);
    g_autofree char *folder = g_path_get_dirname(use->file);
    fail_at(error, use->file, use->line,
            "material '%s' names '%s', which does not exist; put the image in '%s/' or correct the "
            "name",
            material->name, name, folder);
    return NULL;
}

/* An opacity image is either grey, or has an alpha channel of its own. */
static void apply_mask(Image *image, const Image *source)
{
    g_autoptr(Image) mask = image_resize(source, image->width, image->height);
    bool by_alpha = image_has_holes(mask);
    for (gsize i = 0; i < (gsize)image->width * image->height; i++)
        image->pixels[i].a = by_alpha ? mask->pixels[i].a : mask->pixels[i].g;
}

/* Makes each pixel opaque or a hole. Returns the mean opacity of glass, else 1. */
static float resolve_alpha(Image *image, const ImageUse *use)
{
    gsize count = (gsize)image->width * image->height;
    guint64 sum = 0;
    guint8 most = 0;
    for (gsize i = 0; i < count; i++) {
        sum += image->pixels[i].a;
        most = MAX(most, image->pixels[i].a);
    }
    bool glass = use->blended && most > 0 && most <= GLASS_MAX_ALPHA;
    float cutoff = glass ? 1 : use->cutoff * 255;
    for (gsize i = 0; i < count; i++)
        image->pixels[i].a = (float)image->pixels[i].a < cutoff ? 0 : 255;
    return glass ? (float)sum / (float)count / 255 : 1;
}

typedef struct LoadedImage {
    const Image *image;
    float opacity;
    bool has_holes;
} LoadedImage;

static LoadedImage *load_image(Scene *scene, const Material *material, const ImageUse *use,
                               GError **error)
{
    g_autofree char *label = g_strdup_printf("%s (%s)", use->file, use->name);
    Image *image = use->bytes ? image_decode(use->bytes, use->size, label, error)
                              : load_named(use, use->name, material, error);
    if (!image)
        return NULL;
    g_ptr_array_add(scene->images, image);
    if (use->mask && !g_str_equal(use->mask, use->name)) {
        g_autoptr(Image) mask = load_named(use, use->mask, material, error);
        if (!mask)
            return NULL;
        apply_mask(image, mask);
    }
    LoadedImage *loaded = g_new(LoadedImage, 1);
    loaded->image = image;
    loaded->opacity = resolve_alpha(image, use);
    loaded->has_holes = image_has_holes(image);
    image_make_mipmaps(image);
    return loaded;
}

gboolean material_attach_image(Scene *scene, Material *material, const ImageUse *use,
                               GError **error)
{
    material->image_name = g_strdup(use->name);
    g_autofree char *found = use->bytes ? NULL : path_find_beside(use->file, use->name);
    if (!use->bytes && !found && is_placeholder(use->name)) {
        material->placeholder = true;
        material->colour = (Colour){ 0.5F, 0.5F, 0.5F, 1 };
        return TRUE;
    }
    g_autofree char *key =
        g_strdup_printf("%s\n%s\n%d %d", found ? found : use->name, use->mask ? use->mask : "",
                        (int)(CLAMP(use->cutoff, 0, 1) * 255), use->blended);
    LoadedImage *loaded = g_hash_table_lookup(scene->source->image_by_key, key);
    if (!loaded) {
        loaded = load_image(scene, material, use, error);
        if (!loaded)
            return FALSE;
        g_hash_table_insert(scene->source->image_by_key, g_steal_pointer(&key), loaded);
    }
    material->image = loaded->image;
    material->cut_out = loaded->has_holes;
    material->colour.a *= loaded->opacity;
    material->translucent |= loaded->opacity < 1;
    return TRUE;
}

/* The image in `folder` with the longest name that begins the model's, as goat.png for goatAnim. */
static char *find_image_in(const char *folder, const char *model_stem, bool any_name)
{
    g_auto(GStrv) names = folder_list(folder);
    const char *best = NULL;
    const char *last = NULL;
    gsize best_length = 0;
    guint count = 0;
    for (char **name = names; *name; name++) {
        if (!path_has_extension(*name, IMAGE_EXTENSIONS))
            continue;
        g_autofree char *stem = path_stem(*name);
        gsize length = strlen(stem);
        if (length > best_length && g_ascii_strncasecmp(stem, model_stem, length) == 0) {
            best = *name;
            best_length = length;
        }
        last = *name;
        count++;
    }
    if (!best && any_name && count == 1)
        best = last;
    return best ? g_build_filename(folder, best, NULL) : NULL;
}

char *find_companion_image(const char *path)
{
    static const char *const folders[] = { ".", "textures", "Textures", "../textures" };
    g_autofree char *home = g_path_get_dirname(path);
    g_autofree char *stem = path_stem(path);
    char *found = NULL;
    for (guint i = 0; !found && i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_build_filename(home, folders[i], NULL);
        found = find_image_in(folder, stem, i == 0);
    }
    return found;
}

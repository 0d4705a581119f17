/* Assimp sees only bytes that we have read, so that every file is found and logged one way. */
#include "base/error.h"
#include "base/guard.h"
#include "import/source.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>

const struct aiScene *assimp_read(const char *path, const void *bytes, gsize size,
                                  const char *extension, GError **error)
{
    static GMutex error_string_lock;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&error_string_lock);
    g_autoptr(Guard) guard = guard_begin(path, "model", size);
    const struct aiScene *assimp = aiImportFileFromMemory(
        bytes, (unsigned)size, aiProcess_Triangulate | aiProcess_ValidateDataStructure, extension);
    if (!assimp) {
        g_autofree char *cause = g_utf8_make_valid(aiGetErrorString(), -1);
        g_strdelimit(g_strstrip(cause), "\r\n", ' ');
        fail(error, path, "the model is damaged or cut short (%s); export it again", cause);
    }
    return assimp;
}

static const struct aiTexture *find_embedded(const struct aiScene *assimp, const char *name)
{
    if (name[0] == '*') {
        guint64 index = g_ascii_strtoull(name + 1, NULL, 10);
        return index < assimp->mNumTextures ? assimp->mTextures[index] : NULL;
    }
    for (guint i = 0; i < assimp->mNumTextures; i++)
        if (g_str_equal(assimp->mTextures[i]->mFilename.data, name))
            return assimp->mTextures[i];
    return NULL;
}

static Wrap wrap_from_assimp(enum aiTextureMapMode mode)
{
    if (mode == aiTextureMapMode_Clamp)
        return WRAP_CLAMP;
    return mode == aiTextureMapMode_Mirror ? WRAP_MIRROR : WRAP_REPEAT;
}

gboolean assimp_material(Scene *scene, const struct aiMaterial *source, Material *material,
                         UvMap *map, GError **error)
{
    struct aiString name = { 0 };
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    material->name = g_strdup(name.data);

    struct aiColor4D colour;
    if (aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &colour) == aiReturn_SUCCESS)
        material->colour = (Colour){ colour.r, colour.g, colour.b, 1 };
    if (aiGetMaterialColor(source, AI_MATKEY_COLOR_EMISSIVE, &colour) == aiReturn_SUCCESS)
        material->emission = (Colour){ colour.r, colour.g, colour.b, 1 };
    int two_sided = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    material->two_sided = two_sided;

    enum aiTextureMapMode modes[3] = { aiTextureMapMode_Wrap, aiTextureMapMode_Wrap };
    if (aiGetMaterialTexture(source, aiTextureType_DIFFUSE, 0, &name, NULL, &map->set, NULL, NULL,
                             modes, NULL) != aiReturn_SUCCESS)
        return TRUE;
    /* In these formats an image replaces the colour. */
    material->colour = colour_from_rgba(RGBA_WHITE);
    material->wrap[0] = wrap_from_assimp(modes[0]);
    material->wrap[1] = wrap_from_assimp(modes[1]);
    ImageUse use = { .file = scene->path, .name = name.data, .cutoff = 0.5F, .blended = true };
    const struct aiTexture *embedded = find_embedded(scene->source->assimp, name.data);
    if (embedded && embedded->mHeight == 0) {
        use.bytes = embedded->pcData;
        use.size = embedded->mWidth;
    }
    if (!material_attach_image(scene, material, &use, error))
        return FALSE;
    material->two_sided |= material->cut_out;
    return TRUE;
}

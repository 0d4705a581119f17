#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "import/pose.h"
#include "import/source.h"

#include <assimp/cimport.h>
#include <assimp/material.h>

/* Beyond this, squares of lengths and areas no longer fit a float. */
#define MAX_COORDINATE 1e8F

bool scene_is_model_file(const char *path)
{
    return path_has_extension(path, "obj gltf glb fbx dae");
}

gboolean fail_too_many_polygons(const char *path, GError **error)
{
    return fail(error, path, "the model has more than %d triangles; simplify it or split it up",
                SCENE_MAX_POLYGONS);
}

static void material_clear(gpointer data)
{
    Material *material = data;
    g_free(material->name);
    g_free(material->image_name);
}

static void node_clear(gpointer data)
{
    g_free(((Node *)data)->name);
}

static Scene *scene_new(const char *path)
{
    Source *source = g_new0(Source, 1);
    source->assimp_nodes = g_ptr_array_new();
    source->node_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    source->instances = g_array_new(FALSE, FALSE, sizeof(Instance));
    source->image_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){
        .path = g_strdup(path),
        .polygons = polygons_new(),
        .materials = g_array_new(FALSE, TRUE, sizeof(Material)),
        .nodes = g_array_new(FALSE, FALSE, sizeof(Node)),
        .lights = g_array_new(FALSE, FALSE, sizeof(Light)),
        .images = g_ptr_array_new_with_free_func((GDestroyNotify)image_free),
        .bounds = box_empty(),
        .source = source,
    };
    g_array_set_clear_func(scene->materials, material_clear);
    g_array_set_clear_func(scene->nodes, node_clear);
    return scene;
}

void scene_free(Scene *scene)
{
    if (!scene)
        return;
    Source *source = scene->source;
    aiReleaseImport(source->assimp);
    g_ptr_array_unref(source->assimp_nodes);
    g_hash_table_unref(source->node_by_name);
    g_array_unref(source->instances);
    g_hash_table_unref(source->image_by_key);
    json_decref(source->gltf);
    g_clear_pointer(&source->data, g_byte_array_unref);
    g_clear_pointer(&source->mtl, g_array_unref);
    g_free(source);
    g_free(scene->path);
    g_array_unref(scene->polygons);
    g_array_unref(scene->materials);
    g_array_unref(scene->nodes);
    g_array_unref(scene->lights);
    g_ptr_array_unref(scene->images);
    g_free(scene);
}

static gboolean read_source(Scene *scene, GError **error)
{
    if (!scene_is_model_file(scene->path))
        return fail(error, scene->path,
                    "this is not a model; export it as OBJ, glTF, GLB, FBX or DAE");
    g_autoptr(GBytes) bytes = file_read(scene->path, error);
    if (!bytes)
        return FALSE;
    if (g_bytes_get_size(bytes) == 0)
        return fail(error, scene->path, "the file is empty; export the model again");
    if (path_has_extension(scene->path, "obj"))
        return obj_read(scene, error);
    if (path_has_extension(scene->path, "gltf glb"))
        return gltf_read(scene, bytes, error);
    if (path_has_extension(scene->path, "dae"))
        return collada_read(scene, bytes, error);
    scene->source->assimp = assimp_read(scene->path, g_bytes_get_data(bytes, NULL),
                                        g_bytes_get_size(bytes), "fbx", error);
    return scene->source->assimp != NULL;
}

/* How one of Assimp's materials came out. */
typedef struct Binding {
    bool read;
    guint material;
    UvMap map;
} Binding;

/* Materials are read on first use, so that one that no face needs cannot fail a build. */
static gboolean bind_material(Scene *scene, guint index, Binding *binding, GError **error)
{
    if (binding->read)
        return TRUE;
    *binding = (Binding){ true, scene->materials->len, UV_MAP_IDENTITY };
    g_array_set_size(scene->materials, binding->material + 1);
    Material *material = &g_array_index(scene->materials, Material, binding->material);
    material->colour = colour_from_rgba(RGBA_WHITE);
    const struct aiMaterial *source = scene->source->assimp->mMaterials[index];
    struct aiString name = { 0 };
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    if (scene->source->gltf)
        return gltf_material(scene, name.data, material, &binding->map, error);
    if (scene->source->mtl)
        return mtl_material(scene, name.data, material, &binding->map, error);
    return assimp_material(scene, source, material, &binding->map, error);
}

static Corner read_corner(const Scene *scene, const Pose *pose, const Instance *instance,
                          const UvMap *map, guint index)
{
    const struct aiMesh *mesh = instance->mesh;
    guint vertex = instance->first_vertex + index;
    Corner corner = { .position = pose->positions[vertex],
                      .normal = pose->normals[vertex],
                      .colour = RGBA_WHITE,
                      .vertex = vertex };
    bool has_set = map->set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[map->set];
    const struct aiVector3D *uvs = mesh->mTextureCoords[has_set ? map->set : 0];
    if (uvs) {
        float u = uvs[index].x;
        float v = 1 - uvs[index].y;
        corner.uv = (Vec2){ u * map->u.x + v * map->v.x + map->offset.x,
                            u * map->u.y + v * map->v.y + map->offset.y };
    }
    /* Blender writes NaN for faces that were never unwrapped. */
    if (!(fabsf(corner.uv.x) + fabsf(corner.uv.y) < MAX_COORDINATE))
        corner.uv = (Vec2){ 0, 0 };
    if (mesh->mColors[0]) {
        struct aiColor4D stored = mesh->mColors[0][index];
        Colour colour = { stored.r, stored.g, stored.b, 1 };
        corner.colour = colour_to_rgba(scene->source->gltf ? colour_from_linear(colour) : colour);
    }
    return corner;
}

/* Gives the triangle its normal, and says whether it has any area. */
static bool finish_triangle(Polygon *triangle)
{
    triangle->normal = vec3_normalize(corners_area_vector(triangle->corners, 3));
    for (int i = 0; i < 3; i++)
        if (!(vec3_length(triangle->corners[i].normal) > 0.5F))
            triangle->corners[i].normal = triangle->normal;
    return vec3_length(triangle->normal) > 0.5F;
}

static gboolean add_faces(Scene *scene, const Pose *pose, const Instance *instance,
                          Binding *binding, GError **error)
{
    const struct aiMesh *mesh = instance->mesh;
    for (guint i = 0; i < mesh->mNumFaces; i++) {
        const guint *indices = mesh->mFaces[i].mIndices;
        if (mesh->mFaces[i].mNumIndices != 3)
            continue;
        if (!bind_material(scene, mesh->mMaterialIndex, binding, error))
            return FALSE;
        Polygon triangle = { .material = binding->material, .node = instance->node, .count = 3 };
        bool rewind = pose->mirrored[instance->first_vertex + indices[0]];
        for (int j = 0; j < 3; j++) {
            guint index = indices[rewind ? 2 - j : j];
            triangle.corners[j] = read_corner(scene, pose, instance, &binding->map, index);
            if (!(vec3_length(triangle.corners[j].position) < MAX_COORDINATE))
                return fail(error, scene->path,
                            "a vertex of '%s' is impossibly far away; remove it and export again",
                            scene_node(scene, instance->node)->name);
        }
        if (!finish_triangle(&triangle))
            continue;
        g_array_append_val(scene->polygons, triangle);
        scene->bounds = box_union(scene->bounds, polygon_bounds(&triangle));
    }
    scene->has_normals |= mesh->mNormals != NULL;
    return TRUE;
}

static gboolean add_geometry(Scene *scene, GError **error)
{
    const Source *source = scene->source;
    g_autoptr(Pose) pose = scene_pose(scene, POSE_REST, 0);
    for (guint i = 0; i < scene->nodes->len; i++)
        g_array_index(scene->nodes, Node, i).world = pose->nodes[i];
    g_autofree Binding *bindings = g_new0(Binding, source->assimp->mNumMaterials);
    for (guint i = 0; i < source->instances->len; i++) {
        const Instance *instance = &g_array_index(source->instances, Instance, i);
        if (!add_faces(scene, pose, instance, &bindings[instance->mesh->mMaterialIndex], error))
            return FALSE;
    }
    if (scene->polygons->len == 0)
        return fail(error, scene->path, "the model has no faces; export it again with its meshes");
    return TRUE;
}

static bool has_uvs(const Scene *scene)
{
    for (guint i = 0; i < scene->source->assimp->mNumMeshes; i++)
        if (scene->source->assimp->mMeshes[i]->mTextureCoords[0])
            return true;
    return false;
}

/* Some games apply a model's one texture themselves, so its file names none. */
static char *guess_texture(const Scene *scene)
{
    const Source *source = scene->source;
    bool bare_obj = source->mtl && !source->has_mtl_file;
    bool sourceless_gltf = json_array_size(json_object_get(source->gltf, "textures")) > 0 &&
                           !json_object_get(source->gltf, "images");
    if (!has_uvs(scene) || !(bare_obj || sourceless_gltf))
        return NULL;
    return find_companion_image(scene->path);
}

static gboolean apply_texture(Scene *scene, const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    ImageUse use = { .file = path, .name = name, .cutoff = 0.5F };
    for (guint i = 0; i < scene->materials->len; i++) {
        Material *material = &g_array_index(scene->materials, Material, i);
        if (material->image_name)
            continue;
        material->colour = colour_from_rgba(RGBA_WHITE);
        if (!material_attach_image(scene, material, &use, error))
            return FALSE;
    }
    return TRUE;
}

Scene *scene_load_with_texture(const char *path, const char *texture, GError **error)
{
    g_autoptr(Scene) scene = scene_new(path);
    if (!read_source(scene, error) || !source_list_nodes(scene, error) ||
        !add_geometry(scene, error))
        return NULL;
    source_list_lights(scene);
    scene->clip_count = scene->source->assimp->mNumAnimations;
    g_autofree char *image = texture ? g_strdup(texture) : guess_texture(scene);
    if (image && !apply_texture(scene, image, error))
        return NULL;
    return g_steal_pointer(&scene);
}

Scene *scene_load(const char *path, GError **error)
{
    return scene_load_with_texture(path, NULL, error);
}

void scene_rescale(Scene *scene, float scale, Vec3 offset)
{
    Transform move = { { vec3(scale, 0, 0), vec3(0, scale, 0), vec3(0, 0, scale) }, offset };
    for (guint i = 0; i < scene->polygons->len; i++) {
        Polygon *polygon = &g_array_index(scene->polygons, Polygon, i);
        for (guint j = 0; j < polygon->count; j++)
            polygon->corners[j].position = transform_point(&move, polygon->corners[j].position);
    }
    /* Axes keep their length: an entity's own scale does not depend on the file's units. */
    for (guint i = 0; i < scene->nodes->len; i++) {
        Transform *world = &g_array_index(scene->nodes, Node, i).world;
        world->origin = transform_point(&move, world->origin);
    }
    for (guint i = 0; i < scene->lights->len; i++) {
        Light *light = &g_array_index(scene->lights, Light, i);
        light->position = transform_point(&move, light->position);
        light->range *= scale;
    }
    scene->bounds = (Box){ transform_point(&move, scene->bounds.min),
                           transform_point(&move, scene->bounds.max) };
}

/* The tree of nodes, and the lamps and cameras on it. */
#include "base/error.h"
#include "import/source.h"

static json_t *get_gltf_node(const Source *source, guint node)
{
    const struct aiNode *assimp = source->assimp_nodes->pdata[node];
    return gltf_named(source, "nodes", assimp->mName.data);
}

static void add_node(Scene *scene, const struct aiNode *assimp, int parent)
{
    Source *source = scene->source;
    g_assert(assimp);
    g_ptr_array_add(source->assimp_nodes, (gpointer)assimp);
    if (source_find_node(source, assimp->mName.data) < 0)
        g_hash_table_insert(source->node_by_name, (gpointer)assimp->mName.data,
                            GUINT_TO_POINTER(source->assimp_nodes->len));
    const json_t *json = get_gltf_node(source, scene->nodes->len);
    const char *name = json ? json_string_value(json_object_get(json, "name")) : assimp->mName.data;
    json_t *extras = json_object_get(json, "extras");
    bool made_up = !json && parent < 0 && (source->gltf || source->mtl);
    Node node = { .name = g_strdup(name && !made_up ? name : ""),
                  .parent = parent,
                  .extras = json_is_object(extras) ? extras : NULL,
                  .is_camera = json_object_get(json, "camera") != NULL };
    node.is_empty =
        assimp->mNumMeshes == 0 && assimp->mNumChildren == 0 && !node.is_camera && !source->mtl;
    g_array_append_val(scene->nodes, node);
}

static void mark_bones(Scene *scene, const struct aiMesh *mesh)
{
    for (guint i = 0; i < mesh->mNumBones; i++) {
        int node = source_find_node(scene->source, mesh->mBones[i]->mName.data);
        if (node >= 0)
            g_array_index(scene->nodes, Node, node).is_empty = false;
    }
}

gboolean source_list_nodes(Scene *scene, GError **error)
{
    Source *source = scene->source;
    guint64 faces = 0;
    add_node(scene, source->assimp->mRootNode, -1);
    for (guint node = 0; node < scene->nodes->len; node++) {
        const struct aiNode *assimp = source->assimp_nodes->pdata[node];
        for (guint i = 0; i < assimp->mNumChildren; i++)
            add_node(scene, assimp->mChildren[i], (int)node);
        for (guint i = 0; i < assimp->mNumMeshes; i++) {
            Instance instance = { source->assimp->mMeshes[assimp->mMeshes[i]], assimp->mMeshes[i],
                                  node, source->vertex_count };
            g_array_append_val(source->instances, instance);
            source->vertex_count += instance.mesh->mNumVertices;
            faces += instance.mesh->mNumFaces;
            if (faces > SCENE_MAX_POLYGONS || source->vertex_count > 8 * SCENE_MAX_POLYGONS)
                return fail_too_many_polygons(scene->path, error);
        }
    }
    for (guint i = 0; i < source->assimp->mNumMeshes; i++)
        mark_bones(scene, source->assimp->mMeshes[i]);
    return TRUE;
}

/* Takes `light` from its node's space to the world's. */
static void add_light(Scene *scene, Light light)
{
    const Transform *world = &scene_node(scene, light.node)->world;
    light.position = transform_point(world, light.position);
    light.direction = vec3_normalize(transform_direction(world, light.direction));
    g_array_append_val(scene->lights, light);
    g_array_index(scene->nodes, Node, light.node).is_empty = false;
}

static void add_gltf_light(Scene *scene, guint node)
{
    json_int_t index = -1;
    json_t *lights = NULL;
    json_unpack(get_gltf_node(scene->source, node), "{s{s{sI}}}", "extensions",
                "KHR_lights_punctual", "light", &index);
    json_unpack(scene->source->gltf, "{s{s{so}}}", "extensions", "KHR_lights_punctual", "lights",
                &lights);
    const char *type = NULL;
    double rgb[3] = { 1, 1, 1 };
    double intensity = 1;
    double range = 0;
    double inner = 0;
    double outer = G_PI_4;
    if (json_unpack(json_array_get(lights, (size_t)index), "{ss s?[FFF] s?F s?F s?{s?F s?F}}",
                    "type", &type, "color", &rgb[0], &rgb[1], &rgb[2], "intensity", &intensity,
                    "range", &range, "spot", "innerConeAngle", &inner, "outerConeAngle",
                    &outer) != 0)
        return;
    LightKind kind = g_str_equal(type, "spot") ? LIGHT_SPOT : LIGHT_POINT;
    add_light(scene, (Light){
                         .kind = g_str_equal(type, "directional") ? LIGHT_SUN : kind,
                         .node = node,
                         .direction = vec3(0, 0, -1),
                         .colour = vec3_scale(vec3((float)rgb[0], (float)rgb[1], (float)rgb[2]),
                                              (float)intensity),
                         .range = (float)range,
                         .inner_angle = (float)inner,
                         .outer_angle = (float)outer,
                     });
}

static void add_assimp_light(Scene *scene, const struct aiLight *light)
{
    int node = source_find_node(scene->source, light->mName.data);
    if (node < 0 || light->mType == aiLightSource_AMBIENT)
        return;
    LightKind kind = light->mType == aiLightSource_SPOT ? LIGHT_SPOT : LIGHT_POINT;
    add_light(scene, (Light){
                         .kind = light->mType == aiLightSource_DIRECTIONAL ? LIGHT_SUN : kind,
                         .node = (guint)node,
                         .position = vec3_from_assimp(light->mPosition),
                         .direction = vec3_from_assimp(light->mDirection),
                         .colour = vec3(light->mColorDiffuse.r, light->mColorDiffuse.g,
                                        light->mColorDiffuse.b),
                         .inner_angle = light->mAngleInnerCone / 2,
                         .outer_angle = light->mAngleOuterCone / 2,
                     });
}

void source_list_lights(Scene *scene)
{
    for (guint node = 0; scene->source->gltf && node < scene->nodes->len; node++)
        add_gltf_light(scene, node);
    for (guint i = 0; i < scene->source->assimp->mNumLights; i++)
        add_assimp_light(scene, scene->source->assimp->mLights[i]);
}

/* What the model importers share. Assimp reads geometry and animation; materials vary by format. */
#pragma once

#include "import/scene.h"

#include <assimp/scene.h>

/* One mesh as placed by one node. */
typedef struct Instance {
    const struct aiMesh *mesh;
    guint mesh_index;
    guint node;
    guint first_vertex; /* Corner.vertex of the mesh's vertex 0. */
} Instance;

typedef struct Source {
    const struct aiScene *assimp;
    GPtrArray *assimp_nodes;  /* In the order of Scene.nodes. */
    GHashTable *node_by_name; /* Assimp's name to index + 1. */
    GArray *instances;
    guint vertex_count;
    GHashTable *image_by_key;
    json_t *gltf;     /* NULL for other formats. */
    GByteArray *data; /* A glTF file's buffers, end to end. */
    GArray *mtl;      /* An OBJ file's materials; NULL for other formats. */
    bool has_mtl_file;
} Source;

/* Which of a mesh's UV sets a material reads, and how it moves them. */
typedef struct UvMap {
    guint set;
    Vec2 u, v, offset; /* uv' = uv.x * u + uv.y * v + offset */
} UvMap;

#define UV_MAP_IDENTITY ((UvMap){ .u = { 1, 0 }, .v = { 0, 1 } })

/* An image that a material asks for. */
typedef struct ImageUse {
    const char *file; /* That names it, with `line` or 0. */
    guint line;
    const char *name;
    const void *bytes; /* If it is embedded. */
    gsize size;
    const char *mask; /* The name of a separate opacity image, or NULL. */
    float cutoff;     /* Alpha below this is a hole; 0 ignores alpha. */
    bool blended;     /* An image that is nowhere opaque is glass, not one big hole. */
} ImageUse;

gboolean material_attach_image(Scene *scene, Material *material, const ImageUse *use,
                               GError **error);

/* The image that a model without any is evidently meant to wear, as a new string, or NULL. */
char *find_companion_image(const char *path);

gboolean assimp_material(Scene *scene, const struct aiMaterial *source, Material *material,
                         UvMap *map, GError **error);

Colour colour_from_linear(Colour linear);

/* Returns FALSE. */
gboolean fail_too_many_polygons(const char *path, GError **error);

/* Fills Scene.nodes, but for their transforms, and the instances. */
gboolean source_list_nodes(Scene *scene, GError **error);
void source_list_lights(Scene *scene);

/* Free with aiReleaseImport(). */
const struct aiScene *assimp_read(const char *path, const void *bytes, gsize size,
                                  const char *extension, GError **error);

/* A member that we add to each glTF animation: its samplers, by property and then node index. */
#define GLTF_SAMPLER_INDEX "samplersByTarget"

/* Sets `assimp`, `gltf` and `data`. Assimp's nodes and materials are named by their glTF index. */
gboolean gltf_read(Scene *scene, GBytes *bytes, GError **error);
gboolean gltf_material(Scene *scene, const char *index, Material *material, UvMap *map,
                       GError **error);
/* Element `index` of a top-level array, where `index` is a JSON number; else NULL. */
json_t *gltf_element(const Source *source, const char *array, const json_t *index);
/* The same for an index as Assimp has it, in a name. */
json_t *gltf_named(const Source *source, const char *array, const char *name);
/* A buffer view's bytes, or NULL. */
const guint8 *gltf_view(const Source *source, const json_t *view, gsize *size);
/* Decodes a data: URI; NULL for any other. */
GBytes *gltf_data_uri(const char *uri);
/* Undoes %20 and its kin; a new string. */
char *gltf_uri_name(const char *uri);

/* Sets `assimp`. */
gboolean collada_read(Scene *scene, GBytes *bytes, GError **error);

/* Sets `assimp` and `mtl`. */
gboolean obj_read(Scene *scene, GError **error);
/* How many vertices an OBJ file lists; 0 if it cannot be read. */
guint obj_count_vertices(const char *path);
/* The faces of the OBJ file `faces_path` on the vertices of `path`. */
const struct aiScene *obj_read_frame(const char *faces_path, const char *path, GError **error);
GArray *mtl_new(void);
gboolean mtl_read(Source *source, const char *path, GError **error);
gboolean mtl_material(Scene *scene, const char *name, Material *material, UvMap *map,
                      GError **error);

static inline Vec3 vec3_from_assimp(struct aiVector3D v)
{
    return vec3(v.x, v.y, v.z);
}

/* The index in Scene.nodes, or -1. */
static inline int source_find_node(const Source *source, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(source->node_by_name, name)) - 1;
}

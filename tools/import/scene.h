/* An artist's model file as neutral data: world space, +y up, in the file's own units. */
#pragma once

#include "import/polygon.h"

#include <jansson.h>

#define SCENE_MAX_POLYGONS 500000

typedef struct Material {
    char *name;
    Colour colour;      /* Multiplies the image. */
    const Image *image; /* With mipmaps; NULL for plain colour. The scene owns it. */
    char *image_name;   /* As the file spells it, or NULL. */
    Wrap wrap[2];       /* Along u and v. */
    bool cut_out;       /* Has holes, where material_sample()'s alpha is under a half. */
    bool translucent;   /* The file asks for blending, and colour.a is under 1. */
    bool two_sided;
    bool unlit;
    bool placeholder; /* An editor's stand-in, such as Cube 2's `blank`, whose image is absent. */
    Colour emission;  /* Light that it gives off; black for most. */
} Material;

/* Maps a point p to origin + p.x * axis[0] + p.y * axis[1] + p.z * axis[2]. */
typedef struct Transform {
    Vec3 axis[3];
    Vec3 origin;
} Transform;

/* An object, group, empty, bone, camera or lamp. Parents come before their children. */
typedef struct Node {
    char *name;
    int parent; /* -1 for the root. */
    Transform world;
    json_t *extras; /* An object of glTF extras (Blender's custom properties), or NULL. */
    bool is_camera; /* Looks along -axis[2]. */
    bool is_empty;  /* Has no mesh, lamp, camera or children, and is not a bone. */
} Node;

typedef enum LightKind { LIGHT_SUN, LIGHT_POINT, LIGHT_SPOT } LightKind;

typedef struct Light {
    LightKind kind;
    guint node;
    Vec3 position;
    Vec3 direction;    /* The way the light travels; unit length. */
    Vec3 colour;       /* Linear RGB times intensity: lux for a sun, else candela. */
    float range;       /* 0: unlimited. */
    float inner_angle; /* Of a spot, from its axis, in radians. */
    float outer_angle;
} Light;

typedef struct Scene {
    char *path;
    GArray *polygons; /* Polygon: triangles, never none. Skins and morphs are in their rest pose. */
    GArray *materials; /* Material */
    GArray *nodes;     /* Node */
    GArray *lights;    /* Light */
    GPtrArray *images; /* Image */
    Box bounds;
    guint clip_count;      /* Animations in the file. */
    bool has_normals;      /* Whether the file gave any. */
    struct Source *source; /* Private to the importers. */
} Scene;

/* Reads OBJ, glTF, GLB, FBX or DAE. NULL with `error` set if it, or anything it needs, is bad. */
Scene *scene_load(const char *path, GError **error);

/* The same with `texture`, unless NULL, as the image of each material that names none. */
Scene *scene_load_with_texture(const char *path, const char *texture, GError **error);

void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Whether the name ends as a file that scene_load() reads. */
bool scene_is_model_file(const char *path);

/* Moves everything: p becomes p * scale + offset. `scale` is above 0. Node axes keep their length.
 */
void scene_rescale(Scene *scene, float scale, Vec3 offset);

/* Image times colour, filtered as image_sample(). Alpha is 1 unless the material is cut out. */
Colour material_sample(const Material *material, Vec2 uv, Vec2 footprint);

static inline const Material *scene_material(const Scene *scene, guint index)
{
    return &g_array_index(scene->materials, Material, index);
}

static inline const Node *scene_node(const Scene *scene, guint index)
{
    return &g_array_index(scene->nodes, Node, index);
}

static inline Vec3 transform_direction(const Transform *transform, Vec3 v)
{
    return vec3_add(
        vec3_add(vec3_scale(transform->axis[0], v.x), vec3_scale(transform->axis[1], v.y)),
        vec3_scale(transform->axis[2], v.z));
}

static inline Vec3 transform_point(const Transform *transform, Vec3 point)
{
    return vec3_add(transform_direction(transform, point), transform->origin);
}

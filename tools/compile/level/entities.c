#include "compile/level/entities.h"

#include "compile/level/pieces.h"

#define MARKER_ROLES (ROLE_ENTITY | ROLE_TRIGGER)

typedef struct NodeUse {
    Box bounds; /* Of its own faces. */
    bool has_children, is_lamp;
    RoleMatch match;
} NodeUse;

static Pose pose_looking(Vec3 position, Vec3 forward)
{
    return (Pose){ position, atan2f(-forward.x, -forward.z),
                   atan2f(forward.y, hypotf(forward.x, forward.z)) };
}

static void entity_clear(gpointer data)
{
    Entity *entity = data;
    g_free(entity->name);
    g_free(entity->type);
    json_decref(entity->properties);
}

/* Add-ons and exporters keep their own settings in extras: nested, or marked with underscores. */
static json_t *artist_properties(const Node *node)
{
    json_t *properties = json_object(), *value;
    const char *key;
    json_object_foreach(node->extras, key, value)
    {
        if (key[0] != '_' && !g_str_has_suffix(key, "__") && !json_is_object(value) &&
            !json_is_null(value))
            json_object_set(properties, key, value);
    }
    return properties;
}

/* Takes over `properties`. */
static void add(GArray *entities, const char *name, guint role, Pose pose, Box bounds,
                json_t *properties)
{
    const char *type = json_string_value(json_object_get(properties, "type"));
    Entity entity = { .name = g_strdup(name),
                      .type = role_entity_type(type ? type : name),
                      .pose = pose,
                      .bounds = bounds,
                      .is_trigger = role == ROLE_TRIGGER,
                      .properties = properties };
    g_array_append_val(entities, entity);
}

static void add_faces(NodeUse *uses, const GArray *polygons)
{
    for (guint i = 0; i < polygons->len; i++) {
        const Polygon *polygon = &g_array_index(polygons, Polygon, i);
        uses[polygon->node].bounds = box_union(uses[polygon->node].bounds, polygon_bounds(polygon));
    }
}

static NodeUse *survey_nodes(const RoleRules *rules, const Scene *scene, const GArray *undrawn)
{
    NodeUse *uses = g_new(NodeUse, scene->nodes->len);
    for (guint i = 0; i < scene->nodes->len; i++) {
        uses[i] = (NodeUse){ .bounds = box_empty(), .match = role_of_node(rules, scene, i) };
        if (scene_node(scene, i)->parent >= 0)
            uses[scene_node(scene, i)->parent].has_children = true;
    }
    for (guint i = 0; i < scene->lights->len; i++)
        uses[g_array_index(scene->lights, Light, i).node].is_lamp = true;
    add_faces(uses, scene->polygons);
    add_faces(uses, undrawn);
    return uses;
}

/* An empty shown as a cube reaches one unit along each of its axes. */
static Box empty_cube(const Transform *world)
{
    Box bounds = box_empty();
    for (int i = 0; i < 8; i++)
        bounds = box_include(
            bounds, transform_point(world, vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1)));
    return bounds;
}

static void add_node(GArray *entities, const Node *node, const NodeUse *use, Vec3 unplaced)
{
    json_t *properties = artist_properties(node);
    bool has_faces = !box_is_empty(use->bounds);
    bool is_group = !has_faces && use->has_children;
    bool is_marker = (use->match.role & MARKER_ROLES) && !is_group;
    bool is_plain_empty = !has_faces && !is_group && !use->is_lamp && !node->is_camera &&
                          (use->match.role & ROLE_DRAWN);
    if (!is_marker && !is_plain_empty && json_object_size(properties) == 0) {
        json_decref(properties);
        return;
    }
    Pose pose = pose_looking(node->world.origin, vec3_scale(node->world.axis[2], -1));
    Box bounds = { pose.position, pose.position };
    if (has_faces)
        bounds = use->bounds;
    else if (use->match.role == ROLE_TRIGGER)
        bounds = empty_cube(&node->world);
    /* OBJ files, and objects whose transform was applied, leave every origin at the file's. */
    if (has_faces && vec3_distance(pose.position, unplaced) < 1e-4F)
        pose.position = box_centre(bounds);
    add(entities, node->name, use->match.role, pose, bounds, properties);
}

/* One entity for each separate piece of a marking material. */
static void add_material_markers(GArray *entities, const Scene *scene, const GArray *undrawn,
                                 const NodeUse *uses)
{
    g_autoptr(GArray) markers = polygons_new();
    g_autofree guint *materials = g_new(guint, undrawn->len);
    for (guint i = 0; i < undrawn->len; i++) {
        const Polygon *polygon = &g_array_index(undrawn, Polygon, i);
        if ((polygon->tag & MARKER_ROLES) && !(uses[polygon->node].match.role & MARKER_ROLES)) {
            materials[markers->len] = polygon->material;
            g_array_append_vals(markers, polygon, 1);
        }
    }
    guint count, first = entities->len;
    g_autofree guint *pieces = pieces_find(markers, materials, &count);
    for (guint i = 0; i < markers->len; i++) {
        const Polygon *polygon = &g_array_index(markers, Polygon, i);
        if (first + pieces[i] == entities->len)
            add(entities, scene_material(scene, polygon->material)->name, polygon->tag, (Pose){ 0 },
                box_empty(), artist_properties(scene_node(scene, polygon->node)));
        Entity *entity = &g_array_index(entities, Entity, first + pieces[i]);
        entity->bounds = box_union(entity->bounds, polygon_bounds(polygon));
        entity->pose.position = box_centre(entity->bounds);
    }
}

GArray *entities_find(const RoleRules *rules, const Scene *scene, const GArray *undrawn,
                      Vec3 unplaced)
{
    GArray *entities = g_array_new(FALSE, FALSE, sizeof(Entity));
    g_array_set_clear_func(entities, entity_clear);
    g_autofree NodeUse *uses = survey_nodes(rules, scene, undrawn);
    /* OBJ has no empties: an object without faces there is only a heading. */
    g_autofree char *path = g_ascii_strdown(scene->path, -1);
    bool has_empties = !g_str_has_suffix(path, ".obj");
    for (guint i = 0; i < scene->nodes->len; i++)
        if (has_empties || !box_is_empty(uses[i].bounds))
            add_node(entities, scene_node(scene, i), &uses[i], unplaced);
    add_material_markers(entities, scene, undrawn, uses);
    return entities;
}

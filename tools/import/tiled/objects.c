/* Object layers: every object becomes an entity, and one that shows a tile also a stamp. */
#include "base/error.h"
#include "base/order.h"
#include "import/tiled/reader.h"

#include <math.h>

typedef struct Template {
    json_t *document;
    GArray *uses;
} Template;

/* An object, with what it takes from its template and its tile. */
typedef struct Object {
    json_t *fields, *properties;
    TileUse use; /* Its tile is NULL if it has none. */
} Object;

typedef struct Sorted {
    double y;
    Stamp stamp;
} Sorted;

void template_free(void *pointer)
{
    Template *template = pointer;
    json_decref(template->document);
    g_array_unref(template->uses);
    g_free(template);
}

static const Template *load_template(Reader *reader, const char *name, GError **error)
{
    Template *template = g_hash_table_lookup(reader->templates, name);
    if (template)
        return template;
    g_autofree char *path = reader_find_file(reader->path, name, "template", error);
    json_t *document = path ? document_load(path, "template", error) : NULL;
    if (!document)
        return NULL;
    template = g_new(Template, 1);
    *template = (Template){ document, g_array_new(FALSE, FALSE, sizeof(TilesetUse)) };
    g_hash_table_insert(reader->templates, g_strdup(name), template);
    json_t *tileset = json_object_get(document, "tileset");
    return !tileset || reader_add_tileset(reader, tileset, path, template->uses, error) ? template
                                                                                        : NULL;
}

static gboolean gather(Reader *reader, json_t *own, Object *object, GError **error)
{
    const char *name = get_text(own, "template", NULL);
    const Template *template = name ? load_template(reader, name, error) : NULL;
    if (name && !template)
        return FALSE;
    json_t *inherited = template ? json_object_get(template->document, "object") : NULL;
    json_object_update(object->fields, inherited);
    json_object_update(object->fields, own);
    guint32 gid = (guint32)(gint64)get_number(object->fields, "gid", 0);
    const GArray *uses = template && !json_object_get(own, "gid") ? template->uses : reader->uses;
    if (gid & ~GID_FLAGS && !reader_find_tile(reader, uses, gid, &object->use, error))
        return FALSE;
    get_properties(object->use.entry, object->properties);
    get_properties(inherited, object->properties);
    get_properties(own, object->properties);
    return TRUE;
}

static void turn_about(const double pivot[2], double degrees, double point[2])
{
    if (degrees == 0)
        return;
    double x = point[0] - pivot[0], y = point[1] - pivot[1], angle = degrees * G_PI / 180;
    point[0] = pivot[0] + x * cos(angle) - y * sin(angle);
    point[1] = pivot[1] + x * sin(angle) + y * cos(angle);
}

static void add_to_bounds(Entity2 *entity, gboolean is_first, const double point[2])
{
    for (int axis = 0; axis < 2; axis++) {
        entity->min[axis] = is_first ? point[axis] : MIN(entity->min[axis], point[axis]);
        entity->max[axis] = is_first ? point[axis] : MAX(entity->max[axis], point[axis]);
    }
}

/* Where a point of an object is, from its place relative to the object's own. */
static void locate(const Reader *reader, const Entity2 *entity, double point[2])
{
    double origin[2] = { 0, 0 };
    if (entity->shape != ENTITY2_TILE && entity->shape != ENTITY2_TEXT) {
        grid_project(&reader->grid, origin);
        grid_project(&reader->grid, point);
    }
    for (int axis = 0; axis < 2; axis++)
        point[axis] += entity->position[axis] - origin[axis];
    turn_about(entity->position, entity->rotation, point);
}

static void set_box(const Reader *reader, Entity2 *entity, const double min[2],
                    const double size[2])
{
    for (int corner = 0; corner < 4; corner++) {
        double point[2] = { min[0] + (corner & 1) * size[0], min[1] + (corner >> 1) * size[1] };
        locate(reader, entity, point);
        add_to_bounds(entity, corner == 0, point);
    }
}

static void set_points(const Reader *reader, Entity2 *entity, const json_t *points)
{
    entity->points = g_array_new(FALSE, FALSE, 2 * sizeof(double));
    for (gsize i = 0; i < json_array_size(points); i++) {
        const json_t *pair = json_array_get(points, i);
        double point[2] = { get_number(pair, "x", 0), get_number(pair, "y", 0) };
        locate(reader, entity, point);
        add_to_bounds(entity, i == 0, point);
        g_array_append_vals(entity->points, point, 1);
    }
}

/* A tile object's top left, from its position. */
static void align(const Reader *reader, const TileUse *use, const double size[2], double min[2])
{
    const char *word = get_text(use->tileset->document, "objectalignment", "unspecified");
    if (g_str_equal(word, "unspecified"))
        word = reader->grid.orientation == ISOMETRIC ? "bottom" : "bottomleft";
    min[0] = strstr(word, "left") ? 0 : strstr(word, "right") ? -size[0] : -size[0] / 2;
    min[1] = strstr(word, "top") ? 0 : strstr(word, "bottom") ? -size[1] : -size[1] / 2;
}

static Entity2Shape shape_of(const Object *object, const double size[2])
{
    if (object->use.tile)
        return ENTITY2_TILE;
    if (json_object_get(object->fields, "polygon"))
        return ENTITY2_POLYGON;
    if (json_object_get(object->fields, "polyline"))
        return ENTITY2_POLYLINE;
    if (json_object_get(object->fields, "text"))
        return ENTITY2_TEXT;
    if (get_flag(object->fields, "point", FALSE) || (size[0] == 0 && size[1] == 0))
        return ENTITY2_POINT;
    return get_flag(object->fields, "ellipse", FALSE) ? ENTITY2_ELLIPSE : ENTITY2_RECTANGLE;
}

static const char *class_of(const Object *object)
{
    return *get_class(object->fields) ? get_class(object->fields) : get_class(object->use.entry);
}

static void add_stamp(const Reader *reader, const Object *object, const Entity2 *entity,
                      const double min[2], const double size[2], GArray *stamps)
{
    const double corner[2] = { entity->position[0] + min[0],
                               entity->position[1] + min[1] + size[1] };
    Sorted sorted = { entity->position[1], grid_stamp(&reader->grid, &object->use, corner, size) };
    turn_about(entity->position, entity->rotation, sorted.stamp.centre);
    sorted.stamp.rotation += (float)entity->rotation;
    sorted.stamp.is_object = true;
    sorted.stamp.has_class = *class_of(object);
    g_array_append_val(stamps, sorted);
}

static void add_object(Reader *reader, const Object *object, const TileLayer *layer, GArray *stamps)
{
    const json_t *fields = object->fields;
    const Tile *tile = object->use.tile;
    double size[2] = { get_number(fields, "width", 0), get_number(fields, "height", 0) },
           min[2] = { 0, 0 };
    if (tile) {
        size[0] = size[0] > 0 ? size[0] : tile->width;
        size[1] = size[1] > 0 ? size[1] : tile->height;
        align(reader, &object->use, size, min);
    }
    const char *name = get_text(fields, "name", "");
    Entity2 entity = { g_utf8_strdown(*class_of(object) ? class_of(object) : name, -1),
                       g_strdup(name),
                       g_strdup(layer->name),
                       shape_of(object, size),
                       { get_number(fields, "x", 0), get_number(fields, "y", 0) },
                       fmod(get_number(fields, "rotation", 0), 360),
                       .flipped = (object->use.flags & GID_FLIP_X) != 0,
                       .properties = json_incref(object->properties) };
    grid_project(&reader->grid, entity.position);
    for (int axis = 0; axis < 2; axis++)
        entity.position[axis] += layer->offset[axis];
    set_box(reader, &entity, min, size);
    if (entity.shape == ENTITY2_POLYGON || entity.shape == ENTITY2_POLYLINE)
        set_points(
            reader, &entity,
            json_object_get(fields, entity.shape == ENTITY2_POLYGON ? "polygon" : "polyline"));
    if (entity.shape == ENTITY2_TEXT)
        json_object_set_new(entity.properties, "text",
                            json_string(get_text(json_object_get(fields, "text"), "text", "")));
    if (tile && get_flag(fields, "visible", TRUE))
        add_stamp(reader, object, &entity, min, size, stamps);
    g_array_append_val(reader->map->entities, entity);
    g_hash_table_insert(reader->entity_of, GINT_TO_POINTER(get_int(fields, "id", -1)),
                        GUINT_TO_POINTER(reader->map->entities->len));
}

static int topmost_first(const void *a, const void *b)
{
    double first = ((const Sorted *)a)->y, second = ((const Sorted *)b)->y;
    return ORDER(first, second);
}

gboolean reader_read_objects(Reader *reader, const json_t *document, TileLayer *layer,
                             GError **error)
{
    const json_t *objects = json_object_get(document, "objects");
    if (reader->map->entities->len + json_array_size(objects) > TILE_MAP_MAX_OBJECTS)
        return fail(error, reader->path,
                    "it has over %d objects; paint scenery on tile layers, or split the map",
                    TILE_MAP_MAX_OBJECTS);
    g_autoptr(GArray) stamps = g_array_new(FALSE, FALSE, sizeof(Sorted));
    for (gsize i = 0; i < json_array_size(objects); i++) {
        g_autoptr(json_t) fields = json_object();
        g_autoptr(json_t) properties = json_object();
        Object object = { fields, properties, { 0 } };
        if (!gather(reader, json_array_get(objects, i), &object, error))
            return FALSE;
        add_object(reader, &object, layer, stamps);
    }
    if (!g_str_equal(get_text(document, "draworder", ""), "index"))
        g_array_sort(stamps, topmost_first);
    for (guint i = 0; i < stamps->len; i++)
        g_array_append_val(layer->stamps, g_array_index(stamps, Sorted, i).stamp);
    return TRUE;
}

void reader_resolve(const Reader *reader, json_t *properties)
{
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const json_t *value = json_object_iter_value(at);
        if (!json_is_object(value))
            continue;
        void *after =
            g_hash_table_lookup(reader->entity_of, GINT_TO_POINTER(get_int(value, "object", 0)));
        json_object_iter_set_new(properties, at, json_integer(GPOINTER_TO_INT(after) - 1));
    }
}

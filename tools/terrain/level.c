#include "terrain/level.h"

#include "terrain/profile.h"

enum { MAX_NAME = 64 };

static void contour_free(void *contour)
{
    g_array_unref(((TerrainContour *)contour)->points);
    g_free(contour);
}

GArray *terrain_shape_add_contour(TerrainShape *shape)
{
    TerrainContour *contour = g_new0(TerrainContour, 1);
    contour->points = g_array_new(FALSE, TRUE, sizeof(TerrainPoint));
    g_ptr_array_add(shape->contours, contour);
    return contour->points;
}

TerrainShape *terrain_shape_new(bool open)
{
    TerrainShape *shape = g_new0(TerrainShape, 1);
    shape->open = open;
    shape->contours = g_ptr_array_new_with_free_func(contour_free);
    terrain_shape_add_contour(shape);
    return shape;
}

TerrainShape *terrain_shape_copy(const TerrainShape *shape)
{
    TerrainShape *copy = g_memdup2(shape, sizeof *shape);
    copy->contours = g_ptr_array_new_with_free_func(contour_free);
    for (guint i = 0; i < shape->contours->len; i++) {
        TerrainContour *contour = g_memdup2(shape->contours->pdata[i], sizeof *contour);
        const GArray *points = contour->points;
        contour->points = g_array_sized_new(FALSE, TRUE, sizeof(TerrainPoint), points->len);
        g_array_append_vals(contour->points, points->data, points->len);
        g_ptr_array_add(copy->contours, contour);
    }
    return copy;
}

void terrain_shape_free(TerrainShape *shape)
{
    if (shape)
        g_ptr_array_unref(shape->contours);
    g_free(shape);
}

bool terrain_points_alike(const TerrainPoint *a, const TerrainPoint *b)
{
    return a->x == b->x && a->y == b->y && a->in_x == b->in_x && a->in_y == b->in_y &&
           a->out_x == b->out_x && a->out_y == b->out_y && a->flags == b->flags;
}

static bool contour_equal(const TerrainContour *a, const TerrainContour *b)
{
    bool equal = a->spelling == b->spelling && a->points->len == b->points->len;
    for (guint i = 0; equal && i < a->points->len; i++) {
        const TerrainPoint *p = terrain_point(a->points, i), *q = terrain_point(b->points, i);
        equal = terrain_points_alike(p, q) && p->spelling == q->spelling;
    }
    return equal;
}

bool terrain_shape_equal(const TerrainShape *a, const TerrainShape *b)
{
    bool equal = a->open == b->open && a->flags == b->flags && a->spelling == b->spelling &&
                 a->line == b->line && a->contours->len == b->contours->len;
    for (guint i = 0; equal && i < a->contours->len; i++)
        equal = contour_equal(a->contours->pdata[i], b->contours->pdata[i]);
    return equal;
}

static void property_clear(void *property)
{
    g_free(((TerrainProperty *)property)->key);
    g_free(((TerrainProperty *)property)->value);
}

static TerrainProperty *property_at(const TerrainObject *object, guint index)
{
    return &g_array_index(object->properties, TerrainProperty, index);
}

TerrainObject *terrain_object_new(const char *type, int x, int y)
{
    TerrainObject *object = g_new(TerrainObject, 1);
    *object = (TerrainObject){ .type = g_strdup(type), .x = x, .y = y };
    object->properties = g_array_new(FALSE, TRUE, sizeof(TerrainProperty));
    g_array_set_clear_func(object->properties, property_clear);
    return object;
}

TerrainObject *terrain_object_copy(const TerrainObject *object)
{
    TerrainObject *copy = terrain_object_new(object->type, object->x, object->y);
    copy->spelling = object->spelling;
    copy->line = object->line;
    for (guint i = 0; i < object->properties->len; i++) {
        const TerrainProperty *from = property_at(object, i);
        TerrainProperty property = { g_strdup(from->key), g_strdup(from->value), from->spelling };
        g_array_append_val(copy->properties, property);
    }
    return copy;
}

void terrain_object_free(TerrainObject *object)
{
    if (!object)
        return;
    g_free(object->type);
    g_array_unref(object->properties);
    g_free(object);
}

/* The count of properties if there is no such key. */
static guint property_index(const TerrainObject *object, const char *key)
{
    guint i = 0;
    while (i < object->properties->len && g_ascii_strcasecmp(property_at(object, i)->key, key) != 0)
        i++;
    return i;
}

const char *terrain_object_get(const TerrainObject *object, const char *key)
{
    guint index = property_index(object, key);
    return index < object->properties->len ? property_at(object, index)->value : NULL;
}

void terrain_object_set(TerrainObject *object, const char *key, const char *value)
{
    guint index = property_index(object, key);
    bool known = index < object->properties->len;
    if (!value) {
        if (known)
            g_array_remove_index(object->properties, index);
        return;
    }
    if (!known) {
        TerrainProperty property = { .key = g_strdup(key) };
        g_array_append_val(object->properties, property);
    }
    char *one_line = g_strdelimit(g_strdup(value), "\r\n", ' ');
    g_free(property_at(object, index)->value);
    property_at(object, index)->value = one_line;
}

bool terrain_object_equal(const TerrainObject *a, const TerrainObject *b)
{
    bool equal = g_str_equal(a->type, b->type) && a->x == b->x && a->y == b->y &&
                 a->spelling == b->spelling && a->line == b->line &&
                 a->properties->len == b->properties->len;
    for (guint i = 0; equal && i < a->properties->len; i++) {
        const TerrainProperty *p = property_at(a, i), *q = property_at(b, i);
        equal = g_str_equal(p->key, q->key) && g_str_equal(p->value, q->value) &&
                p->spelling == q->spelling;
    }
    return equal;
}

bool terrain_is_name(const char *text)
{
    gsize length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_");
    return length > 0 && length <= MAX_NAME && !text[length];
}

TerrainLevel *terrain_level_new(int width, int height)
{
    TerrainLevel *level = g_new(TerrainLevel, 1);
    *level = (TerrainLevel){
        .profile = g_strdup(PROFILE_DEFAULT),
        .width = width,
        .height = height,
        .shapes = g_ptr_array_new_with_free_func((GDestroyNotify)terrain_shape_free),
        .objects = g_ptr_array_new_with_free_func((GDestroyNotify)terrain_object_free),
    };
    return level;
}

TerrainLevel *terrain_level_copy(const TerrainLevel *level)
{
    TerrainLevel *copy = g_memdup2(level, sizeof *level);
    copy->profile = g_strdup(level->profile);
    copy->shapes = g_ptr_array_new_with_free_func((GDestroyNotify)terrain_shape_free);
    copy->objects = g_ptr_array_new_with_free_func((GDestroyNotify)terrain_object_free);
    for (guint i = 0; i < level->shapes->len; i++)
        g_ptr_array_add(copy->shapes, terrain_shape_copy(level->shapes->pdata[i]));
    for (guint i = 0; i < level->objects->len; i++)
        g_ptr_array_add(copy->objects, terrain_object_copy(level->objects->pdata[i]));
    return copy;
}

void terrain_level_free(TerrainLevel *level)
{
    if (!level)
        return;
    g_free(level->profile);
    g_ptr_array_unref(level->shapes);
    g_ptr_array_unref(level->objects);
    g_free(level);
}

#include "terrain/objects.h"

#include "base/option.h"

static const ObjectProperty no_properties[] = { { 0 } };

static const ObjectProperty spring_properties[] = {
    { "angle", "0", NULL, -360, 360, "Where it throws: degrees clockwise from up" },
    { "power", "720", NULL, 1, 16000, "The speed that it gives, in pixels a second" },
    { 0 },
};

static const ObjectProperty switch_properties[] = {
    { "height", "128", NULL, 1, 4096, "Pixels, centred on the point" },
    { "left", "a", "a b keep", 0, 0, "The layer after crossing leftwards" },
    { "right", "b", "a b keep", 0, 0, "The layer after crossing rightwards" },
    { "grounded", "no", "no yes", 0, 0, "Whether it ignores a hero in the air" },
    { 0 },
};

const ObjectType object_types[] = {
    { "start", "Where the hero's feet begin", no_properties },
    { "spring", "Throws the hero", spring_properties },
    { "switch", "Moves the hero between collision layers", switch_properties },
    { 0 },
};

const ObjectType *object_type_find(const char *name)
{
    for (const ObjectType *type = object_types; type->name; type++) {
        if (g_ascii_strcasecmp(type->name, name) == 0)
            return type;
    }
    return NULL;
}

gboolean object_value(const TerrainObject *object, const char *key, double *value, const char *path,
                      GError **error)
{
    const ObjectProperty *property = object_type_find(object->type)->properties;
    while (!g_str_equal(property->key, key))
        property++;
    const OptionSpec specs[] = {
        { key, property->choices ? OPTION_CHOICE : OPTION_NUMBER, property->preset, property->min,
          property->max, .choices = property->choices },
        { 0 },
    };
    g_autoptr(Options) options = options_new((const OptionSpec *const[]){ specs, NULL });
    const char *text = terrain_object_get(object, key);
    if (text && !options_set(options, key, text, path, object->line, error))
        return FALSE;
    *value = option_number(options, key);
    return TRUE;
}

gboolean object_check(const TerrainObject *object, const char *path, GError **error)
{
    const ObjectType *type = object_type_find(object->type);
    double value;
    for (const ObjectProperty *each = type ? type->properties : no_properties; each->key; each++) {
        if (!object_value(object, each->key, &value, path, error))
            return FALSE;
    }
    return TRUE;
}

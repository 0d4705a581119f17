#include "import/tiled/document.h"

#include "base/error.h"
#include "base/file.h"
#include "base/guard.h"
#include "import/tiled/tile_map.h"
#include "import/xml.h"

#include <math.h>

enum { MAX_BYTES = 64 << 20, LARGEST_INT = 1 << 24 };

#define LARGEST_NUMBER 1e12

/* Elements of which there may be several, the array that they join, and their "type" there. */
static const struct {
    const char *element, *array, *type;
} lists[] = {
    { "tileset", "tilesets", NULL },
    { "layer", "layers", "tilelayer" },
    { "objectgroup", "layers", "objectgroup" },
    { "imagelayer", "layers", "imagelayer" },
    { "group", "layers", "group" },
    { "object", "objects", NULL },
    { "tile", "tiles", NULL },
    { "chunk", "chunks", NULL },
    { "property", "properties", NULL },
    { "frame", "animation", NULL },
};

/* Elements that only wrap what JSON has in their parent. */
static const char *const wrappers[] = { "data", "properties", "animation", NULL };

static json_t *take_text(xmlChar *text)
{
    json_t *string = json_string(text ? (const char *)text : "");
    xmlFree(text);
    return string;
}

static void append_to(json_t *object, const char *key, json_t *item)
{
    if (!json_is_array(json_object_get(object, key)))
        json_object_set_new(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
}

static json_t *parse_points(const char *text)
{
    json_t *points = json_array();
    g_auto(GStrv) pairs = g_strsplit_set(text, " \n\t", -1);
    for (char **pair = pairs; *pair; pair++) {
        const char *comma = strchr(*pair, ',');
        if (comma)
            json_array_append_new(
                points, json_pack("{ss%ss}", "x", *pair, (size_t)(comma - *pair), "y", comma + 1));
    }
    return points;
}

static void convert(const xmlNode *node, json_t *into);

static void convert_child(const xmlNode *node, json_t *parent)
{
    const char *name = (const char *)node->name;
    if (g_strv_contains(wrappers, name)) {
        convert(node, parent);
        return;
    }
    g_autoptr(json_t) child = json_object();
    convert(node, child);
    for (gsize i = 0;
         i < G_N_ELEMENTS(lists) && !xmlStrEqual(node->parent->name, BAD_CAST "template"); i++) {
        if (!g_str_equal(name, lists[i].element))
            continue;
        if (lists[i].type)
            json_object_set_new(child, "type", json_string(lists[i].type));
        gboolean is_cell =
            g_str_equal(name, "tile") && !xmlStrEqual(node->parent->name, BAD_CAST "tileset");
        append_to(parent, is_cell ? "data" : lists[i].array,
                  is_cell ? json_real(get_number(child, "gid", 0)) : json_incref(child));
        return;
    }
    if (g_str_equal(name, "image")) {
        json_object_set_new(parent, "image", json_string(get_text(child, "source", "")));
        json_object_set_new(parent, "transparentcolor", json_string(get_text(child, "trans", "")));
    } else if (g_str_equal(name, "polygon") || g_str_equal(name, "polyline")) {
        json_object_set_new(parent, name, parse_points(get_text(child, "points", "")));
    } else {
        json_object_set(parent, name, child);
    }
}

static void convert(const xmlNode *node, json_t *into)
{
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
        json_object_set_new(into, (const char *)attribute->name,
                            take_text(xmlGetProp(node, attribute->name)));
    gboolean has_children = FALSE;
    for (const xmlNode *child = node->children; child; child = child->next) {
        if (child->type == XML_ELEMENT_NODE) {
            convert_child(child, into);
            has_children = TRUE;
        }
    }
    const char *name = (const char *)node->name;
    const char *key = g_str_equal(name, "data") || g_str_equal(name, "chunk") ? "data"
                      : g_str_equal(name, "property")                         ? "value"
                      : g_str_equal(name, "text")                             ? "text"
                                                                              : NULL;
    /* Only text itself, so that no entity is ever expanded. */
    if (key && !has_children && node->children && node->children->content &&
        node->children->type != XML_ENTITY_REF_NODE && !json_object_get(into, key))
        json_object_set_new(into, key, json_string((const char *)node->children->content));
}

static json_t *parse_xml(const char *path, const char *text, GError **error)
{
    g_autoptr(xmlDoc) xml =
        xml_parse(path, text, strlen(text), "UTF-8", "save it again from Tiled", error);
    if (!xml)
        return NULL;
    json_t *root = json_object();
    convert(xmlDocGetRootElement(xml), root);
    json_object_set_new(root, "type", json_string((const char *)xmlDocGetRootElement(xml)->name));
    return root;
}

static json_t *parse_json(const char *path, const char *text, GError **error)
{
    json_error_t cause;
    json_t *root = json_loads(text, 0, &cause);
    if (!root)
        fail_at(error, path, MAX(cause.line, 0),
                "the JSON is damaged or cut short (%s); save it again from Tiled", cause.text);
    return root;
}

json_t *document_load(const char *path, const char *type, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    if (!text)
        return NULL;
    const char *start = text + strspn(text, " \t\n");
    gsize size = strlen(start);
    if (size > MAX_BYTES) {
        fail(error, path, "the file is over %d MiB; save its layers compressed, or split it",
             MAX_BYTES >> 20);
        return NULL;
    }
    g_autoptr(Guard) guard = guard_begin(path, type, size);
    g_autoptr(json_t) root = *start == '<' ? parse_xml(path, start, error) : NULL;
    if (*start == '{')
        root = parse_json(path, text, error);
    if (!root && (*start == '<' || *start == '{'))
        return NULL;
    /* Tiled's JSON did not always say what it was. */
    const char *unsaid = json_object_get(root, "layers")      ? "map"
                         : json_object_get(root, "tilewidth") ? "tileset"
                                                              : "";
    const char *found = get_text(root, "type", unsaid);
    if (g_str_equal(found, type))
        return g_steal_pointer(&root);
    if (g_strv_contains((const char *const[]){ "map", "tileset", "template", NULL }, found))
        fail(error, path, "this is a %s, where a %s is needed; name a %s instead", found, type,
             type);
    else
        fail(error, path, "%s; save a %s from Tiled, as XML or JSON",
             size ? "this is not one of Tiled's files" : "the file is empty", type);
    return NULL;
}

double value_number(const json_t *value, double fallback)
{
    double number = json_is_number(value) ? json_number_value(value) : NAN;
    if (json_is_string(value)) {
        char *end;
        number = g_ascii_strtod(json_string_value(value), &end);
        number = end == json_string_value(value) || end[strspn(end, " ")] ? NAN : number;
    }
    return fabs(number) <= LARGEST_NUMBER ? number : fallback;
}

gboolean value_flag(const json_t *value, gboolean fallback)
{
    if (json_is_boolean(value))
        return json_is_true(value);
    if (json_is_object(value) || g_strcmp0(json_string_value(value), "true") == 0)
        return TRUE;
    return g_strcmp0(json_string_value(value), "false") != 0 && value_number(value, fallback) != 0;
}

double get_number(const json_t *object, const char *key, double fallback)
{
    return value_number(json_object_get(object, key), fallback);
}

int get_int(const json_t *object, const char *key, int fallback)
{
    double number = get_number(object, key, fallback);
    return (int)CLAMP(number, -LARGEST_INT, LARGEST_INT);
}

gboolean get_flag(const json_t *object, const char *key, gboolean fallback)
{
    return value_flag(json_object_get(object, key), fallback);
}

const char *get_text(const json_t *object, const char *key, const char *fallback)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : fallback;
}

const char *get_class(const json_t *object)
{
    const char *type = get_text(object, "type", "");
    return *type ? type : get_text(object, "class", "");
}

gboolean tile_map_colour(const json_t *value, Rgba *colour)
{
    if (json_array_size(value) == 3) {
        *colour = (Rgba){ json_integer_value(json_array_get(value, 0)),
                          json_integer_value(json_array_get(value, 1)),
                          json_integer_value(json_array_get(value, 2)), 255 };
        return TRUE;
    }
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    text += *text == '#';
    gsize digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8))
        return FALSE;
    guint64 code = g_ascii_strtoull(text, NULL, 16);
    *colour = (Rgba){ code >> 16, code >> 8, code, digits == 8 ? code >> 24 : 255 };
    return TRUE;
}

static json_t *typed_value(const char *type, json_t *value)
{
    Rgba colour;
    if (g_str_equal(type, "int") || g_str_equal(type, "float"))
        return json_real(value_number(value, 0));
    if (g_str_equal(type, "bool"))
        return json_boolean(value_flag(value, FALSE));
    if (g_str_equal(type, "object"))
        return json_pack("{sf}", "object", value_number(value, 0));
    if (g_str_equal(type, "color") && tile_map_colour(value, &colour))
        return json_pack("[iii]", colour.r, colour.g, colour.b);
    return json_is_number(value) || json_is_boolean(value) || json_is_string(value)
               ? json_incref(value)
               : json_string("");
}

/* `properties` is a list, or in a class's JSON and in old files an object of plain values. */
static void add_properties(json_t *properties, const char *prefix, json_t *into)
{
    void *member = json_object_iter(properties);
    for (gsize i = 0; member || i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        json_t *value =
            member ? json_object_iter_value(member) : json_object_get(property, "value");
        json_t *members = json_is_object(value) ? value : json_object_get(property, "properties");
        g_autofree char *name = g_strconcat(
            prefix, member ? json_object_iter_key(member) : get_text(property, "name", ""),
            members ? "." : "", NULL);
        if (members)
            add_properties(members, name, into);
        else
            json_object_set_new(into, name, typed_value(get_text(property, "type", ""), value));
        member = json_object_iter_next(properties, member);
    }
}

void get_properties(const json_t *object, json_t *into)
{
    add_properties(json_object_get(object, "properties"), "", into);
}

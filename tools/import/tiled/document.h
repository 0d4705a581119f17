/*
 * Tiled's files, XML or JSON, as one tree in the shape of its JSON. XML's attributes stay text, so
 * read values through these calls, which take either.
 */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* `type` is "map", "tileset" or "template". */
json_t *document_load(const char *path, const char *type, GError **error);

/* Each gives `fallback` for a value that is missing or of no use. Numbers are within 10^12. */
double value_number(const json_t *value, double fallback);
gboolean value_flag(const json_t *value, gboolean fallback);

double get_number(const json_t *object, const char *key, double fallback);
int get_int(const json_t *object, const char *key, int fallback); /* Within 2^24. */
gboolean get_flag(const json_t *object, const char *key, gboolean fallback);
const char *get_text(const json_t *object, const char *key, const char *fallback);

/* What Tiled calls the class, or in some versions the type; "" if there is none. */
const char *get_class(const json_t *object);

/*
 * Sets each of an object's custom properties in `into`, as a number, boolean or string. A colour is
 * an array of three numbers, a reference {"object": id}, and a class's member "property.member".
 */
void get_properties(const json_t *object, json_t *into);

/* Writes entities' text and properties (format/link.h), for levels and maps. */
#pragma once

#include "format/link.h"

#include <glib.h>
#include <jansson.h>

/* Appends bytes to the asset, aligned to 4. */
typedef DnLink (*LinkWriter)(void *asset, const void *data, gsize size);

typedef struct EntityTexts {
    LinkWriter write;
    void *asset;
    GHashTable *links; /* By text: hundreds of entities share a type. */
} EntityTexts;

EntityTexts entity_texts_make(LinkWriter write, void *asset);
void entity_texts_clear(EntityTexts *texts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EntityTexts, entity_texts_clear)

/* NULL is written as empty text. */
DnLink entity_text_put(const EntityTexts *texts, const char *text);

/* Writes a DnProperty for each number, boolean and string of a JSON object, which may be NULL. */
DnLink entity_properties_put(const EntityTexts *texts, json_t *properties, guint *count);

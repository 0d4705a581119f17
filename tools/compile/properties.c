#include "compile/properties.h"

#include "base/bytes.h"

EntityTexts entity_texts_make(LinkWriter write, void *asset)
{
    return (EntityTexts){ write, asset,
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
}

void entity_texts_clear(EntityTexts *texts)
{
    g_hash_table_unref(texts->links);
}

DnLink entity_text_put(const EntityTexts *texts, const char *text)
{
    text = text ? text : "";
    DnLink link = GPOINTER_TO_UINT(g_hash_table_lookup(texts->links, text));
    if (!link) {
        link = texts->write(texts->asset, text, strlen(text) + 1);
        g_hash_table_insert(texts->links, g_strdup(text), GUINT_TO_POINTER(link));
    }
    return link;
}

static void put_values(GByteArray *out, const EntityTexts *texts, const char *name,
                       const json_t *value)
{
    for (gsize i = 0; i < json_array_size(value); i++)
        put_values(out, texts, name, json_array_get(value, i));
    if (json_is_string(value) || json_is_boolean(value) || json_is_number(value)) {
        put_u32(out, entity_text_put(texts, name));
        put_u32(out, json_is_string(value) ? entity_text_put(texts, json_string_value(value)) : 0);
        put_fixed(out, json_is_true(value) ? 1 : json_number_value(value));
    }
}

DnLink entity_properties_put(const EntityTexts *texts, json_t *properties, guint *count)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        put_values(out, texts, json_object_iter_key(at), json_object_iter_value(at));
    *count = out->len / sizeof(DnProperty);
    return *count ? texts->write(texts->asset, out->data, out->len) : 0;
}

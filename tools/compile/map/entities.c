#include "base/bytes.h"
#include "compile/map/job.h"

#include <math.h>

typedef struct EntityWriter {
    MapJob *job;
    GHashTable *texts; /* From text to its link: hundreds of entities share a type. */
} EntityWriter;

static DnMapLink link_text(const EntityWriter *writer, const char *text)
{
    text = text ? text : "";
    DnMapLink link = GPOINTER_TO_UINT(g_hash_table_lookup(writer->texts, text));
    if (!link) {
        link = map_put(writer->job, DN_MEMORY_LOW, text, strlen(text) + 1);
        g_hash_table_insert(writer->texts, g_strdup(text), GUINT_TO_POINTER(link));
    }
    return link;
}

static void put_values(GByteArray *out, const EntityWriter *writer, const char *name,
                       const json_t *value)
{
    for (gsize i = 0; i < json_array_size(value); i++)
        put_values(out, writer, name, json_array_get(value, i));
    if (json_is_string(value) || json_is_boolean(value) || json_is_number(value)) {
        put_u32(out, link_text(writer, name));
        put_u32(out, json_is_string(value) ? link_text(writer, json_string_value(value)) : 0);
        put_fixed(out, json_is_true(value) ? 1 : json_number_value(value));
    }
}

static void put_numbers(GByteArray *out, const double *numbers, gsize count)
{
    for (gsize i = 0; i < count; i++)
        put_fixed(out, numbers[i]);
}

static void put_entity(GByteArray *out, const EntityWriter *writer, const Entity2 *entity)
{
    g_autoptr(GByteArray) properties = g_byte_array_new();
    for (void *at = json_object_iter(entity->properties); at;
         at = json_object_iter_next(entity->properties, at))
        put_values(properties, writer, json_object_iter_key(at), json_object_iter_value(at));
    g_autoptr(GByteArray) points = g_byte_array_new();
    guint point_count = entity->points ? entity->points->len : 0;
    if (point_count)
        put_numbers(points, (const double *)entity->points->data, 2 * (gsize)point_count);

    put_numbers(out, entity->position, 2);
    put_numbers(out, entity->min, 2);
    put_numbers(out, entity->max, 2);
    put_u16(out, (guint32)lround(remainder(entity->rotation, 360) / 360 * 0x10000));
    put_u8(out, entity->shape);
    put_u8(out, !!entity->flipped);
    put_u32(out, link_text(writer, entity->type));
    put_u32(out, link_text(writer, entity->name));
    put_u32(out, link_text(writer, entity->layer));
    put_u32(out, map_put(writer->job, DN_MEMORY_LOW, points->data, points->len));
    put_u32(out, map_put(writer->job, DN_MEMORY_LOW, properties->data, properties->len));
    put_u32(out, point_count);
    put_u32(out, properties->len / sizeof(DnMapProperty));
}

DnMapLink map_put_entities(MapJob *job)
{
    const MapSource *source = job->source;
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const EntityWriter writer = { job, texts };
    g_autoptr(GByteArray) records = g_byte_array_new();
    put_entity(records, &writer, &(Entity2){ .properties = source->properties });
    for (guint i = 0; source->entities && i < source->entities->len; i++)
        put_entity(records, &writer, &g_array_index(source->entities, Entity2, i));
    return map_put(job, DN_MEMORY_LOW, records->data, records->len);
}

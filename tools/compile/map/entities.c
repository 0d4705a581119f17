#include "base/bytes.h"
#include "compile/map/job.h"
#include "compile/properties.h"

#include <math.h>

static DnLink put_low(void *job, const void *data, gsize size)
{
    return map_put(job, DN_MEMORY_LOW, data, size);
}

static void put_numbers(GByteArray *out, const double *numbers, gsize count)
{
    for (gsize i = 0; i < count; i++)
        put_fixed(out, numbers[i]);
}

static void put_entity(GByteArray *out, const EntityTexts *texts, const Entity2 *entity)
{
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
    put_u32(out, entity_text_put(texts, entity->type));
    put_u32(out, entity_text_put(texts, entity->name));
    put_u32(out, entity_text_put(texts, entity->layer));
    put_u32(out, put_low(texts->asset, points->data, points->len));
    guint property_count;
    put_u32(out, entity_properties_put(texts, entity->properties, &property_count));
    put_u32(out, point_count);
    put_u32(out, property_count);
}

DnLink map_put_entities(MapJob *job)
{
    const MapSource *source = job->source;
    g_auto(EntityTexts) texts = entity_texts_make(put_low, job);
    g_autoptr(GByteArray) records = g_byte_array_new();
    g_autoptr(GArray) sights = map_find_sights(job);
    put_entity(records, &texts, &(Entity2){ .points = sights, .properties = source->properties });
    for (guint i = 0; source->entities && i < source->entities->len; i++)
        put_entity(records, &texts, &g_array_index(source->entities, Entity2, i));
    return put_low(job, records->data, records->len);
}

#include "compile/level/pack.h"

#include "base/bytes.h"
#include "compile/properties.h"

static DnLink put_low(void *asset, const void *data, gsize size)
{
    Packer *packer = asset;
    DnLink link = packer_link(packer, packer->low, 4);
    put_bytes(packer->low, data, size);
    return link;
}

static void put_entity(GByteArray *out, const EntityTexts *texts, const Entity *entity)
{
    put_pose(out, pose_pack(entity->pose));
    for (int i = 0; i < 6; i++)
        put_fixed(out, (i < 3 ? entity->bounds.min : entity->bounds.max).axis[i % 3]);
    put_u32(out, entity_text_put(texts, entity->type));
    put_u32(out, entity_text_put(texts, entity->name));
    guint property_count;
    put_u32(out, entity_properties_put(texts, entity->properties, &property_count));
    put_u16(out, MIN(property_count, G_MAXUINT16));
    put_u16(out, entity->is_trigger);
}

void pack_entities(Packer *packer, const GArray *entities)
{
    g_auto(EntityTexts) texts = entity_texts_make(put_low, packer);
    g_autoptr(GByteArray) records = g_byte_array_new();
    for (guint i = 0; i < entities->len; i++)
        put_entity(records, &texts, &g_array_index(entities, Entity, i));
    /* Too many to count here are also too many for low RAM, which is then the error. */
    packer->header.entity_count = (guint16)entities->len;
    packer->header.entities = put_low(packer, records->data, records->len);
}

#include "compile/level/pack.h"

#include "base/bytes.h"

typedef struct EntityPacker {
    Packer *packer;
    GHashTable *texts; /* From text to its link: hundreds of entities share a type. */
} EntityPacker;

static DnLevelLink link_text(const EntityPacker *job, const char *text)
{
    DnLevelLink link = GPOINTER_TO_UINT(g_hash_table_lookup(job->texts, text));
    if (!link) {
        link = packer_link(job->packer, job->packer->low, 1);
        put_bytes(job->packer->low, text, strlen(text) + 1);
        g_hash_table_insert(job->texts, g_strdup(text), GUINT_TO_POINTER(link));
    }
    return link;
}

static void put_property(GByteArray *out, const EntityPacker *job, const char *name,
                         const json_t *value)
{
    for (gsize i = 0; i < json_array_size(value); i++)
        put_property(out, job, name, json_array_get(value, i));
    if (!json_is_number(value) && !json_is_boolean(value) && !json_is_string(value))
        return;
    put_u32(out, link_text(job, name));
    put_u32(out, json_is_string(value) ? link_text(job, json_string_value(value)) : 0);
    put_fixed(out, json_is_true(value) ? 1 : json_number_value(value));
}

static void put_entity(GByteArray *out, const EntityPacker *job, const Entity *entity)
{
    g_autoptr(GByteArray) properties = g_byte_array_new();
    for (void *at = json_object_iter(entity->properties); at;
         at = json_object_iter_next(entity->properties, at))
        put_property(properties, job, json_object_iter_key(at), json_object_iter_value(at));

    put_pose(out, pose_pack(entity->pose));
    for (int i = 0; i < 6; i++)
        put_fixed(out, (i < 3 ? entity->bounds.min : entity->bounds.max).axis[i % 3]);
    put_u32(out, link_text(job, entity->type));
    put_u32(out, link_text(job, entity->name));
    put_u32(out, packer_link(job->packer, job->packer->low, 4));
    put_bytes(job->packer->low, properties->data, properties->len);
    put_u16(out, MIN(properties->len / sizeof(DnLevelProperty), G_MAXUINT16));
    put_u16(out, entity->is_trigger);
}

void pack_entities(Packer *packer, const GArray *entities)
{
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GByteArray) records = g_byte_array_new();
    for (guint i = 0; i < entities->len; i++)
        put_entity(records, &(EntityPacker){ packer, texts }, &g_array_index(entities, Entity, i));
    /* Too many to count here are also too many for low RAM, which is then the error. */
    packer->header.entity_count = (guint16)entities->len;
    packer->header.entities = packer_link(packer, packer->low, 4);
    put_bytes(packer->low, records->data, records->len);
}

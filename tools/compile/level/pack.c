#include "compile/level/pack.h"

#include "base/bytes.h"

#define FIXED_ONE 65536.0F
/* Two millimetres: finer units would only shorten the view, which is 131,071 of them. */
#define FINEST_UNIT_LOG2 7
#define FAINTEST_HUE 0.7F

static gint32 to_fixed(float value)
{
    return (gint32)lround(CLAMP(value, -32767.0, 32767.0) * FIXED_ONE);
}

Packer packer_make(AssetBuild *build, Box bounds)
{
    Packer packer = { .build = build,
                      .high = g_byte_array_new(),
                      .low = g_byte_array_new(),
                      .texture_entries = g_array_new(FALSE, FALSE, sizeof(guint)) };
    /* Whole metres keep a level that was built on a grid exact. */
    /* The view reaches three times as far as a coordinate, and should span the level. */
    float reach = vec3_length(box_size(bounds)) / 2.5F;
    for (int i = 0; i < 3; i++) {
        packer.lattice.origin.axis[i] = roundf(box_centre(bounds).axis[i]);
        packer.header.origin[i] = to_fixed(packer.lattice.origin.axis[i]);
        reach = MAX(reach, box_size(bounds).axis[i] / 2 + 1);
    }
    packer.header.unit_log2 = FINEST_UNIT_LOG2;
    while (ldexpf(G_MAXINT16, packer.header.unit_log2) < reach * FIXED_ONE)
        packer.header.unit_log2++;
    packer.lattice.unit = ldexpf(1, packer.header.unit_log2) / FIXED_ONE;
    put_zeros(packer.high, sizeof packer.header);
    return packer;
}

void packer_clear(Packer *packer)
{
    g_clear_pointer(&packer->high, g_byte_array_unref);
    g_clear_pointer(&packer->low, g_byte_array_unref);
    g_clear_pointer(&packer->texture_entries, g_array_unref);
}

DnLink packer_link(const Packer *packer, GByteArray *part, guint alignment)
{
    return put_align(part, alignment) | (part == packer->low ? DN_LINK_IN_LOW_RAM : 0);
}

static guint16 to_angle(float radians)
{
    return (guint16)lroundf(radians * (float)(32768 / G_PI));
}

DnLevelPose pose_pack(Pose pose)
{
    Vec3 at = pose.position;
    return (DnLevelPose){ { to_fixed(at.x), to_fixed(at.y), to_fixed(at.z) },
                          to_angle(pose.yaw),
                          to_angle(pose.pitch) };
}

static void put_longs(GByteArray *out, const gint32 *values, guint count)
{
    for (guint i = 0; i < count; i++)
        put_u32(out, (guint32)values[i]);
}

void put_pose(GByteArray *out, DnLevelPose pose)
{
    put_longs(out, pose.position, 3);
    put_u16(out, pose.yaw);
    put_u16(out, pose.pitch);
}

static void put_header(GByteArray *out, const DnLevelHeader *header)
{
    put_longs(out, header->origin, 3);
    put_longs(out, header->to_light, 3);
    const guint16 words[] = { header->unit_log2,   header->node_count,   header->leaf_count,
                              header->tour_count,  header->entity_count, header->shade_tables,
                              header->far_colours, header->flat_light };
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        put_u16(out, words[i]);
    const DnLink links[] = { header->nodes,     header->clusters,   header->textures,
                             header->far_banks, header->visibility, header->tour,
                             header->entities,  header->sky,        header->floor,
                             header->collision, header->cache };
    for (guint i = 0; i < G_N_ELEMENTS(links); i++)
        put_u32(out, links[i]);
}

gboolean packer_finish(Packer *packer, GError **error)
{
    g_autoptr(GByteArray) header = g_byte_array_new();
    put_header(header, &packer->header);
    g_assert(header->len == sizeof packer->header);
    memcpy(packer->high->data, header->data, header->len);
    return asset_store(packer->build, DN_MEMORY_HIGH, packer->high->data, packer->high->len,
                       error) &&
           asset_store(packer->build, DN_MEMORY_LOW, packer->low->data, packer->low->len, error);
}

guint16 levels_to_rgb555(Vec3 levels)
{
    float grey = (levels.x + 2 * levels.y + levels.z) / 4;
    guint16 colour = 0;
    for (int i = 0; i < 3; i++) {
        float hue = levels.axis[i] - grey;
        long level = lroundf(grey) + (fabsf(hue) < FAINTEST_HUE ? 0 : lroundf(hue));
        colour |= CLAMP(level, 0, CHANNEL_MAX) << (5 * i);
    }
    return colour;
}

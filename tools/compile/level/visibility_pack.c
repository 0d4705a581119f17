#include "compile/level/visibility_pack.h"

#include "base/bytes.h"
#include "format/visibility.h"

#include <string.h>

#define SETS_SHARE 0.75    /* Of the bytes, at most; the tree takes the rest. */
#define LEAST_VOLUME 1e-4F /* Cubic metres. */

enum { MERGE_REACH = 400 };

typedef struct Packer {
    const ZoneSets *zones;
    gsize set_bytes;
    guint16 *link_of_zone;
    GByteArray *sets, *planes, *nodes;
    GHashTable *plane_numbers; /* From a packed plane, as GBytes, to one more than its index. */
} Packer;

guint bits_count(const guint8 *bits, gsize bytes)
{
    guint count = 0;
    for (gsize i = 0; i < bytes; i += sizeof(guint64)) {
        guint64 word = 0;
        memcpy(&word, bits + i, MIN(sizeof(word), bytes - i));
        count += (guint)__builtin_popcountll(word);
    }
    return count;
}

static void put_set(GByteArray *out, const guint8 *bits, gsize bytes)
{
    for (gsize i = 0; i < bytes;) {
        guint8 byte = bits[i++];
        put_u8(out, byte);
        if (byte != 0 && byte != 0xFF)
            continue;
        guint run = 1;
        for (; i < bytes && bits[i] == byte && run < 255; i++)
            run++;
        put_u8(out, run);
    }
    put_align(out, 4);
}

static void unite(guint8 *out, const guint8 *a, const guint8 *b, gsize bytes)
{
    for (gsize i = 0; i < bytes; i++)
        out[i] = a[i] | b[i];
}

/* Lets zones share a set wherever none of them then sees over `excess` times what it must. */
static void pack_sets(Packer *packer, float excess)
{
    const ZoneSets *zones = packer->zones;
    gsize bytes = packer->set_bytes;
    g_autofree guint8 *shared = g_malloc0(zones->zone_count * bytes);
    g_autofree guint8 *both = g_malloc(bytes);
    g_autofree guint *limits = g_new(guint, zones->zone_count);
    g_autofree guint *sizes = g_new(guint, zones->zone_count);
    g_autofree guint *group_of = g_new(guint, zones->zone_count);
    guint groups = 0;
    for (guint z = 0; z < zones->zone_count; z++) {
        const guint8 *set = zones->sets + z * bytes;
        guint size = bits_count(set, bytes), best = groups, best_size = G_MAXUINT;
        guint limit = (guint)MIN((float)(size + 1) * excess - 1, DN_VISIBILITY_MAX_TARGETS);
        for (guint g = groups > MERGE_REACH ? groups - MERGE_REACH : 0; g < groups; g++) {
            if (sizes[g] > limit || size > limits[g])
                continue;
            unite(both, shared + g * bytes, set, bytes);
            guint united = bits_count(both, bytes);
            if (united <= MIN(limit, limits[g]) && united < best_size) {
                best = g;
                best_size = united;
            }
        }
        limits[best] = best == groups ? limit : MIN(limit, limits[best]);
        sizes[best] = best == groups ? size : best_size;
        groups += best == groups;
        unite(shared + best * bytes, shared + best * bytes, set, bytes);
        group_of[z] = best;
    }
    g_autofree guint16 *links = g_new(guint16, groups);
    g_byte_array_set_size(packer->sets, 0);
    for (guint g = 0; g < groups; g++) {
        links[g] = (guint16)(DN_VISIBILITY_SET | packer->sets->len / 4);
        put_set(packer->sets, shared + g * bytes, bytes);
    }
    for (guint z = 0; z < zones->zone_count; z++)
        packer->link_of_zone[z] = links[group_of[z]];
}

static guint plane_number(Packer *packer, Plane plane, Box near)
{
    /* Rounding tilts the plane; keep it in place where it is used. */
    Vec3 centre = box_centre(near);
    double distance = plane.distance;
    GByteArray *packed = g_byte_array_new();
    for (int i = 0; i < 3; i++) {
        double rounded = rint(plane.normal.axis[i] * 65536.0) / 65536;
        distance += (rounded - plane.normal.axis[i]) * centre.axis[i];
        put_fixed(packed, rounded);
    }
    put_fixed(packed, distance);
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(packed);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(packer->plane_numbers, key));
    if (!number) {
        put_bytes(packer->planes, g_bytes_get_data(key, NULL), g_bytes_get_size(key));
        number = packer->planes->len / sizeof(DnVisibilityPlane);
        g_hash_table_insert(packer->plane_numbers, g_bytes_ref(key), GUINT_TO_POINTER(number));
    }
    return number - 1;
}

static guint add_node(Packer *packer, Plane plane, Box near, guint behind, guint in_front)
{
    if (behind == in_front)
        return behind;
    put_u16(packer->nodes, plane_number(packer, plane, near));
    put_u16(packer->nodes, behind);
    put_u16(packer->nodes, in_front);
    return packer->nodes->len / sizeof(DnVisibilityNode) - 1;
}

/* Returns the link. Parts that need telling apart but hold under `least` of zones see everything.
 */
static guint pack_tree(Packer *packer, int index, float least)
{
    const ZoneSets *zones = packer->zones;
    const RoomNode *node = rooms_node(zones->rooms, index);
    float volume = 0;
    int zone = zones->zone_of_room[node->first_room];
    for (guint r = node->first_room; r < node->first_room + node->room_count; r++) {
        if (zones->zone_of_room[r] != NO_ZONE)
            volume += rooms_room(zones->rooms, r)->volume;
        if (zones->zone_of_room[r] != zone)
            zone = NO_ZONE;
    }
    if (volume < least)
        return DN_VISIBILITY_EVERYTHING;
    if (zone != NO_ZONE)
        return packer->link_of_zone[zone];
    guint behind = pack_tree(packer, node->children[0], least);
    return add_node(packer, node->plane, node->box, behind,
                    pack_tree(packer, node->children[1], least));
}

static guint pack_root(Packer *packer, float least)
{
    g_byte_array_set_size(packer->planes, 0);
    g_byte_array_set_size(packer->nodes, 0);
    g_hash_table_remove_all(packer->plane_numbers);
    guint link = pack_tree(packer, 0, least);
    Box bounds = rooms_node(packer->zones->rooms, 0)->box;
    for (int i = 0; i < 3; i++) {
        link = add_node(packer, plane_on_axis(i, bounds.min.axis[i]), bounds,
                        DN_VISIBILITY_EVERYTHING, link);
        link = add_node(packer, plane_on_axis(i, bounds.max.axis[i]), bounds, link,
                        DN_VISIBILITY_EVERYTHING);
    }
    return link;
}

/* Returns the root's link. */
static guint fit(Packer *packer, gsize max_bytes)
{
    gsize set_limit = MIN((gsize)((double)max_bytes * SETS_SHARE), DN_VISIBILITY_MAX_SET_BYTES);
    float excess = 0.03F;
    do {
        pack_sets(packer, 1 + excess);
        excess *= 1.5F;
    } while (packer->sets->len > set_limit && excess < DN_VISIBILITY_MAX_TARGETS);

    gsize tree_limit =
        MIN(max_bytes - packer->sets->len, DN_VISIBILITY_SET * sizeof(DnVisibilityNode));
    float least = LEAST_VOLUME;
    guint root = DN_VISIBILITY_EVERYTHING;
    while (packer->sets->len <= set_limit) {
        root = pack_root(packer, least);
        if (packer->planes->len + packer->nodes->len <= tree_limit)
            break;
        least *= 1.5F;
    }
    return root;
}

GByteArray *visibility_pack(const ZoneSets *zones, gsize max_bytes)
{
    g_autoptr(GByteArray) sets = g_byte_array_new();
    g_autoptr(GByteArray) planes = g_byte_array_new();
    g_autoptr(GByteArray) nodes = g_byte_array_new();
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autofree guint16 *links = g_new(guint16, zones->zone_count);
    Packer packer = { zones,  DN_VISIBILITY_BYTES(zones->target_count), links, sets, planes, nodes,
                      numbers };
    gsize overhead = sizeof(DnVisibilityTree) + 2;
    guint root = DN_VISIBILITY_EVERYTHING;
    if (zones->zone_count > 0 && max_bytes > overhead)
        root = fit(&packer, max_bytes - overhead);

    GByteArray *out = g_byte_array_new();
    put_u16(out, zones->target_count);
    put_u16(out, planes->len / sizeof(DnVisibilityPlane));
    put_u16(out, nodes->len / sizeof(DnVisibilityNode));
    put_u16(out, root);
    if (root != DN_VISIBILITY_EVERYTHING) {
        put_bytes(out, planes->data, planes->len);
        put_bytes(out, nodes->data, nodes->len);
        put_bytes(out, sets->data, sets->len);
    }
    put_align(out, 4);
    return out;
}

#include "compile/level/visibility_pack.h"

#include "base/bytes.h"
#include "format/visibility.h"

#include <string.h>

#define TREE_SHARE 0.75 /* Of the bytes, at most; the sets take the rest. */
#define FIRST_EXCESS 0.04F
#define SLIVER_VOLUME 0.3F
#define LEAST_VOLUME 1e-4F /* Cubic metres. */

enum { MERGE_REACH = 60000 }; /* Bytes of the latest sets that a zone may share. */

typedef struct Packer {
    const ZoneSets *zones;
    gsize set_bytes;
    guint16 *link_of_zone;
    GByteArray *sets, *planes, *nodes;
    GHashTable *plane_numbers; /* From a packed plane, as GBytes, to one more than its index. */
} Packer;

static guint count_united(const guint8 *a, const guint8 *b, gsize bytes)
{
    guint count = 0;
    gsize i = 0;
    for (guint64 x, y; i + sizeof(x) <= bytes; i += sizeof(x)) {
        memcpy(&x, a + i, sizeof(x));
        memcpy(&y, b + i, sizeof(y));
        count += x | y ? (guint)__builtin_popcountll(x | y) : 0;
    }
    for (; i < bytes; i++)
        count += (guint)__builtin_popcount(a[i] | b[i]);
    return count;
}

guint bits_count(const guint8 *bits, gsize bytes)
{
    return count_united(bits, bits, bytes);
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

/* Lets zones share a set wherever none of them then sees over `excess` times what it must. */
static void pack_sets(Packer *packer, float excess)
{
    const ZoneSets *zones = packer->zones;
    gsize bytes = packer->set_bytes;
    g_autofree guint8 *shared = g_malloc0(zones->zone_count * bytes);
    g_autofree guint *limits = g_new(guint, zones->zone_count);
    g_autofree guint *sizes = g_new(guint, zones->zone_count);
    g_autofree guint *group_of = g_new(guint, zones->zone_count);
    guint groups = 0, reach = (guint)(MERGE_REACH / bytes) + 1;
    for (guint z = 0; z < zones->zone_count; z++) {
        const guint8 *set = zones->sets + z * bytes;
        guint size = bits_count(set, bytes), best = groups, best_size = G_MAXUINT;
        guint limit = (guint)MIN((float)(size + 1) * excess - 1, DN_VISIBILITY_MAX_TARGETS);
        for (guint g = groups > reach ? groups - reach : 0; g < groups; g++) {
            if (sizes[g] > limit || size > limits[g])
                continue;
            guint united = count_united(shared + g * bytes, set, bytes);
            if (united <= MIN(limit, limits[g]) && united < best_size) {
                best = g;
                best_size = united;
            }
        }
        limits[best] = best == groups ? limit : MIN(limit, limits[best]);
        sizes[best] = best == groups ? size : best_size;
        groups += best == groups;
        for (gsize i = 0; i < bytes; i++)
            shared[best * bytes + i] |= set[i];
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

static gsize tree_bytes(const Packer *packer)
{
    return packer->planes->len + packer->nodes->len;
}

/* The tree comes first: a shared set shows a little more, but a missing branch shows everything. */
static guint fit(Packer *packer, gsize max_bytes)
{
    gsize tree_limit =
        MIN((gsize)((double)max_bytes * TREE_SHARE), DN_VISIBILITY_SET * sizeof(DnVisibilityNode));
    float least = LEAST_VOLUME, excess = FIRST_EXCESS;
    pack_sets(packer, 1 + excess);
    pack_root(packer, least);
    /* Slivers of rooms cost many planes, and go as soon as the sets need the space. */
    while (tree_bytes(packer) > tree_limit ||
           (least < SLIVER_VOLUME && tree_bytes(packer) + packer->sets->len > max_bytes)) {
        least *= 1.5F;
        pack_root(packer, least);
    }
    for (;;) {
        guint root = pack_root(packer, least);
        if (packer->sets->len <= DN_VISIBILITY_MAX_SET_BYTES &&
            tree_bytes(packer) + packer->sets->len <= max_bytes)
            return root;
        if (excess > DN_VISIBILITY_MAX_TARGETS)
            return DN_VISIBILITY_EVERYTHING;
        excess *= excess < 0.3F ? 1.3F : 2;
        pack_sets(packer, 1 + excess);
    }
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

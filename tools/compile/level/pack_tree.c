#include "compile/level/pack.h"

#include "base/bytes.h"
#include "base/parallel.h"
#include "compile/level/fit.h"
#include "format/vdp1.h"

#define GOURAUD_NEUTRAL 16
#define LEVEL_CACHE_BYTES (48UL << 10) /* About 1,500 quads. */

typedef struct TreePacker {
    Packer *packer;
    const TextureSet *textures;
    const Shades *shades;
    GHashTable *links; /* From Cluster to its DnLink. */
    GByteArray *nodes, *clusters;
} TreePacker;

typedef struct Ordering {
    GPtrArray *branches;
    guint most_orders;
} Ordering;

static void order_branch(gsize index, void *data)
{
    const Ordering *job = data;
    const Branch *branch = job->branches->pdata[index];
    for (guint i = 0; i < branch->clusters->len; i++) {
        Cluster *cluster = branch_cluster(branch, i);
        bool finest = i == 0 && !branch->child[0];
        /* A frame that is short of time uses coarse clusters nearer than they are meant for. */
        float nearest = finest ? 0 : cluster->distance / 2;
        orders_clear(&cluster->orders);
        cluster->orders =
            orders_find(cluster->quads, box_centre(tree_bounds(branch)), nearest, job->most_orders);
    }
}

/* The Gouraud colour that turns `drawn` into `wanted`. */
static guint16 gouraud_between(Vec3 drawn, Vec3 wanted)
{
    Vec3 levels;
    for (int i = 0; i < 3; i++)
        levels.axis[i] =
            (MIN(wanted.axis[i], 1) - MIN(drawn.axis[i], 1)) * CHANNEL_MAX + GOURAUD_NEUTRAL;
    return levels_to_rgb555(levels);
}

static void put_face(GByteArray *out, const TreePacker *job, const Look *look,
                     const guint8 vertices[4])
{
    const Paint *paint = &job->textures->paints[look->paint];
    int order[4];
    for (int i = 0; i < 4; i++) {
        order[i] = paint->order[paint->mirrored ? i ^ 1 : i];
        put_u8(out, (guint32)DN_LEVEL_CORNER(vertices[order[i]]));
    }

    int flags = look->translucent ? DN_FACE_CHECKERBOARD : 0;
    Vec3 drawn;
    if (paint->texture == PAINT_NO_TEXTURE) {
        guint16 colour = vec3_to_rgb555(look_mean_colour(look, paint));
        drawn = vec3_scale(vec3(colour & CHANNEL_MAX, colour >> 5 & CHANNEL_MAX, colour >> 10),
                           1.0F / CHANNEL_MAX);
        put_u16(out, DN_FACE_PLAIN | colour);
        flags |= DN_FACE_OPAQUE;
    } else {
        const Texture *texture = &job->textures->textures[paint->texture];
        drawn = vec3_mul(rgba_to_vec3(paint->colour[0]),
                         g_array_index(job->shades->near, Shade, look->shade).light);
        put_u16(out, g_array_index(job->packer->texture_entries, guint, paint->texture));
        flags |= job->textures->palettes[texture->palette].cut_out ? 0 : DN_FACE_OPAQUE;
        flags |= paint->mirrored ? DN_FACE_FLIPPED : 0;
    }
    guint16 light[4];
    for (int i = 0; i < 4; i++) {
        light[i] = gouraud_between(drawn, look_colour(look, paint, order[i]));
        flags |= light[i] != DN_GOURAUD_NEUTRAL ? DN_FACE_SHADED : 0;
    }
    put_u8(out, look->shade);
    put_u8(out, (guint32)flags);
    for (int i = 0; i < 4; i++)
        put_u16(out, light[i]);
}

static void put_cluster_data(GByteArray *out, const TreePacker *job, const Cluster *cluster)
{
    guint8 corners[DN_LEVEL_CLUSTER_FACES][4];
    g_autoptr(Welder) vertices = cluster_vertices(cluster->quads, corners);
    for (guint i = 0; i < cluster->quads->len; i++)
        put_face(out, job, &cluster->looks[i], corners[i]);
    for (guint i = 0; i < welder_count(vertices); i++)
        for (int axis = 0; axis < 3; axis++)
            put_u16(out, (guint32)lattice_step(job->packer->lattice,
                                               welder_point(vertices, i).axis[axis], axis));
    /* A face that is all holes has no facing, and so is never drawn. */
    for (guint i = 0; i < cluster->quads->len; i++)
        put_u8(out, job->textures->paints[cluster->looks[i].paint].invisible
                        ? 0
                        : 1U << quad_facing(quads_at(cluster->quads, i)));
    put_bytes(out, cluster->orders.indices->data, cluster->orders.indices->len);
}

static int coarsest_first(const void *a, const void *b)
{
    return (int)(*(Cluster *const *)b)->detail - (int)(*(Cluster *const *)a)->detail;
}

gsize level_cache_bytes(AssetBuild *build)
{
    return asset_share(build, DN_MEMORY_HIGH) >= 3 * LEVEL_CACHE_BYTES ? LEVEL_CACHE_BYTES : 0;
}

static void put_cache(Packer *packer)
{
    packer->header.cache = packer_link(packer, packer->high, DN_LEVEL_ALIGNMENT);
    gsize start = packer->high->len;
    guint32 blocks = LEVEL_CACHE_BYTES - sizeof(DnLevelCache);
    put_zeros(packer->high, LEVEL_CACHE_BYTES);
    patch_u32(packer->high, start + offsetof(DnLevelCache, size), blocks);
    patch_u32(packer->high, start + sizeof(DnLevelCache) + offsetof(DnLevelCopy, size), blocks);
}

/* A coarse cluster is in view from more places, so it gains more from the faster RAM. */
static void place_clusters(TreePacker *job, Branch *tree, gsize high_budget)
{
    Packer *packer = job->packer;
    g_autoptr(GPtrArray) clusters = tree_clusters(tree);
    g_ptr_array_sort(clusters, coarsest_first);
    g_autoptr(GByteArray) data = g_byte_array_new();
    gsize cache = level_cache_bytes(packer->build), low_before = packer->low->len;
    high_budget -= MIN(cache, high_budget);
    for (guint i = 0; i < clusters->len; i++) {
        g_byte_array_set_size(data, 0);
        put_cluster_data(data, job, clusters->pdata[i]);
        bool fits = packer->high->len + DN_LEVEL_ALIGNMENT + data->len <= high_budget;
        GByteArray *part = fits ? packer->high : packer->low;
        DnLink link = packer_link(packer, part, DN_LEVEL_ALIGNMENT);
        g_hash_table_insert(job->links, clusters->pdata[i], GUINT_TO_POINTER(link));
        put_bytes(part, data->data, data->len);
    }
    if (cache > 0 && packer->low->len > low_before)
        put_cache(packer);
}

static guint upright_facings(const GArray *quads)
{
    guint facings = (1U << DN_LEVEL_FACINGS) - 1;
    for (guint i = 0; i < quads->len; i++) {
        int facing = quad_facing(quads_at(quads, i));
        if (box_size(quad_bounds(quads_at(quads, i))).axis[facing / 2] > WELD_TOLERANCE)
            facings &= ~(1U << facing);
    }
    return facings;
}

static void put_cluster(TreePacker *job, const Cluster *cluster)
{
    g_autoptr(Welder) vertices = cluster_vertices(cluster->quads, NULL);
    put_u32(job->clusters, GPOINTER_TO_UINT(g_hash_table_lookup(job->links, cluster)));
    put_u8(job->clusters, cluster->quads->len);
    put_u8(job->clusters, welder_count(vertices));
    put_u8(job->clusters, cluster->detail);
    put_u8(job->clusters, upright_facings(cluster->quads));
    put_u32(job->clusters, (guint32)(cluster->distance / job->packer->lattice.unit));
    for (int i = 0; i < OCTANTS; i += 2)
        put_u8(job->clusters, cluster->orders.of_octant[i] << 4 | cluster->orders.of_octant[i + 1]);
}

static void put_box(GByteArray *out, const Packer *packer, Box box)
{
    int centre[3];
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = lattice_step(packer->lattice, box_centre(box).axis[axis], axis);
        put_u16(out, (guint32)centre[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        int above = lattice_step(packer->lattice, box.max.axis[axis], axis) - centre[axis];
        int below = centre[axis] - lattice_step(packer->lattice, box.min.axis[axis], axis);
        put_u16(out, (guint32)MAX(above, below));
    }
}

static void put_node(TreePacker *job, const Branch *branch)
{
    DnLevelHeader *header = &job->packer->header;
    GByteArray *out = job->nodes;
    gsize start = out->len;
    header->node_count++;
    put_box(out, job->packer, tree_bounds(branch));
    put_u16(out, (guint32)lattice_step(job->packer->lattice, branch->split, branch->axis));
    put_u8(out, (guint32)branch->axis);
    put_u8(out, branch->clusters->len);
    put_u16(out, job->clusters->len / sizeof(DnLevelCluster));
    put_u16(out, 0);
    put_u16(out, header->leaf_count);
    put_u16(out, 0);
    for (guint i = 0; i < branch->clusters->len; i++)
        put_cluster(job, branch_cluster(branch, i));

    if (branch->child[0]) {
        put_node(job, branch->child[0]);
        patch_u16(out, start + offsetof(DnLevelNode, above), header->node_count);
        put_node(job, branch->child[1]);
    } else {
        header->leaf_count++;
    }
    patch_u16(out, start + offsetof(DnLevelNode, last_leaf), header->leaf_count - 1U);
}

void pack_tree(Packer *packer, Branch *tree, const TextureSet *textures, const Shades *shades)
{
    g_autoptr(GPtrArray) branches = tree_branches(tree);
    gsize high_budget = asset_share(packer->build, DN_MEMORY_HIGH);
    gsize ram =
        high_budget + asset_share(packer->build, DN_MEMORY_LOW) - level_cache_bytes(packer->build);
    /* Even eight orders for every cluster add under a quarter. */
    bool roomy = packer->high->len + packer->low->len + tree_bytes(tree) * 5 / 4 <= ram;
    parallel_for("ordering quads", branches->len, order_branch,
                 &(Ordering){ branches, roomy ? OCTANTS : PLANNED_ORDERS });

    g_autoptr(GHashTable) links = g_hash_table_new(NULL, NULL);
    g_autoptr(GByteArray) nodes = g_byte_array_new();
    g_autoptr(GByteArray) clusters = g_byte_array_new();
    g_autoptr(GPtrArray) all = tree_clusters(tree);
    TreePacker job = { packer, textures, shades, links, nodes, clusters };
    gsize tables = branches->len * sizeof(DnLevelNode) + all->len * sizeof(DnLevelCluster) +
                   2 * DN_LEVEL_ALIGNMENT;
    place_clusters(&job, tree, high_budget > tables ? high_budget - tables : 0);
    put_node(&job, tree);

    packer->header.nodes = packer_link(packer, packer->high, DN_LEVEL_ALIGNMENT);
    put_bytes(packer->high, nodes->data, nodes->len);
    packer->header.clusters = packer_link(packer, packer->high, DN_LEVEL_ALIGNMENT);
    put_bytes(packer->high, clusters->data, clusters->len);
}

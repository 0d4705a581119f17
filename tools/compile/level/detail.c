#include "compile/level/detail.h"

#include "base/parallel.h"
#include "compile/level/simplify.h"
#include "format/level.h"

/* A coarser cluster takes memory, so it must save this share of the quads that it stands for. */
#define WORTH_A_CLUSTER 0.28F
/* The most quads that are simplified as one; about half as many must come out. */
#define GROUP_QUADS 320
/* A cluster is as detailed as its nearest part needs, so it may be only this many cells across. */
#define GROUP_CELLS 14

/* Orders are found later. This is above the mean of any level tried. */
#define TYPICAL_ORDERS 4

typedef struct Pass {
    GPtrArray *groups; /* Branch */
    SimplifyOptions options;
    guint detail;
} Pass;

static Cluster *coarsest(const Branch *branch)
{
    return branch->clusters->len ? branch_cluster(branch, branch->clusters->len - 1) : NULL;
}

static void gather_coarsest(const Branch *branch, GArray *quads)
{
    if (coarsest(branch)) {
        array_append_all(quads, coarsest(branch)->quads);
        return;
    }
    gather_coarsest(branch->child[0], quads);
    gather_coarsest(branch->child[1], quads);
}

/* Lists the highest branches that are small enough. Returns the coarsest quads below `branch`. */
static guint find_groups(Branch *branch, Pass *pass, Box *bounds)
{
    if (coarsest(branch)) {
        g_ptr_array_add(pass->groups, branch);
        *bounds = quads_bounds(coarsest(branch)->quads);
        return coarsest(branch)->quads->len;
    }
    guint first = pass->groups->len;
    Box low, high;
    guint count = find_groups(branch->child[0], pass, &low);
    count += find_groups(branch->child[1], pass, &high);
    *bounds = box_union(low, high);
    if (count <= GROUP_QUADS &&
        vec3_length(box_size(*bounds)) <= GROUP_CELLS * pass->options.cell) {
        g_ptr_array_set_size(pass->groups, (int)first);
        g_ptr_array_add(pass->groups, branch);
    }
    return count;
}

static void coarsen(Branch *branch, const Pass *pass)
{
    g_autoptr(GArray) fine = quads_new();
    gather_coarsest(branch, fine);
    /* Backdrops start with large cells, which must not be cut smaller. */
    SimplifyOptions options = pass->options;
    for (guint i = 0; i < fine->len; i++) {
        Vec2 extent = quad_extent(quads_at(fine, i));
        while (MIN(extent.x, extent.y) > options.cell * 1.5F)
            options.cell *= 2;
    }
    g_autoptr(GArray) coarse = quads_simplify(fine, &options);
    if (coarse->len == 0 || (float)coarse->len > (float)fine->len * (1 - WORTH_A_CLUSTER))
        return;
    if (!branch_add_cluster(branch, coarse, pass->options.materials, pass->detail) &&
        !coarsest(branch)) {
        coarsen(branch->child[0], pass);
        coarsen(branch->child[1], pass);
    }
}

static void coarsen_group(gsize index, void *data)
{
    const Pass *pass = data;
    coarsen(pass->groups->pdata[index], pass);
}

void tree_add_details(Branch *tree, const GArray *materials, guint baked_material,
                      float finest_cell)
{
    float reach = vec3_length(box_size(tree_bounds(tree)));
    for (guint detail = 1; detail <= COARSEST_DETAIL; detail++) {
        if (detail > 2 && detail_distance(detail) > reach * 2)
            break;
        g_autoptr(GPtrArray) groups = g_ptr_array_new();
        Pass pass = { groups,
                      { materials, baked_material, MAX(finest_cell, detail_cell(detail)),
                        detail_error(detail) },
                      detail };
        Box bounds;
        find_groups(tree, &pass, &bounds);
        parallel_for("making distant models", groups->len, coarsen_group, &pass);
    }
}

static gsize cluster_bytes(const Cluster *cluster)
{
    g_autoptr(Welder) vertices = cluster_vertices(cluster->quads, NULL);
    return sizeof(DnLevelCluster) + DN_LEVEL_ALIGNMENT +
           welder_count(vertices) * 3 * sizeof(gint16) +
           cluster->quads->len * (sizeof(DnLevelFace) + 1 + TYPICAL_ORDERS);
}

/* Leaves out the clusters of `branch` itself from index `count` on. */
static gsize bytes_below(const Branch *branch, guint count)
{
    gsize bytes = 0;
    for (guint i = 0; i < count; i++)
        bytes += cluster_bytes(branch_cluster(branch, i));
    for (int side = 0; side < 2 && branch->child[side]; side++)
        bytes += sizeof(DnLevelNode) +
                 bytes_below(branch->child[side], branch->child[side]->clusters->len);
    return bytes;
}

gsize tree_bytes(Branch *tree)
{
    return sizeof(DnLevelNode) + bytes_below(tree, tree->clusters->len);
}

typedef struct Saving {
    Branch *branch;
    guint cluster;
    gsize bytes;
} Saving;

static int largest_first(const void *a, const void *b)
{
    gsize x = ((const Saving *)a)->bytes, y = ((const Saving *)b)->bytes;
    return (x < y) - (x > y);
}

/* No cluster of one detail lies below another of the same, so these savings are independent. */
static GArray *list_savings(Branch *tree, guint detail)
{
    GArray *savings = g_array_new(FALSE, FALSE, sizeof(Saving));
    g_autoptr(GPtrArray) branches = tree_branches(tree);
    for (guint i = 0; i < branches->len; i++) {
        Branch *branch = branches->pdata[i];
        for (guint j = 0; j < branch->clusters->len; j++) {
            if (branch_cluster(branch, j)->detail == detail) {
                Saving saving = { branch, j, bytes_below(branch, j) };
                g_array_append_val(savings, saving);
            }
        }
    }
    g_array_sort(savings, largest_first);
    return savings;
}

void tree_fit(Branch *tree, gsize budget)
{
    gsize bytes = tree_bytes(tree);
    for (guint detail = 1; detail <= COARSEST_DETAIL && bytes > budget; detail++) {
        g_autoptr(GArray) savings = list_savings(tree, detail);
        for (guint i = 0; i < savings->len && bytes > budget; i++) {
            const Saving *saving = &g_array_index(savings, Saving, i);
            tree_prune(saving->branch, saving->cluster);
            bytes -= saving->bytes;
        }
    }
}

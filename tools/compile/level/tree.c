#include "compile/level/tree.h"

#include "base/progress.h"
#include "compile/level/partition.h"
#include "format/level.h"

/* Small clusters are culled closely; large ones share more vertices and overheads. */
#define LEAF_QUADS 64
/* A leaf may be this many times as wide as its mean quad, lest it be in view from everywhere. */
#define LEAF_SPREAD 24
#define FEW_QUADS 12

static void cluster_free(void *data)
{
    Cluster *cluster = data;
    g_array_unref(cluster->quads);
    orders_clear(&cluster->orders);
    g_free(cluster->looks);
    g_free(cluster);
}

Welder *cluster_vertices(const GArray *quads, guint8 (*corners)[4])
{
    Welder *welder = welder_new(WELD_TOLERANCE);
    for (guint i = 0; i < quads->len; i++) {
        for (int j = 0; j < 4; j++) {
            guint vertex = welder_add(welder, quads_at(quads, i)->corners[j].position);
            if (corners)
                corners[i][j] = (guint8)vertex;
        }
    }
    return welder;
}

/* Where no quad hides another, this is their drawing order: things stand on floors, behind walls.
 */
static int floors_first(const void *a, const void *b)
{
    return quad_is_floor(b) - quad_is_floor(a);
}

bool branch_add_cluster(Branch *branch, const GArray *quads, const GArray *materials, guint detail)
{
    if (quads->len > DN_LEVEL_CLUSTER_FACES)
        return false;
    g_autoptr(GArray) untangled = quads_new();
    array_append_all(untangled, quads);
    quads_untangle(untangled, materials);
    g_array_sort(untangled, floors_first);
    g_autoptr(Welder) vertices = cluster_vertices(untangled, NULL);
    if (untangled->len > DN_LEVEL_CLUSTER_FACES ||
        welder_count(vertices) > DN_LEVEL_CLUSTER_VERTICES)
        return false;
    Cluster *cluster = g_new0(Cluster, 1);
    cluster->quads = g_steal_pointer(&untangled);
    cluster->detail = detail;
    g_ptr_array_add(branch->clusters, cluster);
    return true;
}

static bool suits_a_leaf(const GArray *quads)
{
    if (quads->len > LEAF_QUADS)
        return false;
    float sizes = 0;
    for (guint i = 0; i < quads->len; i++)
        sizes += MAX(vec3_length(box_size(quad_bounds(quads_at(quads, i)))), 0.5F);
    return quads->len <= FEW_QUADS ||
           vec3_length(box_size(quads_bounds(quads))) <= LEAF_SPREAD * sizes / (float)quads->len;
}

static Branch *branch_build(GArray *quads, const GArray *materials, guint detail)
{
    Branch *branch = g_new0(Branch, 1);
    branch->clusters = g_ptr_array_new_with_free_func(cluster_free);
    if (suits_a_leaf(quads) && branch_add_cluster(branch, quads, materials, detail)) {
        progress_advance(quads->len);
        g_array_unref(quads);
        return branch;
    }
    Partition parts = quads_partition(quads, materials);
    g_array_unref(quads);
    branch->axis = parts.axis;
    branch->split = parts.split;
    for (int side = 0; side < 2; side++)
        branch->child[side] = branch_build(parts.sides[side], materials, detail);
    return branch;
}

Branch *tree_build(GArray *quads, const GArray *materials, guint detail)
{
    progress_begin("building the tree", quads->len);
    Branch *tree = branch_build(quads, materials, detail);
    progress_end();
    return tree;
}

void tree_free(Branch *tree)
{
    if (!tree)
        return;
    tree_free(tree->child[0]);
    tree_free(tree->child[1]);
    g_ptr_array_unref(tree->clusters);
    g_free(tree);
}

static void list_branches(Branch *branch, GPtrArray *list)
{
    if (!branch)
        return;
    g_ptr_array_add(list, branch);
    list_branches(branch->child[0], list);
    list_branches(branch->child[1], list);
}

GPtrArray *tree_branches(Branch *tree)
{
    GPtrArray *list = g_ptr_array_new();
    list_branches(tree, list);
    return list;
}

GPtrArray *tree_clusters(Branch *tree)
{
    g_autoptr(GPtrArray) branches = tree_branches(tree);
    GPtrArray *list = g_ptr_array_new();
    for (guint i = 0; i < branches->len; i++)
        g_ptr_array_extend(list, ((Branch *)branches->pdata[i])->clusters, NULL, NULL);
    return list;
}

Box tree_bounds(const Branch *branch)
{
    if (!branch)
        return box_empty();
    Box box = box_union(tree_bounds(branch->child[0]), tree_bounds(branch->child[1]));
    for (guint i = 0; i < branch->clusters->len; i++)
        box = box_union(box, quads_bounds(branch_cluster(branch, i)->quads));
    return box;
}

void tree_prune(Branch *branch, guint index)
{
    g_clear_pointer(&branch->child[0], tree_free);
    g_clear_pointer(&branch->child[1], tree_free);
    g_ptr_array_remove_range(branch->clusters, 0, index);
}

#include "compile/level/detail.h"

#include "base/parallel.h"
#include "compile/level/simplify.h"

/* A coarser cluster takes memory, so it must save this share of the quads that it stands for. */
#define WORTH_A_CLUSTER 0.34F
/* The most quads that are simplified as one; about half as many must come out. */
#define GROUP_QUADS 320
/* A cluster is as detailed as its nearest part needs, so it may be only this many cells across. */
#define GROUP_CELLS 14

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
    g_autoptr(GArray) coarse = quads_simplify(fine, pass->options);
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
                      float finest_cell, guint finest_detail)
{
    float reach = vec3_length(box_size(tree_bounds(tree)));
    for (guint detail = finest_detail + 1; detail <= COARSEST_DETAIL; detail++) {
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

/*
 * A level's kd tree. Its planes give the drawing order between clusters. Leaves hold the finest
 * clusters, and any branch may hold coarser ones that stand for everything below it.
 */
#pragma once

#include "compile/level/order.h"
#include "compile/surface/weld.h"

/* How a quad is drawn, apart from where. */
typedef struct Look {
    guint paint;  /* Index into TextureSet.paints. */
    float weight; /* How much it shows. */
    float glow;   /* From 0, lit by the scene, to 1, unlit. */
    bool translucent;
    Vec3 light[4]; /* Multiplies the paint at each corner. */
    guint shade;   /* Index into Shades.near, or Shades.plains without a texture. */
} Look;

typedef struct Cluster {
    GArray *quads;
    guint detail;   /* 0 is the finest; each step doubles the size of cells and errors. */
    float distance; /* Metres from which it may stand for finer clusters. */
    Orders orders;
    Look *looks; /* By quad. */
} Cluster;

typedef struct Branch {
    struct Branch *child[2]; /* Below and above the plane; NULL in a leaf. */
    int axis;
    float split;
    GPtrArray *clusters; /* Finest first. Never empty in a leaf. */
} Branch;

/* Metres. Positions this close are one vertex on the console. */
#define WELD_TOLERANCE 0.001F

/* Takes `quads`, which must not be empty, and have the given detail. */
Branch *tree_build(GArray *quads, const GArray *materials, guint detail);

void tree_free(Branch *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Branch, tree_free)

/* Every Branch, parents first. */
GPtrArray *tree_branches(Branch *tree);

/* Every Cluster, in the order of tree_branches(). */
GPtrArray *tree_clusters(Branch *tree);

/* Of all clusters at and below `branch`. */
Box tree_bounds(const Branch *branch);

/* Makes cluster `index` of `branch` the finest there is in its place. */
void tree_prune(Branch *branch, guint index);

/* Untangles `quads` and adds them to `branch`, unless they are too many for one cluster. */
bool branch_add_cluster(Branch *branch, const GArray *quads, const GArray *materials, guint detail);

/* Numbers the distinct positions; `corners` gets four numbers for each quad, unless NULL. */
Welder *cluster_vertices(const GArray *quads, guint8 (*corners)[4]);

static inline Cluster *branch_cluster(const Branch *branch, guint index)
{
    return g_ptr_array_index(branch->clusters, index);
}

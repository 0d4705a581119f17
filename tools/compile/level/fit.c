#include "compile/level/fit.h"

#include "base/order.h"
#include "base/parallel.h"
#include "compile/level/detail.h"
#include "compile/level/partition.h"
#include "format/level.h"

/* Simplified as one. Their outline stays as fine as it was, so they should be many. */
#define CHUNK_QUADS 6000
/* Ten centimetres off: not much noticed even from close by. */
#define HARMLESS_DETAIL 2

typedef struct Chunks {
    GPtrArray *arrays; /* Of quads. */
    SimplifyOptions options;
} Chunks;

/* Takes `quads`. */
static void list_chunks(GArray *quads, Chunks *chunks)
{
    if (quads->len <= CHUNK_QUADS) {
        g_ptr_array_add(chunks->arrays, quads);
        return;
    }
    Partition parts = quads_partition(quads, chunks->options.materials);
    g_array_unref(quads);
    list_chunks(parts.sides[0], chunks);
    list_chunks(parts.sides[1], chunks);
}

static void simplify_chunk(gsize index, void *data)
{
    Chunks *chunks = data;
    g_autoptr(GArray) fine = chunks->arrays->pdata[index];
    GArray *coarse = quads_simplify(fine, chunks->options);
    chunks->arrays->pdata[index] = coarse->len > 0 ? coarse : g_array_copy(fine);
    if (coarse->len == 0)
        g_array_unref(coarse);
}

/* Tries the coarsest detail on two chunks, so that a hopeless level is refused at once. */
static bool is_hopeless(const Chunks *chunks, guint count, guint most)
{
    SimplifyOptions options = chunks->options;
    options.error = detail_error(COARSEST_FINEST);
    guint before = 0, after = 0;
    for (guint third = 1; third <= 2; third++) {
        const GArray *fine = chunks->arrays->pdata[chunks->arrays->len * third / 3];
        g_autoptr(GArray) coarse = quads_simplify(fine, options);
        before += fine->len;
        after += coarse->len;
    }
    return (double)count * after / before > 1.5 * most;
}

guint quads_fit(GArray **quads, guint most, guint coarsest, SimplifyOptions options)
{
    guint detail = 0;
    while ((*quads)->len > most && detail < coarsest) {
        g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        options.error = detail_error(++detail);
        Chunks chunks = { arrays, options };
        guint count = (*quads)->len;
        list_chunks(*quads, &chunks);
        if (detail == 1 && coarsest == COARSEST_FINEST && count > 2 * most &&
            is_hopeless(&chunks, count, most))
            detail = COARSEST_FINEST;
        else
            parallel_for("simplifying to fit", arrays->len, simplify_chunk, &chunks);
        *quads = quads_new();
        for (guint i = 0; i < arrays->len; i++)
            array_append_all(*quads, arrays->pdata[i]);
    }
    return detail;
}

static gsize cluster_bytes(const Cluster *cluster)
{
    g_autoptr(Welder) vertices = cluster_vertices(cluster->quads, NULL);
    return sizeof(DnLevelCluster) + DN_LEVEL_ALIGNMENT +
           welder_count(vertices) * 3 * sizeof(gint16) +
           cluster->quads->len * (sizeof(DnLevelFace) + 1 + PLANNED_ORDERS);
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
    return ORDER(y, x);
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

/* Drops coarse clusters with over `share` of the quads that they stand for. Returns what is left.
 */
static guint thin_out(Branch *branch, float share)
{
    guint finer = 0;
    if (branch->child[0])
        finer = thin_out(branch->child[0], share) + thin_out(branch->child[1], share);
    for (guint i = 0; i < branch->clusters->len;) {
        guint count = branch_cluster(branch, i)->quads->len;
        if (finer > 0 && (float)count > share * (float)finer) {
            g_ptr_array_remove_index(branch->clusters, i);
        } else {
            finer = count;
            i++;
        }
    }
    return finer;
}

static gsize finest_bytes(const Branch *branch)
{
    return sizeof(DnLevelNode) +
           (branch->child[0] ? finest_bytes(branch->child[0]) + finest_bytes(branch->child[1])
                             : cluster_bytes(branch_cluster(branch, 0)));
}

static void thin_to_fit(Branch *tree, gsize budget, int first_percent, int last_percent)
{
    for (int percent = first_percent; percent >= last_percent && tree_bytes(tree) > budget;
         percent -= 10)
        thin_out(tree, (float)percent / 100);
}

static void prune_to_fit(Branch *tree, gsize budget, guint first_detail, guint last_detail)
{
    gsize bytes = tree_bytes(tree);
    for (guint detail = first_detail; detail <= last_detail && bytes > budget; detail++) {
        g_autoptr(GArray) savings = list_savings(tree, detail);
        for (guint i = 0; i < savings->len && bytes > budget; i++) {
            const Saving *saving = &g_array_index(savings, Saving, i);
            tree_prune(saving->branch, saving->cluster);
            bytes -= saving->bytes;
        }
    }
}

void tree_fit(Branch *tree, gsize budget)
{
    thin_to_fit(tree, budget, 60, 40);
    prune_to_fit(tree, budget, 1, HARMLESS_DETAIL);
    /* Seeing less far is better than losing things that are near. */
    if (finest_bytes(tree) <= budget)
        thin_to_fit(tree, budget, 30, 0);
    prune_to_fit(tree, budget, HARMLESS_DETAIL + 1, COARSEST_FINEST);
}

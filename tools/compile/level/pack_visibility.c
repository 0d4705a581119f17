#include "compile/level/pack.h"

#include "base/bytes.h"
#include "compile/level/detail.h"
#include "compile/level/visibility.h"
#include "compile/level/winding.h"
#include "format/visibility.h"

#define TARGETS_PER_LEAF 8

static VisibilityTarget make_target(const Cluster *cluster, int facing, GPtrArray *owned)
{
    VisibilityTarget target = { box_empty(), NULL };
    GArray *faces = polygons_new();
    g_ptr_array_add(owned, faces);
    for (guint i = 0; i < cluster->quads->len; i++) {
        const Quad *quad = quads_at(cluster->quads, i);
        if (quad_facing(quad) != facing)
            continue;
        quad_to_polygons(quad, faces);
        target.box = box_union(target.box, quad_bounds(quad));
    }
    /* Simplified faces may lie just behind the source's, which would hide them. */
    if (faces->len > 0 && cluster->detail > 0)
        target.box = box_grown(target.box, 2 * detail_error(cluster->detail));
    else if (faces->len > 0)
        target.polygons = faces;
    return target;
}

/* NULL for a tree with too many leaves. */
static GByteArray *tree_visibility(Branch *tree, const LevelSource *source)
{
    g_autoptr(GPtrArray) branches = tree_branches(tree);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(VisibilityTarget));
    for (guint i = 0; i < branches->len; i++) {
        const Branch *branch = branches->pdata[i];
        for (int facing = 0; facing < TARGETS_PER_LEAF && !branch->child[0]; facing++) {
            VisibilityTarget target = make_target(branch_cluster(branch, 0), facing, owned);
            g_array_append_val(targets, target);
        }
    }
    if (targets->len > DN_VISIBILITY_MAX_TARGETS)
        return NULL;
    return visibility_compile(source, (const VisibilityTarget *)targets->data, targets->len,
                              LEVEL_VISIBILITY_BYTES);
}

void pack_visibility(Packer *packer, Branch *tree, const LevelSource *source)
{
    g_autoptr(GByteArray) visibility = tree_visibility(tree, source);
    if (!visibility)
        return;
    packer->header.visibility = packer_link(packer, packer->low, 4);
    put_bytes(packer->low, visibility->data, visibility->len);
}

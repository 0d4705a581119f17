/* Walks the tree from near to far, culling it and choosing each part's level of detail. */
#include "gfx/level/level.h"

enum {
    NORMAL_BITS = 12,
    SIDE_COUNT = 4,
    ALL_SIDES = (1 << SIDE_COUNT) - 1,
    DEEPEST_TREE = 128,
    DEEPEST_VERTEX = 130000, /* The vertex kernel's sums wrap beyond this. */
    NOMINAL_FOCAL_LENGTH = 256,
};

/* Laid out to meet a node's centre and half size in two runs of the multiplier. */
typedef struct Plane {
    int16_t normal[3], magnitude[3];
    int32_t offset;
} Plane;

typedef struct Walk {
    Plane forward, sides[SIDE_COUNT];
    DnFixed distance_scale; /* From a true distance to one at the nominal detail and lens. */
    int32_t near;
    /* How far past a side plane a vertex may be, in 256ths of its depth, and stay in range. */
    int32_t guard;
} Walk;

typedef struct Pending {
    uint16_t node;
    uint16_t sides; /* Those that its parent crosses. */
} Pending;

/* A plane through the eye, from its normal in view space. */
static Plane make_plane(const DnLevelPass *pass, DnVec3 normal)
{
    DnVec3 world = dn_matrix_direction_back(&pass->view->matrix, normal);
    const DnFixed parts[3] = { world.x, world.y, world.z };
    Plane plane = { .offset = 0 };
    for (int i = 0; i < 3; i++) {
        plane.normal[i] = (int16_t)dn_fixed_round(parts[i] * (1 << NORMAL_BITS));
        plane.magnitude[i] = (int16_t)dn_abs(plane.normal[i]);
        plane.offset -= plane.normal[i] * pass->eye[i];
    }
    return plane;
}

static void prepare(Walk *walk, const DnLevelPass *pass, DnFixed detail)
{
    const DnView *view = pass->view;
    walk->forward = make_plane(pass, (DnVec3){ 0, 0, DN_FIXED_ONE });
    walk->sides[0] = make_plane(pass, (DnVec3){ view->side_x, 0, view->side_xz });
    walk->sides[1] = make_plane(pass, (DnVec3){ -view->side_x, 0, view->side_xz });
    walk->sides[2] = make_plane(pass, (DnVec3){ 0, view->side_y, view->side_yz });
    walk->sides[3] = make_plane(pass, (DnVec3){ 0, -view->side_y, view->side_yz });

    walk->near = (view->camera.near >> pass->level->header->unit_log2) + 1;
    int32_t spare_pixels = DN_GUARD_BAND - dn_max(view->seen_width, view->seen_height) - 8;
    walk->guard =
        dn_mul_div(dn_min(view->side_x, view->side_y), spare_pixels, view->focal_length * 256);
    walk->distance_scale = dn_fixed_div(DN_FIX(NOMINAL_FOCAL_LENGTH), detail * view->focal_length);
}

/* A signed shift by this much would be a call. */
DN_INLINE int32_t to_units(int32_t height)
{
    return dn_fixed_mul(height, DN_FIXED_ONE >> NORMAL_BITS);
}

/* Gives the height of the box's centre above the plane, and returns how far the box reaches. */
DN_INLINE int32_t measure(const Plane *plane, const DnLevelNode *node, int32_t *height)
{
    const int16_t *factors = plane->normal, *box = node->centre;
    *height = dn_mac3(plane->offset, &factors, &box);
    return dn_mac3(0, &factors, &box);
}

/* Returns the sides that the node crosses, and by how much; or -1 if it is outside one. */
DN_INLINE int cull_sides(const Walk *walk, const DnLevelNode *node, int sides, int32_t *overshoot)
{
    const Plane *plane = walk->sides;
    for (int side = 1; side <= sides; side <<= 1, plane++) {
        if (!(sides & side))
            continue;
        int32_t height, reach = measure(plane, node, &height);
        if (height < -reach)
            return -1;
        if (height > reach)
            sides &= ~side;
        *overshoot = dn_max(*overshoot, reach - height);
    }
    return sides;
}

DN_INLINE bool any_leaf_visible(const uint8_t *visible, const DnLevelNode *node)
{
    const uint8_t *leaf = visible + node->first_leaf, *last = visible + node->last_leaf;
    while (leaf < last && !*leaf)
        leaf++;
    return *leaf;
}

/* Those of the cluster that the eye may see the front of. */
DN_INLINE uint32_t find_facings(const DnLevelPass *pass, const DnLevelNode *node,
                                const DnLevelCluster *cluster, const uint8_t *visible)
{
    uint32_t behind = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int32_t offset = pass->eye[axis] - node->centre[axis];
        behind =
            behind << 2 | (offset > node->half_size[axis]) | (offset < -node->half_size[axis]) << 1;
    }
    bool finest = !node->above && cluster == &pass->level->clusters[node->first_cluster];
    return (visible && finest ? visible[node->first_leaf] : UINT8_MAX) &
           ~(behind & cluster->upright);
}

/* Within a tenth of the true distance. It does not change as the camera turns, as view z would. */
DN_INLINE int32_t distance_to(const DnLevelNode *node, const int32_t eye[3])
{
    int32_t sum = 0, most = 0;
    for (int axis = 0; axis < 3; axis++) {
        int32_t gap = dn_abs(eye[axis] - node->centre[axis]) - node->half_size[axis];
        if (gap > 0) {
            sum += gap;
            most = dn_max(most, gap);
        }
    }
    return most + ((sum - most) >> 2);
}

/* The coarsest cluster that is good enough, or NULL to open the node. */
DN_INLINE const DnLevelCluster *choose_cluster(const Walk *walk, const DnLevelPass *pass,
                                               const DnLevelNode *node)
{
    const DnLevelCluster *finest = &pass->level->clusters[node->first_cluster];
    int candidates = node->cluster_count - !node->above;
    if (candidates > 0) {
        int32_t distance = dn_fixed_mul(distance_to(node, pass->eye), walk->distance_scale);
        for (const DnLevelCluster *cluster = finest + node->cluster_count - 1; candidates > 0;
             cluster--, candidates--)
            if (distance >= cluster->distance)
                return cluster;
    }
    return node->above ? NULL : finest;
}

DN_HOT(level_walk)
bool dn_level_walk(DnLevelPass *pass, const uint8_t *visible, int32_t far, DnFixed detail)
{
    Walk walk;
    prepare(&walk, pass, detail);
    const DnLevelNode *nodes = pass->level->nodes;
    Pending stack[DEEPEST_TREE], *top = stack;
    *top++ = (Pending){ 0, ALL_SIDES };
    int count = 0;
    int32_t deepest = 0;
    bool cut_off = false;

    while (top > stack) {
        int index = (--top)->node;
        const DnLevelNode *node = &nodes[index];
        pass->marks[index] = (uint16_t)count;
        int32_t overshoot = 0;
        int sides = cull_sides(&walk, node, top->sides, &overshoot);
        if (sides < 0 || (visible && !any_leaf_visible(visible, node)))
            continue;
        int32_t z, reach = measure(&walk.forward, node, &z);
        int32_t nearest = to_units(z - reach), farthest = to_units(z + reach);
        if (nearest > far || count == pass->item_capacity) {
            cut_off = true;
            continue;
        }

        const DnLevelCluster *cluster = choose_cluster(&walk, pass, node);
        if (cluster && farthest > 0 && farthest < DEEPEST_VERTEX) {
            pass->marks[index] |= DN_MARK_DRAWN;
            DnLevelItem *item = &pass->items[count++];
            item->node = node;
            item->cluster = cluster;
            item->facings = (uint8_t)find_facings(pass, node, cluster, visible);
            item->nearest = nearest;
            item->farthest = farthest;
            deepest = dn_max(deepest, farthest);
            item->flags = sides ? DN_ITEM_CLIPPED : 0;
            if (nearest <= walk.near ||
                (int32_t)((uint32_t)overshoot >> (NORMAL_BITS - 8)) > nearest * walk.guard)
                item->flags = DN_ITEM_CLIPPED | DN_ITEM_CHECKED;
        } else if (!cluster && top < stack + DEEPEST_TREE - 1) {
            pass->marks[index] = DN_MARK_OPENED;
            bool eye_above = pass->eye[node->axis] >= node->split;
            *top++ = (Pending){ eye_above ? index + 1 : node->above, sides };
            *top++ = (Pending){ eye_above ? node->above : index + 1, sides };
        }
    }
    pass->item_count = count;
    pass->deepest = deepest;
    return cut_off;
}

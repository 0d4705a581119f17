/* Finds the cluster, and the layer of it, in which a moving thing is drawn. */
#include "gfx/level/sight.h"

static bool touches(const DnLevelNode *node, const int32_t point[3], int32_t reach)
{
    for (int axis = 0; axis < 3; axis++)
        if (dn_abs(point[axis] - node->centre[axis]) > node->half_size[axis] + reach)
            return false;
    return true;
}

/* A moving thing, and the items from `first` up to `end` that are below the node reached so far. */
typedef struct Search {
    int32_t point[3], radius, depth;
    int first, end;
} Search;

/*
 * A thing that lies across a plane is right on neither side: drawn early, what is behind it on the
 * near side covers it; drawn late, it shows through what is before it on the far side. So it goes
 * late unless its centre is hidden.
 */
static bool is_hidden_across(DnLevelPass *pass, const Search *search, const DnLevelNode *node,
                             bool centre_is_near, int far_first)
{
    int32_t offset = search->point[node->axis] - node->split;
    int32_t overhang = search->radius - dn_abs(offset);
    if (overhang * pass->view->focal_length < search->depth || search->depth > pass->careful_depth)
        return false;
    /* This is the quicker question, and the answer is usually no. */
    if (centre_is_near) {
        int32_t across[3] = { search->point[0], search->point[1], search->point[2] };
        across[node->axis] = node->split + (offset < 0 ? overhang : -overhang) / 2;
        if (!dn_level_hides(pass, far_first, search->end, across, search->depth))
            return false;
    }
    return dn_level_hides(pass, search->first, search->end, search->point, search->depth);
}

/* The mark of the last drawn node that it stands in or on: a floor under it must come first. */
static uint16_t find_mark(DnLevelPass *pass, Search *search)
{
    const DnLevelNode *nodes = pass->level->nodes;
    int index = 0;
    while (pass->marks[index] & DN_MARK_OPENED) {
        const DnLevelNode *node = &nodes[index];
        bool eye_above = pass->eye[node->axis] >= node->split;
        int near = eye_above ? node->above : index + 1, far = eye_above ? index + 1 : node->above;
        int far_first = pass->marks[far] & DN_MARK_ITEM;
        bool centre_is_near = (search->point[node->axis] >= node->split) == eye_above;
        bool late = centre_is_near || touches(&nodes[near], search->point, search->radius) ||
                    dn_abs(search->point[node->axis] - node->split) < search->radius;
        if (late && !is_hidden_across(pass, search, node, centre_is_near, far_first)) {
            index = near;
            search->end = far_first;
        } else {
            index = far;
            search->first = far_first;
        }
    }
    return pass->marks[index];
}

static void admit(DnOccupant occupants[DN_LAYER_OCCUPANTS], const int32_t point[3], int32_t radius)
{
    DnOccupant *smallest = occupants;
    for (int i = 1; i < DN_LAYER_OCCUPANTS; i++)
        if (occupants[i].radius < smallest->radius)
            smallest = &occupants[i];
    if (radius <= smallest->radius)
        return;
    int16_t *centre = &smallest->centre.x;
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = (int16_t)dn_clamp(point[axis], -INT16_MAX, INT16_MAX);
    smallest->radius = (int16_t)radius;
}

static bool add_layers(const DnLevelPass *pass, DnLevelItem *item)
{
    DnLayers *layers = item->layers = dn_work_alloc(sizeof *layers);
    if (!layers)
        return false;
    layers->pass = pass;
    layers->item = item;
    for (int layer = 0; layer < DN_NEAR_LAYERS; layer++)
        for (int i = 0; i < DN_LAYER_OCCUPANTS; i++)
            layers->occupants[layer][i].radius = 0;
    dn_work_afterwards(pass->view, dn_level_admit_occupants, layers);
    return true;
}

int dn_level_place(void *data, DnVec3 centre, DnFixed radius)
{
    DnLevelPass *pass = data;
    const DnFixed *forward = pass->view->matrix.m[2];
    DnFixed depth = dn_fixed_from_wide(dn_dot3_wide(forward, &centre.x)) + forward[3];
    Search search = { .radius = dn_clamp(dn_level_units(pass->level, radius), 1, INT16_MAX),
                      .depth = dn_level_units(pass->level, depth),
                      .end = pass->item_count };
    dn_level_to_units(pass->level, centre, search.point);
    uint16_t mark = find_mark(pass, &search);
    DnLevelItem *item = &pass->items[mark & DN_MARK_ITEM];
    if (!(mark & DN_MARK_DRAWN) || item->layer_count == 0 || search.depth > pass->careful_depth)
        return item->slot;
    if (!item->layers && !add_layers(pass, item))
        return item->slot;

    int layer = 0;
    if (item->layer_count > 1) {
        int32_t nearest = dn_max(item->nearest, 0);
        layer = dn_mul_div(search.depth - nearest, item->layer_count, item->farthest - nearest + 1);
        layer = dn_clamp(layer, 0, item->layer_count - 1);
    }
    admit(item->layers->occupants[layer], search.point, search.radius);
    return item->slot + 1 + layer;
}

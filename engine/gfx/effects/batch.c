#include "gfx/effects/sprite.h"

#include <dn/billboard.h>

typedef struct Placed {
    DnFixed depth;
    int16_t x, y, width;
} Placed;

_Static_assert(32 * sizeof(Placed) <= DN_WORKER_SPARE_SIZE, "a batch fits on chip");

static void draw_batch(DnWorker *worker, const void *data)
{
    const DnBillboards *batch = data;
    const DnView *view = worker->view;
    Placed *placed = (Placed *)worker->spare;
    int count = 0;
    const DnVec3 *position = batch->positions;
    for (uint32_t shown = batch->shown; shown; shown >>= 1, position++) {
        DnAnchor anchor;
        if (!(shown & 1) || !dn_anchor(view, *position, &anchor))
            continue;
        int width = dn_anchor_pixels(&anchor, batch->width);
        placed[count] =
            (Placed){ anchor.depth, (int16_t)anchor.x, (int16_t)anchor.y, (int16_t)width };
        count += dn_anchor_shows(&anchor, view, width);
    }
    DnRoom room;
    if (!count || !dn_list_take(count, 0, &room))
        return;
    for (DnCommandWords *command = room.commands; count > 0; count--, command++, placed++) {
        int height = dn_texture_height_for(batch->texture, placed->width);
        dn_sprite_fill(command, batch->texture, view->mode, placed->x - (placed->width >> 1),
                       placed->y - (height >> 1), placed->width, height);
        dn_sort_command(worker, command, DN_CMD_SCALED_SPRITE, placed->depth);
    }
}

void dn_billboards_enclose(DnBillboards *batch)
{
    DnVec3 low = { DN_FIXED_MAX, DN_FIXED_MAX, DN_FIXED_MAX }, high = dn_vec3_negate(low);
    const DnVec3 *at = batch->positions;
    for (uint32_t shown = batch->shown; shown; shown >>= 1, at++) {
        if (shown & 1) {
            low = (DnVec3){ dn_min(low.x, at->x), dn_min(low.y, at->y), dn_min(low.z, at->z) };
            high = (DnVec3){ dn_max(high.x, at->x), dn_max(high.y, at->y), dn_max(high.z, at->z) };
        }
    }
    if (batch->shown) {
        batch->centre = dn_vec3_lerp(low, high, DN_FIXED_HALF);
        batch->radius = dn_vec3_length(dn_vec3_sub(high, batch->centre));
    }
}

/* Of those in front of the camera, or NULL. It counts all that are shown. */
static const DnVec3 *find_nearest(const DnView *view, const DnBillboards *batch, int *count)
{
    const DnFixed *forward = view->matrix.m[2];
    const DnVec3 *at = batch->positions, *nearest = NULL;
    DnFixed least = DN_FIXED_MAX;
    *count = 0;
    for (uint32_t shown = batch->shown; shown; shown >>= 1, at++) {
        if (!(shown & 1))
            continue;
        DnFixed depth = dn_fixed_from_wide(dn_dot3_wide(forward, &at->x)) + forward[3];
        ++*count;
        if (depth >= view->camera.near && depth < least) {
            least = depth;
            nearest = at;
        }
    }
    return nearest;
}

void dn_billboards_draw(DnView *view, const DnBillboards *batch)
{
    if (!batch->shown || batch->width <= 0)
        return;
    DnVec3 seen = dn_matrix_point(&view->matrix, batch->centre);
    if (dn_view_classify(view, seen, batch->radius + batch->width) == DN_HIDDEN)
        return;
    int count;
    const DnVec3 *nearest = find_nearest(view, batch, &count);
    if (!nearest)
        return;
    DnBillboards *kept = dn_work_alloc(sizeof *kept);
    if (!kept) {
        dn_list_drop(count);
        return;
    }
    *kept = *batch;
    /* Ground that a picture covers is behind it, so where the nearest shows, all do. */
    dn_work_sorted(view, &(DnSortedWork){ draw_batch, kept, seen.z, batch->radius, count, nearest,
                                          .radius = batch->width / 2 });
}

#include "sim/side/ground.h"

#include <dn/scene.h>
#include <string.h>

#define STEEPEST_FLOOR DN_FIX(1.2) /* The tangent of 50 degrees. */

static bool is_backwards(const DnGroundPath *path)
{
    DnVec2 first = path->points[0], last = path->points[path->count - 1];
    if (!dn_path_is_closed(path))
        return first.x > last.x;
    int64_t area = 0;
    for (int i = 1; i + 1 < path->count; i++)
        area += dn_vec2_cross_wide(dn_vec2_sub(path->points[i], first),
                                   dn_vec2_sub(path->points[i + 1], first)) >>
                16;
    return area < 0;
}

static void reverse(DnVec2 *points, int count)
{
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        DnVec2 kept = points[i];
        points[i] = points[j];
        points[j] = kept;
    }
}

static bool measure(const DnGroundPath *paths, int count, DnRect *bounds, int *pieces)
{
    const DnFixed extent = DN_FIX(DN_GROUND_EXTENT);
    *bounds = (DnRect){ 0 };
    *pieces = 0;
    for (const DnGroundPath *path = paths; path < paths + count; path++) {
        if (path->count < 2)
            return false;
        *pieces += path->count - 1;
        for (const DnVec2 *at = path->points; at < path->points + path->count; at++)
            *bounds = (DnRect){ { dn_min(bounds->min.x, at->x), dn_min(bounds->min.y, at->y) },
                                { dn_max(bounds->max.x, at->x), dn_max(bounds->max.y, at->y) } };
    }
    return bounds->max.x - extent <= bounds->min.x && bounds->max.y - extent <= bounds->min.y;
}

DnPiece dn_piece_make(const DnGroundPath *path, DnVec2 a, DnVec2 b)
{
    DnFixed top = dn_min(a.y, b.y), bottom = dn_max(a.y, b.y);
    bool is_steep = (int64_t)(bottom - top) << 16 > dn_mul_wide(dn_abs(b.x - a.x), STEEPEST_FLOOR);
    return (DnPiece){ a.x <= b.x ? a : b, a.x <= b.x ? b : a, top,      bottom, path,
                      path->uses,         is_steep,           b.x < a.x };
}

static int column_of(const DnGroundIndex *index, DnFixed x)
{
    return (x >> DN_GROUND_COLUMN_BITS) - index->first_column;
}

/* A counting sort, which fills each column from its end. */
static bool file_pieces(DnGroundIndex *index, const DnPiece *pieces, int count, DnArena *arena)
{
    for (const DnPiece *at = pieces; at < pieces + count; at++)
        for (int i = column_of(index, at->left.x); i <= column_of(index, at->right.x); i++)
            index->starts[i]++;
    for (int i = 0; i < index->columns; i++)
        index->starts[i + 1] += index->starts[i];
    index->pieces = DN_NEW(arena, const DnPiece *, index->starts[index->columns]);
    if (!index->pieces)
        return false;
    for (const DnPiece *at = pieces; at < pieces + count; at++)
        for (int i = column_of(index, at->left.x); i <= column_of(index, at->right.x); i++)
            index->pieces[--index->starts[i]] = at;
    return true;
}

static bool make_index(DnGround2 *ground, DnRect bounds, int piece_count, DnArena *arena)
{
    DnGroundIndex *index = DN_NEW(arena, DnGroundIndex, 1);
    DnPiece *pieces = DN_NEW(arena, DnPiece, piece_count);
    if (!index || !pieces)
        return false;
    index->first_column = bounds.min.x >> DN_GROUND_COLUMN_BITS;
    index->columns = column_of(index, bounds.max.x) + 1;
    index->starts = DN_NEW(arena, uint32_t, index->columns + 1);
    ground->index = index;
    int count = 0;
    for (const DnGroundPath *path = ground->paths; path < ground->paths + ground->path_count;
         path++)
        for (int i = 0; i + 1 < path->count; i++)
            pieces[count++] = dn_piece_make(path, path->points[i], path->points[i + 1]);
    return index->starts && file_pieces(index, pieces, count, arena);
}

static void settle_triggers(const DnGround2 *ground, DnTrigger *triggers)
{
    const DnFixed slack = DN_FIX(16); /* For one that was put a little under its path. */
    for (int i = 0; i < ground->trigger_count; i++) {
        DnTrigger trigger = triggers[i];
        DnGroundHit hit;
        if (dn_ground_below(ground, (DnVec2){ trigger.position.x, trigger.position.y - slack },
                            DN_FIXED_MAX, DN_GROUND_FLOORS, &hit))
            trigger.position = hit.point;
        int place = i;
        for (; place > 0 && triggers[place - 1].position.x > trigger.position.x; place--)
            triggers[place] = triggers[place - 1];
        triggers[place] = trigger;
    }
}

DnResult dn_ground_finish(DnGroundPath *paths, int path_count, DnTrigger *triggers,
                          int trigger_count, DnArena *arena, const DnGround2 **out)
{
    DnRect bounds;
    int piece_count;
    if (!measure(paths, path_count, &bounds, &piece_count))
        return DN_ERR_ARGUMENT;
    for (int i = 0; i < path_count; i++)
        if (is_backwards(&paths[i]))
            reverse((DnVec2 *)paths[i].points, paths[i].count);
    DnGround2 *ground = DN_NEW(arena, DnGround2, 1);
    if (!ground)
        return DN_ERR_NO_RAM;
    *ground =
        (DnGround2){ paths, triggers, path_count, trigger_count, .edition = dn_assets_edition() };
    if (!make_index(ground, bounds, piece_count, arena))
        return DN_ERR_NO_RAM;
    settle_triggers(ground, triggers);
    *out = ground;
    return DN_OK;
}

static void *copy(DnArena *arena, const void *items, int count, size_t size)
{
    void *room = dn_arena_alloc_zeroed(arena, (size_t)count, size, _Alignof(void *));
    return room && count ? memcpy(room, items, (size_t)count * size) : room;
}

static DnResult copy_and_finish(const DnGroundDesc *desc, const DnGround2 **out)
{
    DnArena *arena = desc->arena;
    DnGroundPath *paths = copy(arena, desc->paths, desc->path_count, sizeof *paths);
    DnTrigger *triggers = copy(arena, desc->triggers, desc->trigger_count, sizeof *triggers);
    if (!paths || !triggers)
        return DN_ERR_NO_RAM;
    for (int i = 0; i < desc->path_count; i++) {
        paths[i].points = copy(arena, paths[i].points, paths[i].count, sizeof(DnVec2));
        if (!paths[i].points)
            return DN_ERR_NO_RAM;
    }
    return dn_ground_finish(paths, desc->path_count, triggers, desc->trigger_count, arena, out);
}

DnResult dn_ground_make(const DnGroundDesc *desc, const DnGround2 **out)
{
    DnArenaMark mark = dn_arena_mark(desc->arena);
    *out = NULL;
    DnResult result = copy_and_finish(desc, out);
    if (result != DN_OK)
        dn_arena_rewind(desc->arena, mark);
    return result;
}

uint32_t dn_ground_refresh(const DnGround2 *ground)
{
    const DnGroundSource *source = ground->source;
    if (source && ground->edition != dn_assets_edition()) {
        DnGround2 *stale = (DnGround2 *)ground;
        const DnGround2 *fresh;
        if (source->read(source->map, source->arena, &fresh) == DN_OK)
            *stale = *fresh;
        stale->edition = dn_assets_edition();
    }
    return ground->edition;
}

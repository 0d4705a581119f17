#include "gfx/road/road.h"

#include "sim/maths.h"
#include "sim/side/ground.h"

#define LEAST_SCALE DN_FIX(0.25)
#define MOST_SCALE DN_FIX(2)

enum { DEFAULT_HORIZON = 64 };

static DnResult find_picture(DnAssetId asset, DnRoadPicture *picture)
{
    if (!asset)
        return DN_OK;
    DnResult result = dn_texture_find(asset, &picture->frames, &picture->count);
    if (result == DN_OK) {
        picture->width = (picture->frames->size >> 8) * 8;
        picture->height = picture->frames->size & 0xFF;
    }
    return result;
}

static DnResult describe(const DnRoadDesc *desc, DnRoad *road)
{
    *road = (DnRoad){ .back = dn_or_default(desc->back, DN_FIX(0.8)),
                      .front = dn_or_default(desc->front, DN_FIX(1.15)),
                      .horizon = desc->horizon ? desc->horizon : DEFAULT_HORIZON,
                      .desc = *desc,
                      .edition = dn_assets_edition() };
    if (!(desc->top || desc->edge || desc->fill) || road->back < LEAST_SCALE ||
        road->back > road->front || road->front > MOST_SCALE || desc->thickness < 0)
        return DN_ERR_ARGUMENT;
    DnResult result = find_picture(desc->top, &road->top);
    if (result == DN_OK)
        result = find_picture(desc->edge, &road->edge);
    return result == DN_OK ? find_picture(desc->fill, &road->fill) : result;
}

DnResult dn_road_make(const DnRoadDesc *desc, const DnRoad **out)
{
    *out = NULL;
    DnRoad described;
    DnResult result = describe(desc, &described);
    if (result != DN_OK)
        return result;
    dn_ground_refresh(desc->ground);
    int length = dn_or_default(described.top.width,
                               dn_or_default(described.edge.width, described.fill.width));
    const DnRoadCut cut = { desc->ground, desc->look ? desc->look : "ground",
                            dn_fixed_from_int(length),
                            dn_fixed_from_int(dn_or_default(described.fill.height, length)),
                            desc->thickness };
    DnArena *arena = desc->arena ? desc->arena : dn_arena_scene(DN_RAM_HIGH);
    DnArenaMark mark = dn_arena_mark(arena);
    DnRoad *road = DN_NEW(arena, DnRoad, 1);
    DnRoadTile *tiles = DN_NEW(arena, DnRoadTile, dn_road_cut(&cut, NULL));
    if (!road || !tiles) {
        dn_arena_rewind(arena, mark);
        return DN_ERR_NO_RAM;
    }
    *road = described;
    road->tiles = tiles;
    road->tile_count = dn_road_cut(&cut, tiles);
    road->widest = dn_max(cut.floor_length, cut.wall_length) / 2 * 3;
    *out = road;
    return DN_OK;
}

void dn_road_refresh(const DnRoad *road)
{
    if (road->edition == dn_assets_edition())
        return;
    DnRoad *stale = (DnRoad *)road;
    const DnRoad *fresh;
    stale->tile_count = 0;
    stale->edition = dn_assets_edition();
    if (dn_road_make(&road->desc, &fresh) == DN_OK)
        *stale = *fresh;
}

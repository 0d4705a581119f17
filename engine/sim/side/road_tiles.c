#include "sim/side/road_tiles.h"

#include "sim/side/ground.h"

#include <stdlib.h>
#include <string.h>

typedef struct Cutter {
    const DnRoadCut *cut;
    const DnGroundPath *path;
    DnRoadTile *tiles;
    int count;
    uint16_t number;
} Cutter;

/* To the underside of the path's own body, measured a little `inwards` to be clear of corners. */
static DnFixed drop_at(const Cutter *cutter, DnVec2 point, DnFixed inwards)
{
    const DnGroundPath *path = cutter->path;
    if (cutter->cut->thickness && !dn_path_is_closed(path))
        return cutter->cut->thickness;
    DnFixed drop = DN_ROAD_BOTTOMLESS, x = point.x + inwards;
    for (DnPieces near = dn_ground_between(cutter->cut->ground, x, x); near.at < near.end;) {
        const DnPiece *piece = *near.at++;
        if (piece->path != path || !piece->is_underside || piece->left.x >= x || piece->right.x < x)
            continue;
        DnFixed depth = dn_piece_y(piece, point.x) - point.y;
        if (depth >= 0)
            drop = dn_min(drop, depth);
    }
    return drop;
}

static DnVec2 part_way(DnVec2 from, DnVec2 way, int part, int parts)
{
    return (DnVec2){ from.x + dn_mul_div(way.x, part, parts),
                     from.y + dn_mul_div(way.y, part, parts) };
}

static void cut_piece(Cutter *cutter, DnVec2 from, DnVec2 to)
{
    DnVec2 way = dn_vec2_sub(to, from);
    if (!way.x && !way.y)
        return;
    bool is_wall = dn_piece_make(cutter->path, from, to).is_steep;
    DnTileSide side = way.x > 0 ? DN_TILE_FLOOR : DN_TILE_CEILING;
    DnFixed length = is_wall ? cutter->cut->wall_length : cutter->cut->floor_length;
    int parts = dn_max((dn_abs(is_wall ? way.y : way.x) + length / 2) / length, 1);
    for (int i = 0; cutter->tiles && i < parts; i++) {
        DnRoadTile tile = { part_way(from, way, i, parts), part_way(from, way, i + 1, parts),
                            .number = cutter->number++, .side = is_wall ? DN_TILE_WALL : side };
        tile.left = dn_min(tile.from.x, tile.to.x);
        if (way.x > 0) {
            tile.from_drop = drop_at(cutter, tile.from, 1);
            tile.to_drop = drop_at(cutter, tile.to, 0);
        }
        cutter->tiles[cutter->count + i] = tile;
    }
    cutter->count += parts;
}

static void cut_path(Cutter *cutter)
{
    const DnVec2 *first = cutter->path->points, *last = first + cutter->path->count - 1;
    for (const DnVec2 *at = first; at < last; at++)
        cut_piece(cutter, at[0], at[1]);
    DnVec2 down = { 0, cutter->cut->thickness };
    if (!down.y || dn_path_is_closed(cutter->path))
        return;
    cut_piece(cutter, *last, dn_vec2_add(*last, down));
    for (const DnVec2 *at = last; at > first; at--)
        cut_piece(cutter, dn_vec2_add(at[0], down), dn_vec2_add(at[-1], down));
    cut_piece(cutter, dn_vec2_add(*first, down), *first);
}

static int compare_tiles(const void *a, const void *b)
{
    DnFixed first = ((const DnRoadTile *)a)->left, second = ((const DnRoadTile *)b)->left;
    return (first > second) - (first < second);
}

int dn_road_cut(const DnRoadCut *cut, DnRoadTile *tiles)
{
    Cutter cutter = { cut, .tiles = tiles };
    for (int i = 0; i < cut->ground->path_count; i++) {
        cutter.path = &cut->ground->paths[i];
        cutter.number = 0;
        if (cutter.path->look && strcmp(cutter.path->look, cut->look) == 0)
            cut_path(&cutter);
    }
    if (tiles)
        qsort(tiles, (size_t)cutter.count, sizeof *tiles, compare_tiles);
    return cutter.count;
}

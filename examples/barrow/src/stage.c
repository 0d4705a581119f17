#include "game.h"

#define LEDGE_BACK DN_FIX(0.9)
#define LEDGE_FRONT DN_FIX(1.08)
#define LEDGE_THICKNESS DN_FIX(10)
#define FLOOR_SEARCH DN_FIX(64)

enum { MAX_TRIGGERS = 32, ACTOR_ROOM = 64 * 1024 };

const Level levels[LEVEL_COUNT] = {
    { "THE BLIGHTED MOOR", SCENE_MOOR, ASSET_MOOR, ASSET_MOOR_MUSIC, ASSET_MOOR_TOP,
      ASSET_MOOR_EDGE, ASSET_MOOR_FILL, ASSET_ROPE },
    { "THE HALL UNDER THE HILL", SCENE_CRYPT, ASSET_CRYPT, ASSET_CRYPT_MUSIC, ASSET_CRYPT_TOP,
      ASSET_CRYPT_EDGE, ASSET_CRYPT_FILL, ASSET_CHAIN },
};

const DnSprite *find_sheet(DnAssetId sheet)
{
    const DnSprite *sprite;
    DN_CHECK(dn_sprite_find(sheet, &sprite));
    return sprite;
}

static void make_roads(Stage *stage)
{
    const Level *level = stage->level;
    DN_CHECK(dn_road_make(
        &(DnRoadDesc){ stage->ground, .top = level->top, .edge = level->edge, .fill = level->fill },
        &stage->road));
    DN_CHECK(dn_road_make(&(DnRoadDesc){ stage->ground, "ledge", ASSET_SLAB_TOP, ASSET_SLAB_EDGE,
                                         .back = LEDGE_BACK, .front = LEDGE_FRONT,
                                         .thickness = LEDGE_THICKNESS },
                          &stage->ledges));
    DN_CHECK(dn_road_make(&(DnRoadDesc){ stage->ground, "bar", .edge = level->bar,
                                         .back = DN_FIXED_ONE, .front = DN_FIXED_ONE },
                          &stage->bars));
}

void stage_open(Stage *stage, const Level *level)
{
    DnArena *arena = dn_arena_scene(DN_RAM_HIGH);
    *stage = (Stage){ level, .things = find_sheet(ASSET_THINGS), .props = find_sheet(ASSET_PROPS) };
    DN_CHECK(dn_texture_find(ASSET_SHADOW, &stage->shadow, NULL));
    DN_CHECK(dn_map_open(level->map, &stage->map));
    DN_CHECK(dn_ground_from_map(stage->map, arena, &stage->ground));
    DN_CHECK(stage->ground->trigger_count > MAX_TRIGGERS ? DN_ERR_FULL : DN_OK);
    make_roads(stage);
    void *room = dn_arena_alloc(arena, ACTOR_ROOM);
    DN_CHECK(room ? DN_OK : DN_ERR_NO_RAM);
    stage->actor_room = dn_arena_make(room, ACTOR_ROOM);
}

/* The floor near a point; or else the point. */
DnVec2 stage_floor(const Stage *stage, DnVec2 point)
{
    DnGroundHit hit;
    return dn_ground_below(stage->ground, (DnVec2){ point.x, point.y - FLOOR_SEARCH / 2 },
                           3 * FLOOR_SEARCH, DN_GROUND_SOLID, &hit)
               ? hit.point
               : point;
}

/* Layer by layer, since dn_blackout() would take the fog away. */
void stage_darken(const Stage *stage, DnFixed depth, DnFixed seconds)
{
    for (int i = 0; i < dn_map_layer_count(stage->map); i++)
        dn_palette_blend(dn_map_layer_palette(stage->map, i), DN_RGB(0, 0, 0), depth, seconds);
}

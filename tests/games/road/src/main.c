/* Logs what a map's objects become, and draws its road: still, then scrolled, then far away. */
#include <dn/dn.h>

#include "assets.h"

static DnResult log_crate(DnActor *actor)
{
    DnVec2 feet = dn_actor_feet(actor);
    dn_log("crate on %d %d", (int)dn_fixed_round(feet.x), (int)dn_fixed_round(feet.y));
    return DN_OK;
}

static void log_objects(const DnMap *map, const DnGround2 *ground)
{
    for (const DnGroundPath *at = ground->paths; at < ground->paths + ground->path_count; at++)
        dn_log("%s: %d points from %d, uses %d, surface %d", at->look, at->count,
               (int)dn_fixed_round(at->points->x), at->uses, at->surface);
    DnVec2 gate = ground->triggers->position;
    dn_log("%s at %d %d", ground->triggers->name, (int)dn_fixed_round(gate.x),
           (int)dn_fixed_round(gate.y));
    static const DnBehaviour crate = { "crate", .start = log_crate };
    DnActors *actors;
    DN_CHECK(dn_actors_make(&(DnActorsDesc){ .map = map, .arena = dn_arena_scene(DN_RAM_HIGH) },
                            &actors));
    DN_CHECK(dn_actors_populate2(actors, (const DnBehaviour *[]){ &crate, NULL }));
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    DnMap *map;
    const DnGround2 *ground;
    const DnRoad *road;
    DN_CHECK(dn_map_open(ASSET_COURSE, &map));
    DN_CHECK(dn_ground_from_map(map, dn_arena_scene(DN_RAM_HIGH), &ground));
    log_objects(map, ground);
    dn_log("no picture: %s",
           dn_result_name(dn_road_make(&(DnRoadDesc){ .ground = ground }, &road)));
    DN_CHECK(dn_road_make(&(DnRoadDesc){ ground, NULL, ASSET_TOP, ASSET_EDGE, ASSET_FILL,
                                         DN_FIX(0.75), .front = DN_FIX(1.25) },
                          &road));
    static const DnCamera2 cameras[] = { { { 0, 0 } },
                                         { { DN_FIX(160), 0 } },
                                         { { DN_FIX(-100), DN_FIX(9000) } } };
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        dn_road_draw(frame, road, cameras[dn_frame_number(frame) / 5 % 3]);
        dn_frame_end(frame);
    }
}

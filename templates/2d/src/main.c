/* Run, jump and swing to the gems. Lengths are pixels in 16.16 fixed point, with +y down. */
#include <dn/dn.h>

#include "assets.h"

#define STEP (DN_FIXED_ONE / 60) /* Seconds. */
#define PIT DN_FIX(300)

typedef struct Game {
    DnMap *map;
    const DnGround2 *ground;
    const DnRoad *road, *ledges, *ropes;
    DnActors *actors;
    DnFighter hero;
    DnBody body; /* What actors feel of the hero. */
    DnSequencer hero_look, gem_look;
    int gems;
} Game;

static const DnFighterDesc moves = { .body.height = DN_FIX(48),
                                     .reach = DN_FIX(56),
                                     .jump_height = DN_FIX(66) };

/* Each stance that is left out shows clip 0, which is `idle`. */
static const uint8_t clips[DN_STANCE_COUNT] = {
    [DN_STANCE_WALK] = HERO_CLIP_RUN,     [DN_STANCE_JUMP] = HERO_CLIP_JUMP,
    [DN_STANCE_FALL] = HERO_CLIP_FALL,    [DN_STANCE_CROUCH] = HERO_CLIP_CROUCH,
    [DN_STANCE_CRAWL] = HERO_CLIP_CROUCH, [DN_STANCE_HANG] = HERO_CLIP_HANG,
    [DN_STANCE_SWING] = HERO_CLIP_HANG,
};

static void touch_gem(DnActor *actor, int player, bool entered)
{
    (void)player, (void)entered;
    Game *game = actor->actors->desc.game;
    dn_log("gems: %d", ++game->gems); /* `dione run` prints the log. */
    dn_actor_remove(actor);
}

static void draw_gem(const DnActor *actor, DnCanvas *canvas, DnVec2 centre)
{
    const Game *game = actor->actors->desc.game;
    dn_sprite_draw(canvas, game->gem_look.sprite, game->gem_look.frame, centre, NULL);
}

/* The map's objects of the class "gem" become these. */
static const DnBehaviour gem = {
    "gem", { DN_FIX(8), DN_FIX(8), 0 }, .touch = touch_gem, .draw2 = draw_gem
};

static void place_hero(Game *game)
{
    DnVec3 start = dn_map_entity(game->map, dn_map_find_entity(game->map, "start", 0)).position;
    game->hero = dn_fighter_make(&moves, game->ground, dn_vec3_xy(start));
    dn_body_place2(&game->body, dn_mover_box(&game->hero.mover));
}

static DnSequencer look_of(DnAssetId sheet)
{
    const DnSprite *sprite;
    DN_CHECK(dn_sprite_find(sheet, &sprite));
    return dn_sequencer_make(sprite, 0);
}

static void load(Game *game)
{
    /* DN_CHECK halts with the cause on screen if a call fails. */
    DnArena *arena = dn_arena_scene(DN_RAM_HIGH);
    DN_CHECK(dn_map_open(ASSET_LEVEL, &game->map));
    DN_CHECK(dn_ground_from_map(game->map, arena, &game->ground));
    DN_CHECK(dn_road_make(
        &(DnRoadDesc){ game->ground, .top = ASSET_TOP, .edge = ASSET_EDGE, .fill = ASSET_FILL },
        &game->road));
    DN_CHECK(dn_road_make(&(DnRoadDesc){ game->ground, "ledge", ASSET_TOP, .fill = ASSET_FILL,
                                         .thickness = DN_FIX(14) },
                          &game->ledges));
    DN_CHECK(dn_road_make(&(DnRoadDesc){ game->ground, "bar", .edge = ASSET_ROPE,
                                         .back = DN_FIXED_ONE, .front = DN_FIXED_ONE },
                          &game->ropes));
    DN_CHECK(dn_actors_make(&(DnActorsDesc){ .map = game->map, .game = game, .arena = arena },
                            &game->actors));
    DN_CHECK(dn_actors_populate2(game->actors, (const DnBehaviour *[]){ &gem, NULL }));
    game->actors->players[0] = &game->body;
    game->hero_look = look_of(ASSET_HERO);
    game->gem_look = look_of(ASSET_GEM);
    place_hero(game);
}

static void step(Game *game, const DnPad *pad)
{
    DnFighterInput input = { pad->x, pad->held & DN_BUTTON_DOWN, .jump = pad->held & DN_BUTTON_A };
    dn_fighter_step(&game->hero, game->ground, input, STEP);
    dn_body_move2(&game->body, dn_mover_box(&game->hero.mover));
    if (game->hero.mover.feet.y > PIT)
        place_hero(game);
    dn_actors_step(game->actors, STEP);
    dn_actors_touch(game->actors);
    dn_sequencer_keep(&game->hero_look, clips[game->hero.stance]);
    dn_sequencer_advance(&game->hero_look, STEP);
    dn_sequencer_advance(&game->gem_look, STEP);
}

static void draw(DnFrame *frame, const Game *game)
{
    /* Frames fall between steps; blending keeps motion smooth, on PAL too. */
    DnFixed blend = dn_frame_blend(frame);
    DnVec2 feet = dn_vec2_lerp(game->hero.mover.last_feet, game->hero.mover.feet, blend);
    DnCamera2 camera = dn_camera2_centred(feet, dn_screen_size(), dn_map_bounds(game->map));
    dn_map_draw(frame, game->map, camera);
    dn_road_draw(frame, game->road, camera);
    dn_road_draw(frame, game->ledges, camera);
    dn_road_draw(frame, game->ropes, camera);

    DnCanvas *canvas = dn_canvas_begin(frame, &(DnCanvasDesc){ .camera = camera });
    dn_actors_draw2(game->actors, canvas, dn_camera2_view(camera, dn_screen_size()), blend);
    dn_sprite_draw(canvas, game->hero_look.sprite, game->hero_look.frame, feet,
                   &(DnSpriteStyle){ .flip = game->hero.facing < 0 ? DN_FLIP_X : DN_FLIP_NONE });
    dn_text_print(2, 2, DN_TEXT_YELLOW, "GEMS %d", game->gems);
}

int main(void)
{
    static Game game;
    DN_CHECK(dn_init(NULL));
    load(&game);
    dn_text_put(15, 2, DN_TEXT_WHITE,
                DN_TEXT_LEFT DN_TEXT_RIGHT " RUN A JUMP " DN_TEXT_DOWN "+A DROP");
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            step(&game, dn_pad(DN_PORT_1));
        draw(frame, &game);
        dn_frame_end(frame);
    }
}

/* Run through the level and collect the gems. */
#include <dn/dn.h>
#include <string.h>

#include "assets.h"

/* Lengths are pixels in 16.16 fixed point, and there are 60 steps a second. */
#define STEP DN_FIX(1.0 / 60)
#define GEM_REACH DN_FIX(22)
#define CALM_SPEED DN_FIX(160) /* At which the hero's clips play as they were timed. */

enum { MAX_THINGS = 256, SPRING_STEPS = 12 };

typedef struct Thing {
    DnVec2 position;
    DnAngle angle;
    int object;  /* Its index in the level. */
    bool spring; /* Else it is a gem. */
    bool taken;
    int stretched; /* Steps for which a spring stays so. */
} Thing;

typedef struct Game {
    const DnTerrain *terrain;
    DnMap *picture;
    const DnSprite *spring, *gem;
    DnDasher hero;
    DnSequencer hero_clip;
    Thing things[MAX_THINGS];
    int thing_count, score, steps;
    uint32_t edition; /* Of the assets, when the things were placed. */
} Game;

/* Objects may have any type and properties: give them their meaning here. */
static void place_things(Game *game)
{
    game->edition = dn_assets_edition();
    game->thing_count = 0;
    for (int i = 0; i < dn_terrain_entity_count(game->terrain); i++) {
        DnEntity object = dn_terrain_entity(game->terrain, i);
        DnVec2 position = dn_vec3_xy(object.position);
        bool spring = strcmp(object.type, "spring") == 0;
        if (!spring && strcmp(object.type, "gem") != 0)
            continue;
        DN_ASSERT(game->thing_count < MAX_THINGS, "raise MAX_THINGS");
        DnAngle angle = (DnAngle)(dn_terrain_entity_number(game->terrain, i, "angle", 0) / 360);
        game->things[game->thing_count++] = (Thing){ position, angle, i, .spring = spring };
    }
}

static void step(Game *game)
{
    if (game->edition != dn_assets_edition()) /* `dione run --watch` has brought an edit. */
        place_things(game);
    DnDasher *hero = &game->hero;
    dn_dasher_step(hero, game->terrain, dn_dasher_input(dn_pad(DN_PORT_1)), STEP);
    if (hero->events & DN_DASHER_FELL)
        *hero = dn_dasher_make(dn_terrain_start(game->terrain), DN_DASHER_RADIUS);

    dn_sequencer_keep(&game->hero_clip, hero->rolling ? HERO_CLIP_ROLL : HERO_CLIP_RIDE);
    game->hero_clip.speed = dn_fixed_div(dn_vec2_length(hero->velocity), CALM_SPEED);
    dn_sequencer_advance(&game->hero_clip, STEP);

    DnRect reach = dn_rect_grow((DnRect){ hero->position, hero->position }, GEM_REACH);
    for (Thing *thing = game->things; thing < game->things + game->thing_count; thing++) {
        if (thing->spring) {
            bool sprung = hero->events & DN_DASHER_SPRUNG && hero->spring == thing->object;
            thing->stretched = sprung ? SPRING_STEPS : dn_max(thing->stretched - 1, 0);
        } else if (!thing->taken && dn_rect_contains(reach, thing->position)) {
            thing->taken = true;
            dn_log("gems: %d", ++game->score); /* `dione run` prints the log. */
        }
    }
    game->steps++;
}

static void draw(DnFrame *frame, const Game *game)
{
    /* Frames fall between steps; blending keeps motion smooth, on PAL too. */
    const DnDasher *hero = &game->hero;
    DnVec2 centre = dn_dasher_centre(hero, dn_frame_blend(frame));
    DnCamera2 camera =
        dn_camera2_centred(centre, dn_screen_size(), dn_terrain_bounds(game->terrain));
    dn_map_draw(frame, game->picture, camera);

    DnCanvas *canvas = dn_canvas_begin(frame, &(DnCanvasDesc){ .camera = camera });
    int glint = game->steps / 6 % dn_sprite_frame_count(game->gem);
    for (const Thing *thing = game->things; thing < game->things + game->thing_count; thing++) {
        if (thing->spring)
            dn_sprite_draw(canvas, game->spring, thing->stretched > 0, thing->position,
                           &(DnSpriteStyle){ .turn = thing->angle });
        else if (!thing->taken)
            dn_sprite_draw(canvas, game->gem, glint, thing->position, NULL);
    }
    dn_sprite_draw(canvas, game->hero_clip.sprite, game->hero_clip.frame, centre,
                   &(DnSpriteStyle){ .flip = hero->facing_left ? DN_FLIP_X : DN_FLIP_NONE,
                                     .turn = hero->rolling ? 0 : hero->angle });
    dn_text_print(2, 2, DN_TEXT_YELLOW, "GEMS %d", game->score);
}

int main(void)
{
    /* DN_CHECK halts with the cause on screen if a call fails. */
    DN_CHECK(dn_init(NULL));
    static Game game;
    const DnSprite *hero;
    DN_CHECK(dn_terrain_open(ASSET_LEVEL, &game.terrain, &game.picture));
    DN_CHECK(dn_sprite_find(ASSET_HERO, &hero));
    DN_CHECK(dn_sprite_find(ASSET_SPRING, &game.spring));
    DN_CHECK(dn_sprite_find(ASSET_GEM, &game.gem));

    game.hero = dn_dasher_make(dn_terrain_start(game.terrain), DN_DASHER_RADIUS);
    game.hero_clip = dn_sequencer_make(hero, HERO_CLIP_RIDE);
    place_things(&game);
    dn_text_put(16, 2, DN_TEXT_WHITE,
                DN_TEXT_LEFT DN_TEXT_RIGHT " RUN  " DN_TEXT_DOWN " ROLL  A JUMP");

    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            step(&game);
        draw(frame, &game);
        dn_frame_end(frame);
    }
}

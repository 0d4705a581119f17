/* Fly about and collect the gems. */
#include <dn/dn.h>
#include <stdlib.h>

#include "assets.h"

enum { GEM_COUNT = 24, FIELD_METRES = 60 };

/* Lengths are metres in 16.16 fixed point. Rates are per step; there are 60 steps a second. */
#define THRUST DN_FIX(0.012)
#define DRAG DN_FIX(0.96)
#define TURN_RATE DN_DEGREES(2)
#define REACH DN_FIX(1.6)

typedef struct Ship {
    DnVec3 position, velocity;
    DnAngle yaw;
    DnFixed lean; /* -1 to 1. */
} Ship;

typedef struct Game {
    Ship ship, ship_before;
    DnVec3 gems[GEM_COUNT];
    DnAngle spin;
    int score;
} Game;

typedef struct Art {
    const DnMesh *ship, *gem;
    const DnSky *sky;
    const DnFloor *ground;
} Art;

static DnVec3 ahead(DnAngle yaw, DnFixed distance)
{
    return dn_vec3_scale((DnVec3){ -dn_sin(yaw), 0, -dn_cos(yaw) }, distance);
}

static DnVec3 random_place(void)
{
    return (DnVec3){ dn_fixed_from_int(rand() % FIELD_METRES - FIELD_METRES / 2), DN_FIX(1),
                     dn_fixed_from_int(-4 - rand() % FIELD_METRES) };
}

static void fly(Ship *ship, const DnPad *pad)
{
    ship->yaw -= dn_fixed_mul(pad->x, TURN_RATE);
    ship->lean = dn_fixed_lerp(ship->lean, pad->x, DN_FIX(0.1));
    DnFixed throttle = pad->held & DN_BUTTON_A ? DN_FIXED_ONE : pad->y;
    DnVec3 push = ahead(ship->yaw, dn_fixed_mul(throttle, THRUST));
    ship->velocity = dn_vec3_scale(dn_vec3_add(ship->velocity, push), DRAG);
    ship->position = dn_vec3_add(ship->position, ship->velocity);
}

static void step(Game *game)
{
    game->ship_before = game->ship;
    fly(&game->ship, dn_pad(DN_PORT_1));
    game->spin += DN_DEGREES(2);
    for (int i = 0; i < GEM_COUNT; i++) {
        if (dn_vec3_length(dn_vec3_sub(game->gems[i], game->ship.position)) < REACH) {
            game->gems[i] = random_place();
            dn_log("gems: %d", ++game->score); /* `dione run` prints the log. */
        }
    }
}

static void draw(DnFrame *frame, const Game *game, const Art *art)
{
    /* Frames fall between steps; blending keeps motion smooth, on PAL too. */
    DnFixed blend = dn_frame_blend(frame);
    DnVec3 position = dn_vec3_lerp(game->ship_before.position, game->ship.position, blend);
    DnAngle yaw = dn_angle_lerp(game->ship_before.yaw, game->ship.yaw, blend);

    DnCamera camera = { .position = dn_vec3_sub(position, ahead(yaw, DN_FIX(6))) };
    camera.position.y += DN_FIX(2);
    dn_camera_look_at(&camera, dn_vec3_add(position, ahead(yaw, DN_FIX(4))));
    DnView *view = dn_view_begin(frame, &camera);
    dn_sky_draw(view, art->sky);
    dn_floor_draw(frame, view, art->ground);

    DnMatrix pose;
    dn_matrix_from_pose(&pose, position, yaw, 0, dn_fixed_mul(-game->ship.lean, DN_DEGREES(30)));
    dn_mesh_draw(view, art->ship, &pose);
    for (int i = 0; i < GEM_COUNT; i++) {
        dn_matrix_from_pose(&pose, game->gems[i], game->spin, 0, 0);
        dn_mesh_draw(view, art->gem, &pose);
    }
    dn_text_print(2, 2, DN_TEXT_YELLOW, "GEMS %d", game->score);
}

int main(void)
{
    /* DN_CHECK halts with the cause on screen if a call fails. */
    DN_CHECK(dn_init(NULL));
    Art art;
    DN_CHECK(dn_mesh_find(ASSET_SHIP, &art.ship));
    DN_CHECK(dn_mesh_find(ASSET_GEM, &art.gem));
    DN_CHECK(dn_sky_find(ASSET_DAY, &art.sky));
    DN_CHECK(dn_floor_find(ASSET_GROUND, &art.ground));

    Game game = { .ship.position = DN_VEC3(0, 1, 0), .gems[0] = DN_VEC3(0, 1, -9) };
    game.ship_before = game.ship;
    for (int i = 1; i < GEM_COUNT; i++)
        game.gems[i] = random_place();
    dn_text_put(22, 2, DN_TEXT_WHITE, DN_TEXT_UP " FLY  " DN_TEXT_LEFT DN_TEXT_RIGHT " STEER");

    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            step(&game);
        draw(frame, &game, &art);
        dn_frame_end(frame);
    }
}

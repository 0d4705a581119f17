/* The views of the level test, which both the game and the test read. */
#pragma once

#include <dn/level.h>

enum { CARDS = 7 };

/* Centimetres and degrees, but `far` is in metres. A card at z = 0 is not drawn. */
typedef struct TestScene {
    int eye[3], yaw, pitch, far, card[3];
    DnLevelStyle style;
    bool lamps, flat_light, fisheye;
} TestScene;

enum {
    STANDING,
    TURNED,
    CRAWLING,
    NOSE_DOWN,
    CARD_BEFORE_WALL,
    CARD_BEHIND_WALL,
    CARD_ON_WALL,
    CARD_BEHIND_WALL_FROM_BEHIND,
    LAMPS_OFF,
    LAMPS_ON,
    FLAT_LIGHT,
    FADING,
    FISHEYE,
    WIREFRAME,
    SPRITES,
    UNTEXTURED,
    OVERDRAW,
    SPLIT_SCREEN, /* CARD_BEFORE_WALL over LAMPS_OFF. */
    SCENE_COUNT,
};

static const TestScene test_scenes[SCENE_COUNT] = {
    [STANDING] = { { 30, 160, 220 }, .yaw = 180, .pitch = -20 },
    [TURNED] = { { 30, 120, 220 }, .yaw = 143, .pitch = -35 },
    [CRAWLING] = { { 30, 25, 220 }, .yaw = 200, .pitch = -5 },
    [NOSE_DOWN] = { { 42, 15, 240 }, .yaw = 110, .pitch = -75 },
    [CARD_BEFORE_WALL] = { { 0, 80, -200 }, .card = { 0, 0, -420 } },
    [CARD_BEHIND_WALL] = { { 0, 80, -200 }, .card = { 0, 0, -460 } },
    [CARD_ON_WALL] = { { 0, 150, -200 }, .card = { 0, 100, -440 } },
    [CARD_BEHIND_WALL_FROM_BEHIND] = { { 0, 80, -680 }, .yaw = 180, .card = { 0, 0, -460 } },
    [LAMPS_OFF] = { { 0, 600, 0 }, .pitch = -90 },
    [LAMPS_ON] = { { 0, 600, 0 }, .pitch = -90, .lamps = true },
    [FLAT_LIGHT] = { { 0, 600, 0 }, .pitch = -90, .flat_light = true },
    [FADING] = { { 0, 400, -200 }, .yaw = 180, .far = 10 },
    [FISHEYE] = { { 30, 160, 220 }, .yaw = 180, .pitch = -45, .fisheye = true },
    [WIREFRAME] = { { 0, 600, 0 }, .pitch = -90, .style = DN_LEVEL_WIREFRAME },
    [SPRITES] = { { 0, 600, 0 }, .pitch = -90, .style = DN_LEVEL_SPRITES },
    [UNTEXTURED] = { { 0, 600, 0 }, .pitch = -90, .style = DN_LEVEL_UNTEXTURED },
    [OVERDRAW] = { { 0, 80, -200 }, .style = DN_LEVEL_OVERDRAW },
};

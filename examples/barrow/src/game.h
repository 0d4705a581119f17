/* The state of a game, and what its parts ask of each other. Units are pixels and seconds. */
#pragma once

#include <dn/dn.h>

#include "assets.h"

enum { STEPS_PER_SECOND = 60, LEVEL_COUNT = 2, CHARACTER_COUNT = 2, FULL_ENERGY = 20 };
enum { MAX_PROJECTILES = 16, TEAM_HERO = 0, TEAM_FOES = 1 };

#define STEP_SECONDS (DN_FIXED_ONE / STEPS_PER_SECOND)
#define PIT_DEPTH DN_FIX(560) /* What falls below this is lost. */

/* The sheets of those who fight begin with the same boxes. */
enum { BOX_BODY = WARDEN_BOX_BODY, BOX_ATTACK = WARDEN_BOX_ATTACK };

/* Of drawing, from the back. */
enum { ORDER_PROP, ORDER_FOE, ORDER_PRIZE, ORDER_EFFECT };

/* A projectile's DnProjectileKind.data. */
typedef struct Missile {
    int clip, burst; /* Of the `things` sheet: in flight, and where it ends. */
} Missile;

typedef struct Character {
    const char *name, *motto;
    DnAssetId sheet;
    int panel_frame;
    DnFighterDesc moves;
    int sword_damage;
    DnProjectileKind weapon;
    DnVec2 throw_velocity;
    DnFixed voice; /* A pitch. */
} Character;

typedef struct Hero {
    const Character *character;
    DnFighter fighter;
    DnSequencer look;
    DnBody body;
    int energy, weapons;
    bool is_acting;  /* The clip is a stroke, a throw or the like, and runs to its end. */
    uint16_t stroke; /* Counts strokes, so that each hurts a foe once. */
    uint16_t wish;   /* A button that waits for the present act to end. */
    DnFixed wish_left, safe_left;
} Hero;

typedef struct Level {
    const char *name;
    DnSceneId scene;
    DnAssetId map, music;
    DnAssetId top, edge, fill, bar; /* The roads' textures. */
} Level;

/* What lasts while a level's scene is loaded. */
typedef struct Stage {
    const Level *level;
    DnMap *map;
    const DnGround2 *ground;
    const DnRoad *road, *ledges, *bars;
    const DnSprite *things, *props;
    const DnTexture *shadow;
    DnArena actor_room; /* Emptied for each life. */
} Stage;

typedef struct Camera {
    DnCamera2 now, before;
    DnRect bounds;  /* Also the hero's, from side to side. */
    DnFixed lead;   /* How far ahead of the hero it looks. */
    DnFixed ground; /* The height that it follows. */
    DnFixed shake;  /* Seconds. */
} Camera;

typedef enum Outcome { OUTCOME_NONE, OUTCOME_FELL, OUTCOME_LEVEL_DONE } Outcome;

typedef struct Game {
    Stage stage;
    Hero hero;
    DnActors *actors;
    DnProjectile projectile_room[MAX_PROJECTILES];
    DnProjectiles projectiles;
    Camera camera;
    DnVec2 checkpoint;
    int lives, score;
    uint32_t dice;
    uint32_t fired; /* A bit for each trigger. */
    DnActorId king;
    int freeze; /* Steps for which a blow stops the world. */
    const char *hint;
    DnFixed hint_left;
    Outcome outcome;

    /* While a frame is drawn. */
    DnFrame *frame;
    DnCamera2 view;
    DnCanvas *backdrop, *foreground; /* Behind the ledges; before the foes. */
} Game;

static inline Game *game_of(const DnActor *actor)
{
    return actor->actors->desc.game;
}

static inline DnFlip flip_of(int facing)
{
    return facing < 0 ? DN_FLIP_X : DN_FLIP_NONE;
}

static inline void count_down(DnFixed *seconds)
{
    *seconds = dn_max(*seconds - STEP_SECONDS, 0);
}

/* game.c */
void game_new(Game *game, const Character *character);
void game_enter_level(Game *game);
void game_begin_life(Game *game);
void game_step(Game *game, const DnPad *pad);
int game_roll(Game *game, int sides);
void game_sound(const Game *game, DnAssetId sound, DnFixed x);
void game_hint(Game *game, const char *text);

/* stage.c */
extern const Level levels[LEVEL_COUNT];
void stage_open(Stage *stage, const Level *level);
DnVec2 stage_floor(const Stage *stage, DnVec2 point);
void stage_darken(const Stage *stage, DnFixed depth, DnFixed seconds);
const DnSprite *find_sheet(DnAssetId sheet);

/* camera.c */
void camera_place(Camera *camera, const Stage *stage, DnVec2 feet);
void camera_step(Camera *camera, const DnFighter *hero);
void camera_lock(Camera *camera, DnFixed centre, DnFixed half_width);

/* characters.c and hero.c */
extern const Character characters[CHARACTER_COUNT];
void hero_place(Hero *hero, const Stage *stage, DnVec2 feet);
void hero_listen(Hero *hero, const DnPad *pad);
void hero_step(Game *game, const DnPad *pad);
void hero_act(Hero *hero, int clip);
DnRect hero_box(const Hero *hero, int box);
void hero_strike(Game *game, int damage, DnFixed from_x, bool can_be_blocked);

/* A blow of the hero's, with a sword or a thrown weapon. */
typedef struct Blow {
    int damage;
    DnVec2 point;
    int way; /* 1 is to the right. */
} Blow;

/* Whether one lands on `target` in this step. `last_stroke` is the target's own memory. */
bool hero_hits(Game *game, DnRect target, uint16_t *last_stroke, Blow *blow);

/* triggers.c */
void triggers_step(Game *game);

/* props.c and prizes.c */
extern const DnBehaviour scenery, urn, cairn, spikes, gem, flask, arms;
void prize_drop(Game *game, const char *type, DnVec2 feet);

/* effects.c */
void effect_show(Game *game, int clip, DnVec2 centre);
int looping_frame(const DnSprite *sheet, int clip, uint32_t time);

/* draw.c */
void game_draw(Game *game, DnFrame *frame, DnFixed blend);
void stage_draw(const Stage *stage, DnFrame *frame, DnCamera2 view);
void draw_shadow(const Stage *stage, DnFrame *frame, DnCamera2 view, DnVec2 feet, int half_width);

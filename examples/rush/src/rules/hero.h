/* A player's hero: hero.c moves it, dash.c is its move in the air, and harm.c is how it suffers. */
#pragma once

#include <dn/actor.h>
#include <dn/follow.h>
#include <dn/pad.h>

#define HERO_RADIUS DN_FIX(0.5)
#define HERO_TOP_SPEED DN_FIX(16)
#define HERO_BOOST_SPEED DN_FIX(25)
#define GRAVITY DN_FIX(25)
#define JUMP_BUTTONS (DN_BUTTON_A | DN_BUTTON_C)

typedef struct Game Game;

typedef enum HeroState {
    HERO_PLAYING,
    HERO_REELING, /* From a hit, until it lands. */
    HERO_DYING,
    HERO_OUT, /* Of lives. */
    HERO_FINISHED,
} HeroState;

/* Why it is off the ground. */
typedef enum Flight { FLIGHT_FALL, FLIGHT_JUMP, FLIGHT_DASH, FLIGHT_SPRING } Flight;

typedef struct Place {
    DnVec3 feet;
    DnAngle yaw;
} Place;

typedef struct Hero {
    DnSprinter sprinter;
    DnFollow follow;
    uint8_t player;
    HeroState state;
    Flight flight;
    bool is_boosting;
    bool is_metal; /* It draws gems in, and one hit costs it nothing else. */
    bool can_dash;
    bool jump_held, ignores_jump;
    DnActorId target; /* What a dash would hit, or is about to. */
    DnFixed charge;   /* For boosting, from 0 to 1. */

    /* Steps left. */
    int timer; /* Of dying, reeling or dashing. */
    int invincible, blinking;

    int mark;   /* On the racing line. */
    Place home; /* The last checkpoint. */
    DnFixed aside;

    int time; /* Steps since "go". */
    int gems; /* In hand. */
    int found, pops, deaths;
} Hero;

/* At its home, at rest. */
void hero_appear(Hero *hero, Game *game);
void hero_step(Hero *hero, Game *game, const DnPad *pad);

/* Sends it off, and turns it that way. It ignores the stick for `lock` seconds. */
void hero_launch(Hero *hero, DnVec3 velocity, DnFixed lock, Flight flight);

/* Until the button has been let go. */
void hero_ignore_jump(Hero *hero);

void hero_add_charge(Hero *hero, DnFixed charge);
void hero_add_gems(Hero *hero, Game *game, int count);

/* Curled up, it beats enemies and breaks crates. */
bool hero_is_ball(const Hero *hero);

/* `wish` is the way that the stick leads. */
void dash_step(Hero *hero, Game *game, DnAngle wish, bool pressed);

/* Rebounds from something that it has just broken. */
void dash_rebound(Hero *hero);

void hero_hurt(Hero *hero, Game *game, DnVec3 from);
void hero_die(Hero *hero, Game *game);
void hero_step_dying(Hero *hero, Game *game);

/* The rules of one zone. Nothing here draws or sounds, and all of it changes only in steps. */
#pragma once

#include "assets.h"

#include <dn/dasher.h>
#include <dn/sequencer.h>
#include <stddef.h>

enum { STEPS_A_SECOND = 60, MAX_THINGS = 640, MAX_LOOSE = 24, TRAIL_STEPS = 16 };
enum { MAX_ENERGY = 3, MAX_BOOST = 64, BOOST_COST = 16 };

#define STEP_SECONDS (DN_FIXED_ONE / STEPS_A_SECOND)

typedef struct Play Play;
typedef struct Thing Thing;

/* What a step wants heard. */
typedef enum Cue {
    CUE_JUMP,
    CUE_GEM,
    CUE_SPRING,
    CUE_BOOST,
    CUE_POP,
    CUE_HURT,
    CUE_SKID,
    CUE_ROLL,
    CUE_CHIME,
    CUE_BELL,
    CUE_SPIT,
    CUE_COUNT,
} Cue;

/* Each function may be NULL. Its sprite's first box is what the hero touches. */
typedef struct Kind {
    const char *type; /* Of its objects in a level. */
    DnAssetId sprite;
    void (*start)(Play *play, Thing *thing);
    void (*step)(Play *play, Thing *thing, uint32_t events);
    void (*touch)(Play *play, Thing *thing);
} Kind;

struct Thing {
    const Kind *kind; /* NULL once it is gone. */
    DnVec2 home, position, velocity;
    DnSequencer sequencer;
    DnFlip flip;
    DnAngle turn, phase;
    int object; /* In the level. */
};

typedef struct Pose {
    DnVec2 position;
    DnAngle turn;
    uint16_t frame;
    DnFlip flip;
} Pose;

typedef struct Hero {
    DnDasher dasher;
    DnSequencer sequencer;
    int energy, boost;
    int reeling, shielded, boosting, skidding; /* Steps left. */
    int chain;                                 /* Enemies beaten since it left the ground. */
    bool sprung;
    Pose trail[TRAIL_STEPS]; /* By step. */
} Hero;

typedef enum Outcome { PLAYING, LOST, WON } Outcome;

/* What outlasts a lost life. */
typedef struct Tally {
    int score, gems, lives;
    int steps; /* In this zone. */
    bool has_checkpoint;
    DnVec2 checkpoint;
} Tally;

struct Play {
    const DnTerrain *terrain;
    Tally tally;
    Hero hero;
    Outcome outcome;
    int steps, steps_since_outcome;
    uint32_t cues; /* Of the last step: a bit for each Cue. */
    DnVec2 goal;

    int thing_count, first_awake, end_awake;
    int next_loose;
    Thing loose[MAX_LOOSE];   /* Shots and smoke: the oldest gives way. */
    Thing things[MAX_THINGS]; /* From left to right. */
};

/* Starts the zone, or starts it again from the tally's checkpoint. */
void play_start(Play *play, const DnTerrain *terrain, Tally tally);
void play_step(Play *play, const DnPad *pad);
void play_end(Play *play, Outcome outcome);

static inline void play_cue(Play *play, Cue cue)
{
    play->cues |= 1U << cue;
}

const DnSprite *sprite_of(DnAssetId asset);

Thing *play_add_loose(Play *play, const Kind *kind, int clip, DnVec2 position);

void hero_start(Hero *hero, DnVec2 feet);
void hero_step(Play *play, const DnPad *pad);
Pose hero_pose(const Hero *hero, DnFixed blend);

/* Throws the hero along the ground, or level through the air. */
void hero_boost(Play *play, bool leftwards, DnFixed speed);
void hero_hurt(Play *play, DnVec2 from);

/* For an enemy's `touch`: one of the two comes off worse. */
void hero_fight(Play *play, Thing *enemy);

extern const Kind bat_kind, battery_kind, bell_kind, booster_kind, burr_kind, gem_kind,
    pinwheel_kind, puff_kind, puffer_kind, snail_kind, spring_kind;

/* Shows a spring's recoil; the dasher itself does the throwing. */
void spring_throw(Play *play, int object);

/*
 * dn/sequencer.h: playing a sprite's clips, and its hit boxes. Needs no hardware. A sequencer is a
 * plain value of 24 bytes; all the rest is the sprite's. dn/sprite.h draws its `frame`.
 *
 *     DnSequencer hero = dn_sequencer_make(sprite, HERO_CLIP_IDLE);
 *     ...
 *     dn_sequencer_keep(&hero, running ? HERO_CLIP_RUN : HERO_CLIP_IDLE);
 *     if (dn_sequencer_advance(&hero, step_seconds) & 1U << HERO_EVENT_STEP)
 *         play_a_footstep();
 */
#pragma once

#include <dn/vector2.h>

typedef struct DnSprite DnSprite;

/* Frames, clips, events and boxes are numbered from 0. A name that is not found gives -1. */
int dn_sprite_frame_count(const DnSprite *sprite);
int dn_sprite_clip_count(const DnSprite *sprite);
int dn_sprite_box_count(const DnSprite *sprite);
int dn_sprite_find_clip(const DnSprite *sprite, const char *name);
int dn_sprite_find_event(const DnSprite *sprite, const char *name);
int dn_sprite_find_box(const DnSprite *sprite, const char *name);

/** The text is the sprite's. Like every call here, halts on a number that the sprite lacks. */
const char *dn_sprite_clip_name(const DnSprite *sprite, int clip);

/** Of one pass, at most DN_FIXED_MAX. */
DnFixed dn_sprite_clip_seconds(const DnSprite *sprite, int clip);

/** What all frames together cover, in pixels from the pivot. */
DnRect dn_sprite_bounds(const DnSprite *sprite);

/** About the pivot. Combine them with |. */
typedef enum DnFlip {
    DN_FLIP_NONE = 0,
    DN_FLIP_X = 0x10, /* Left for right. */
    DN_FLIP_Y = 0x20,
} DnFlip;

/**
 * A hit box of a frame whose pivot is at `position`. Empty if the frame does not have that box, so
 * that it overlaps nothing.
 */
DnRect dn_sprite_box(const DnSprite *sprite, int frame, int box, DnVec2 position, DnFlip flip);

/** For dn_sequencer_then: stay on the clip's last frame. */
#define DN_HOLD (-1)

typedef struct DnSequencer {
    const DnSprite *sprite;
    DnFixed speed;  /* 0 to 100; change it at any time, and 0 pauses. The rest is read-only. */
    DnFixed left;   /* Seconds until the next step. */
    uint16_t frame; /* Of the sprite: what to draw. */
    uint16_t clip;
    uint16_t step; /* Frames of the clip that have gone by. */
    int16_t next;  /* The clip that follows, or DN_HOLD. */
    bool finished; /* The clip has run out, and holds its last frame. */
    bool fresh;    /* Not advanced since it began. */
} DnSequencer;

/** A sequencer at the start of `clip`, at speed 1. The sprite must outlive it. */
DnSequencer dn_sequencer_make(const DnSprite *sprite, int clip);

/**
 * Starts a clip, even the one that is playing, and keeps the speed. At its end it loops, holds or
 * leads to another, as its sheet or the project file says.
 */
void dn_sequencer_play(DnSequencer *sequencer, int clip);

/** The same, but does nothing if that clip is playing or holding. */
void dn_sequencer_keep(DnSequencer *sequencer, int clip);

/** Says what follows this pass through the clip: any clip, or DN_HOLD. */
void dn_sequencer_then(DnSequencer *sequencer, int clip);

/**
 * Moves on by 0 to 100 seconds, times the speed. Time left over at a clip's end goes to the next.
 * Returns a mask with bit n set if a frame with event n began, however briefly. The first frame's
 * events come with the first call after a clip is started.
 */
uint32_t dn_sequencer_advance(DnSequencer *sequencer, DnFixed seconds);

/** dn_sprite_box of the current frame. */
DN_INLINE DnRect dn_sequencer_box(const DnSequencer *sequencer, int box, DnVec2 position,
                                  DnFlip flip)
{
    return dn_sprite_box(sequencer->sprite, sequencer->frame, box, position, flip);
}

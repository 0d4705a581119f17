/*
 * dn/animator.h: playing a model's clips. An animator is a plain value of about 50 bytes; all the
 * rest is the model's, shared by any number of them. dn/model.h draws one.
 */
#pragma once

#include <dn/matrix.h>
#include <stdbool.h>

typedef struct DnModel DnModel;

/* Clips, attachment points and events are numbered from 0. A name that is not found gives -1. */
int dn_model_clip_count(const DnModel *model);
int dn_model_find_clip(const DnModel *model, const char *name);
int dn_model_find_point(const DnModel *model, const char *name);
int dn_model_find_event(const DnModel *model, const char *name);

/** The text is the model's. Like every call here, halts on a number that the model lacks. */
const char *dn_model_clip_name(const DnModel *model, int clip);
DnFixed dn_model_clip_seconds(const DnModel *model, int clip);

typedef enum DnRepeat {
    DN_LOOP,
    DN_ONCE, /* Then holds the last pose. */
    DN_PING_PONG,
} DnRepeat;

typedef struct DnPlay {
    DnRepeat repeat;
    DnFixed speed; /* Negative plays from the end backwards. 0: DN_FIXED_ONE. */
    DnFixed start; /* Seconds of the clip to skip. */
    DnFixed fade;  /* Seconds over which the old pose gives way to the new. */
} DnPlay;

typedef struct DnTrack {
    DnFixed speed; /* Change it at any time; 0 pauses. The other fields are read-only. */
    DnFixed time;  /* Seconds into the clip. */
    uint16_t clip;
    uint8_t repeat;    /* DnRepeat. */
    bool returning;    /* On the way back in a ping-pong. */
    bool fresh;        /* Not advanced yet. */
    uint16_t fraction; /* Of the time's last bit, so that slow speeds do not drift. */
} DnTrack;

typedef struct DnAnimator {
    const DnModel *model;
    DnTrack track;
    /* Private. */
    DnTrack fading;
    DnFixed fade_left, fade_rate;
} DnAnimator;

/** An animator that loops clip 0. The model must outlive it. */
DnAnimator dn_animator_make(const DnModel *model);

/** Starts a clip, even the one that is playing. `play` may be NULL, and is not retained. */
void dn_animator_play(DnAnimator *animator, int clip, const DnPlay *play);

/**
 * Moves on by 0 to 100 seconds. Returns a mask with bit n set if event n was passed, in either
 * direction; a clip that is fading out reports none.
 */
uint32_t dn_animator_advance(DnAnimator *animator, DnFixed seconds);

/** Whether a DN_ONCE clip has reached its end. */
bool dn_animator_finished(const DnAnimator *animator);

/**
 * The pose of an attachment point, in the model's space. Multiply the model's transform by it to
 * put a sword in a hand.
 */
void dn_animator_point(const DnAnimator *animator, int point, DnMatrix *out);

/** A pose as a blend of the model's keys: what the renderer reads. */
typedef struct DnPose {
    _Alignas(4) uint16_t keys[4]; /* Two of the playing clip, then two of the fading one. */
    /* From 0 up to 32768, which is never reached. */
    int16_t between[2]; /* From the first key of each pair to the second. */
    int16_t fading;     /* From the first pair to the second. */
} DnPose;

DnPose dn_animator_pose(const DnAnimator *animator);

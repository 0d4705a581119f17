/* One distinct thing that quads ask to show, and what it would lose at each size. */
#pragma once

#include "compile/texture/pool.h"

enum { THUMB_SIDE = 8, THUMB_TEXELS = THUMB_SIDE * THUMB_SIDE, MAX_STEPS = 8 };

/* A picture under turn t has at its corner i the original's corner turn_corners[t][i]. */
enum { TURN_COUNT = 8, FIRST_MIRRORED_TURN = 4 };
extern const guint8 turn_corners[TURN_COUNT][4];

/* The one turn that does `first` and then `second`. */
guint turn_then(guint first, guint second);
guint turn_inverse(guint turn);
bool turn_transposes(guint turn);

/* Where a turned picture's pixel (x, y) is in the original: origin + x * across + y * down. */
typedef struct Walk {
    int origin, across, down;
    int width, height; /* Once turned. */
} Walk;

Walk turn_walk(guint turn, int width, int height);

/* Colours times alpha. */
typedef struct Thumb {
    Rgba texels[THUMB_TEXELS];
} Thumb;

/* Errors are mean squares of 8-bit values, summed over the four channels. */
typedef struct Step {
    int width, height;
    float error;
} Step;

typedef struct Look {
    const Material *material;
    Vec2 uv[4];
    Rgba colour[4];
    Image *picture; /* Owned; in place of the three above. */
    int width, height;
    float weight;
    bool flat_only;

    /* From look_study(). */
    Thumb thumb;
    float mean[4];   /* Of the thumb. */
    float contrast;  /* The thumb's RMS distance from its mean. */
    float detail;    /* The error that shrinking to the thumb adds. */
    Rgba average;    /* Straight alpha. */
    Rgba corners[4]; /* The Gouraud colours that come nearest. */
    float plain_error,
        plain_peak; /* With those in place of a texture; the peak is the worst texel's. */
    bool has_holes;
    Step steps[MAX_STEPS]; /* Largest first. */
    guint step_count;
    guint64 hash; /* Equal for pictures equal under `hash_turn`; 0 if unknown. */
    guint hash_turn;
} Look;

/* How many of its image's pixels a patch spans across (0) or down (1). */
float look_source_texels(const Look *look, int axis);

/* The texels that VDP1's bilinear mapping needs in order to show it. */
Image *look_bake(const Look *look, int width, int height);

/* Fills in the rest of the look, from a picture of at most `texel_limit` texels. */
void look_study(Look *look, float texel_limit, bool flat_only);

/* Every sample of everything that a model keeps, and the choice of keys from among them. */
#pragma once

#include "compile/mesh/detail.h"
#include "compile/model/motion.h"

/* An attachment point is filmed as its origin and the tips of its three axes. */
enum { TRACKS_PER_POINT = 4 };

/* A sample's tracks are each detail's vertices in turn, and then the attachment points. */
typedef struct Film {
    const Motion *motion;
    const GArray *details;
    guint track_count, first_point_track;
    Vec3 *positions;
    Box bounds; /* Of the vertices. */
} Film;

Film *film_new(const Motion *motion, const GArray *details);
void film_free(Film *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Film, film_free)

static inline const Vec3 *film_sample(const Film *film, guint sample)
{
    return film->positions + (gsize)sample * film->track_count;
}

typedef struct KeyStep {
    guint sample; /* When it is. */
    guint key;
} KeyStep;

typedef struct Keying {
    GArray *keys; /* The sample that each key copies. */
    GArray *
        steps; /* KeyStep, through all the clips. Each clip has one at its first and last sample. */
    float error; /* The farthest that any track is from the blend of its keys, in metres. */
} Keying;

/* Few keys that keep within `tolerance` metres. */
Keying *keying_new(const Film *film, float tolerance);
void keying_free(Keying *keying);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keying, keying_free)

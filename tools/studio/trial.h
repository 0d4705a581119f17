/* A level being played on the PC, by the console's own controller and on the console's own data. */
#pragma once

#include "studio/art.h"

#include <dn/dasher.h>

typedef struct Trial {
    DnDasher hero;
    DnDasherInput input;

    /* The rest is private. */
    GByteArray *terrain;
    DnVec2 start;
    gint64 owed; /* Microseconds not yet stepped. */
    double spin;
    cairo_surface_t *backdrops[PROFILE_MAX_BACKDROPS];
    guint profiles; /* As in the Art that the backdrops are from. */
} Trial;

/* Starts at `feet`, or for NULL at the level's start. Errors cite `path`. */
Trial *trial_new(const TerrainLevel *level, const Vec2 *feet, const char *path, GError **error);
void trial_free(Trial *trial);

/* Takes the steps that fall due. A hero who falls out of the level starts again. */
void trial_advance(Trial *trial, gint64 microseconds);

/* Draws the console's screen, as large as fits `canvas` with whole pixels. */
void trial_paint(Trial *trial, const TerrainLevel *level, const Art *art, cairo_t *cairo,
                 const View *canvas);

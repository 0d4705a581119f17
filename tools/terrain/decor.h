/*
 * The decorator: a level's shapes, dressed by a profile. The editor and the compiler both draw with
 * it. A pixel depends only on the edges near it, and never on which area was asked for.
 */
#pragma once

#include "terrain/geometry.h"
#include "terrain/profile.h"

typedef struct Decor Decor;

/* Keeps a reference to `profile`, and nothing of `level`. */
Decor *decor_new(const TerrainLevel *level, Profile *profile);
void decor_free(Decor *decor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decor, decor_free)

/*
 * Catches up with any edits, redoing only the shapes that differ. Returns an area, perhaps empty,
 * outside which no pixel has changed. No other call on `decor` may run meanwhile.
 */
Area decor_update(Decor *decor, const TerrainLevel *level);

/* Of the level's shape with that index; it lasts until the next update. */
const Geometry *decor_geometry(const Decor *decor, guint shape);

/* Writes an index into profile_palette() for each pixel of `area`. Safe from several threads. */
void decor_render_indices(const Decor *decor, Area area, guint8 *indices, gsize stride);

/* The same in colour: fills `image`, whose top left is at (x, y). The sky is transparent. */
void decor_render(const Decor *decor, int x, int y, Image *image);

/* What the reader and the writer of levels share: the usual spelling of each statement. */
#pragma once

#include "terrain/level.h"

#define TERRAIN_SIGNATURE "dione terrain"

typedef struct FlagWord {
    const char *word;
    guint flags;
} FlagWord;

/* Ends with { 0 }. */
extern const FlagWord flag_words[];

/* Each sets `out` to the blank line or indent that usually comes first, and the statement. */
void spell_version(GString *out);
void spell_profile(GString *out, const TerrainLevel *level);
void spell_size(GString *out, const TerrainLevel *level);
void spell_shape(GString *out, const TerrainShape *shape);
void spell_hole(GString *out);
void spell_point(GString *out, const TerrainPoint *point);
void spell_object(GString *out, const TerrainObject *object);
void spell_property(GString *out, const TerrainProperty *property);

/* A copy that lasts; equal texts share one. */
const char *spelling_intern(const char *text);

/* For a statement whose usual spelling is `usual`, written with its comments as `length` bytes. */
Spelling spelling_new(const GString *usual, const char *written, gsize length);

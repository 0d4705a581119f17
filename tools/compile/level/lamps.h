/* The lights that have a place: the file's, glowing faces, and ours for rooms that have neither. */
#pragma once

#include "compile/level/source.h"

typedef struct Lamp {
    Vec3 position;
    Vec3 power;  /* Linear RGB; at a distance d it gives power / (d * d + size * size). */
    float size;  /* Metres. It keeps near walls from glaring. */
    float range; /* Where it has faded to nothing; may be INFINITY. */
    Vec3 direction;
    float cos_inner, cos_outer; /* Of a cone about `direction`; both under -1 for no cone. */
} Lamp;

/* Each appends to an array of Lamp. The file's have its own units of power. */
void lamps_add_from_file(GArray *lamps, const Scene *scene);
void lamps_add_glowing(GArray *lamps, const LevelSource *source);

/* Hangs lamps where neither the sky nor any lamp so far reaches. */
void lamps_add_indoors(GArray *lamps, const LevelSource *source);

/* The share of its power that arrives, with nothing in the way. */
float lamp_falloff(const Lamp *lamp, Vec3 point, Vec3 normal);

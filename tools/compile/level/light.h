/* Light baked from the file's lamps and glowing materials, or from a default sun, sky and lamps. */
#pragma once

#include "compile/level/source.h"

#define LIGHTING_MAX 1.5F

typedef struct Lighting Lighting;

/* light, sun, sun-colour, sky-colour, brightness. */
extern const OptionSpec lighting_options[];

/* `source` must outlive the result. `options` knows lighting_options, or is NULL. */
Lighting *lighting_new(const LevelSource *source, const Options *options);
void lighting_free(Lighting *lighting);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lighting, lighting_free)

/*
 * What to multiply a surface's sRGB red, green and blue by, from 0 to LIGHTING_MAX: the mean over
 * the surface within `radius` metres of `point`. The point may be on an edge or in a corner, or up
 * to `radius` off the true surface. `normal` is unit length. Materials play no part: the caller
 * leaves unlit ones alone.
 *
 * Equal arguments give equal results, from any thread.
 */
Vec3 lighting_at(const Lighting *lighting, Vec3 point, Vec3 normal, float radius);

/* The way towards the main light, for shading moving models to match. Unit length. */
Vec3 lighting_key_direction(const Lighting *lighting);

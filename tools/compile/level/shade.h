/*
 * Light, in the form that VDP1 can draw. Gouraud shading only adds, which washes out a texture's
 * shadows. So a textured quad uses a "shade", its palette multiplied by about its mean light, and
 * Gouraud shading adds the small rest.
 */
#pragma once

#include "compile/level/light.h"
#include "compile/level/tree.h"
#include "compile/texture/pool.h"

/* Sets the `light` of every look and the `distance` of every cluster. `finest_cell` is in metres.
 */
void tree_light(Branch *tree, const Lighting *lighting, float finest_cell);

typedef struct Shade {
    guint palette;
    Vec3 light;
} Shade;

typedef struct Shades {
    GArray *near; /* Shade: look-up tables in VRAM. */
    GArray *far;  /* Shade: fewer, as banks of colour RAM for the fading band. */
    guint *near_to_far;
    GArray *plains; /* Shade, whose `light` is a whole colour: the band's untextured quads. */
} Shades;

/* Sets the `shade` of every look. `banks` is at least the count of palettes. */
Shades tree_shade(Branch *tree, const TextureSet *textures, guint banks, guint plains);

void shades_clear(Shades *shades);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shades, shades_clear)

/* A corner's paint times its light, from 0 to about 1. */
Vec3 look_colour(const Look *look, const Paint *paint, int corner);
Vec3 look_mean_colour(const Look *look, const Paint *paint);

static inline Vec3 rgba_to_vec3(Rgba colour)
{
    return vec3_scale(vec3(colour.r, colour.g, colour.b), 1.0F / 255);
}

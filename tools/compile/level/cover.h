/* How often one quad hides another: the measure behind every decision about drawing order. */
#pragma once

#include "compile/level/winding.h"

#define FACET_SAMPLES 9

/* A quad prepared for comparing with many others. */
typedef struct Facet {
    Plane plane;
    float thickness; /* Points nearer to the plane than this are on it: quads may be bent. */
    float area;
    Vec3 samples[FACET_SAMPLES];
} Facet;

/* Some of the sight lines that meet the front of one facet, then the front of another. */
typedef struct Sight {
    Vec3 point;   /* On the nearer facet. */
    Vec3 to_eye;  /* Unit length. */
    float amount; /* Square metres times steradians. */
} Sight;

Facet facet_make(const Quad *quad);

/* Finds the sight lines on which `nearer` hides `farther`, and returns how many it wrote. */
guint facet_covers(const Facet *nearer, const Facet *farther,
                   Sight sights[FACET_SAMPLES * FACET_SAMPLES]);

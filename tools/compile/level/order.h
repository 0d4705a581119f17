/*
 * VDP1 has no depth buffer, and sorting by depth goes wrong on large quads. But back faces are
 * never drawn, so the quads of a small cluster nearly always have one order that is right from
 * everywhere. Where they have none, each octant round the cluster gets its own.
 */
#pragma once

#include "compile/level/quads.h"

#define OCTANTS 8

typedef struct Orders {
    guint count;
    /* Bit 0, 1 or 2 of an octant is set when the eye is past the centre along x, y or z. */
    guint8 of_octant[OCTANTS];
    GByteArray *indices; /* For each order, every quad's index, first drawn first. */
} Orders;

/* Cuts quads that pass through each other, which no order could draw right. */
void quads_untangle(GArray *quads, const GArray *materials);

/* Octants meet at `centre`. `least_distance` is how near the eye comes. At most 255 quads. */
Orders orders_find(const GArray *quads, Vec3 centre, float least_distance, guint most_orders);

void orders_clear(Orders *orders);

/* Fitting a level's geometry to work RAM. */
#pragma once

#include "compile/level/simplify.h"
#include "compile/level/tree.h"

/* Beyond this the finest quads would be a metre off, and no longer the artist's level. */
#define COARSEST_FINEST 5

/* tree_bytes() allows this many drawing orders to a cluster. */
#define PLANNED_ORDERS 2

/*
 * Simplifies the whole level, a detail at a time, until it has at most `most` quads or has reached
 * the detail `coarsest`. Replaces `*quads`, and returns the detail that they then have.
 */
guint quads_fit(GArray **quads, guint most, guint coarsest, SimplifyOptions options);

/* What the tree takes on the console, and no less. */
gsize tree_bytes(Branch *tree);

/*
 * Brings tree_bytes() within `budget` if it can: first by dropping the coarse clusters that save
 * least, then the fine ones, densest first.
 */
void tree_fit(Branch *tree, gsize budget);

/* Reduces a model to a few points that show its shape. */
#pragma once

#include "import/scene.h"

/*
 * Fills in `count` points, from the top down, centred and reaching 1 from the origin. The first
 * rule that applies decides:
 *
 * - A model in exactly `count` separate pieces gives the middle of each.
 * - One with at most `count` corners gives those, and the rest spread along its sharp edges.
 * - Any other gives points spread evenly over its surface.
 */
void points_from_scene(const Scene *scene, guint count, Vec3 *points);

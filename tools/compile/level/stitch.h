/* Polygons as triangles that meet corner to corner: the simplifier cannot cross a T-junction. */
#pragma once

#include "compile/level/quads.h"
#include "compile/surface/weld.h"

/* Returns three of `welder`'s numbers (guint) for each triangle. `welder` starts empty. */
GArray *polygons_stitch(const GArray *polygons, Welder *welder);

/* Packs a planned game into the file that the console's loader reads: see format/scene.h. */
#pragma once

#include "project/plan.h"

/* 0 for a game with no assets or scenes. */
guint bundle_count(const Project *project);

/* Sets the bytes that each scene's load reads in `sizes`, which has bundle_count() elements. */
GBytes *bundles_pack(const Plan *plan, guint32 stamp, guint32 *sizes);

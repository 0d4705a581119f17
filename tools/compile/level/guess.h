/* Tells a level from a model, for a lone file. */
#pragma once

#include "import/scene.h"

/* Whether it is a place to be in, rather than a thing to look at. */
bool scene_is_a_place(const Scene *scene);

/* As AssetKind.guess. */
int level_guess(const char *path);

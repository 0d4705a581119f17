/* Tiled's own programs, as the judge of what its maps mean. */
#pragma once

#include "import/image.h"

/* Skips the test, and returns FALSE, if Tiled is not installed. */
gboolean tiled_is_installed(void);

/* tmxrasterizer's picture of a map, without smoothing, at a time in milliseconds. */
Image *tiled_render(const char *map, guint time);

/* Has Tiled save a map again, as the type that the new name says. */
void tiled_export(const char *map, const char *path);

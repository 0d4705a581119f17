/* Numbered files that are the frames of one animation, such as walk_000001.obj. */
#pragma once

#include <glib.h>

/*
 * The paths of the frames that `path` is one of, in order; `path` alone if it is not in a series.
 * Frames differ only in a number that ends the name and counts up from 0 or 1.
 */
GStrv series_list(const char *path);

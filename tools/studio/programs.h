/* `dione` and `dione-studio` lie side by side, and each starts the other. */
#pragma once

#include "base/kit.h"

static inline char *kit_program(const char *name)
{
    g_autofree char *kit = kit_path(""), *up = g_build_filename("..", name, NULL);
    return g_canonicalize_filename(up, kit);
}

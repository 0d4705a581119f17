/*
 * The kit is the folder beside the executable that holds what Dione brings to a game:
 *
 *   boot.bin                 the free boot ROM
 *   bin/                     sh-elf-gcc
 *   include/, lib/           the engine
 *   viewers/, templates/, bench/, examples/
 */
#pragma once

#include <glib.h>

/* The absolute path of `name` in the kit, as a new string. */
char *kit_path(const char *name);

/* The part of `dione run` that picks a Master System or Game Gear ROM. */
#pragma once

#include "emulator/run.h"
#include "project/build.h"

/* A ROM that is already made, as if it had just been built. */
BuildResult *run_take_rom(const char *path);

/* Sets `rom` and `stereo` of `desc` from the options of those names, which may be NULL. */
gboolean run_choose_rom(const BuildResult *game, const char *rom, const char *stereo, RunDesc *desc,
                        GError **error);

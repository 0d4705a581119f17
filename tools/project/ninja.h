/* Writing for Ninja, and running it. */
#pragma once

#include <glib.h>

/* What every build file must start with. */
#define NINJA_PREAMBLE "# Written by `dione build`.\npipe = |\n"

/* Appends a space, and a path for a `build` line. It must hold no line break. */
void ninja_put_path(GString *out, const char *path);

/* Appends a space, and one word of a command, quoted for the shell. */
void ninja_put_word(GString *out, const char *word);

/* Builds in `folder`, and prints what the commands print. Sets *built, unless Ninja cannot run. */
gboolean ninja_run(const char *folder, gboolean *built, GError **error);

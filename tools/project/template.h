/* Starts a game from one of the kit's templates. */
#pragma once

#include <glib.h>

/* Titles the game after `folder`. Replaces no file: if one is in the way, nothing is written. */
gboolean template_copy(const char *name, const char *folder, GError **error);

GStrv template_names(void);

/* Paths as artists' programs write them. */
#pragma once

#include <glib.h>

/*
 * Finds the file that `name` means, relative to `folder`. Forgives backslashes, letter case and
 * the two Unicode spellings of accents. If that fails it drops the name's folders one by one, from
 * the left, which finds "C:\art\tex\moss.png" as "tex/moss.png" or "moss.png".
 *
 * Returns a new string, or NULL if there is no such file.
 */
char *path_find(const char *folder, const char *name);

/* The same, relative to the folder that holds `file`. */
char *path_find_beside(const char *file, const char *name);

/* `extensions` is like "obj gltf glb". Letter case does not matter. */
gboolean path_has_extension(const char *path, const char *extensions);

/* The file's name without folder or extension, as a new string. */
char *path_stem(const char *path);

/* An absolute path with no links or dots in it, as a new string. The file need not exist. */
char *path_resolve(const char *path);

/* The same, but if the file itself is a link it stays one: its neighbours are beside the link. */
char *path_absolute(const char *path);

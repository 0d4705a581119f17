/* Pictures 32 wide in colour RAM. Assets of a scene that have equal ones share them. */
#pragma once

#include "compile/asset.h"
#include "import/image.h"

/*
 * Reserves room for `picture` within one page of 1,024 colours, uploads it, and gives its first
 * entry. With `both_pages` it lies in the first page and again 1,024 entries on.
 */
gboolean palette_map_place(AssetBuild *build, const Image *picture, bool both_pages, guint *first,
                           GError **error);

/* Finds or makes the room that palette_map_place() would, for the engine to fill. */
gboolean palette_map_reserve(AssetBuild *build, const Image *picture, guint *first, GError **error);

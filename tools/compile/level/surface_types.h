/* Which of the option `surfaces` each face of a level is, by the level's name rules. */
#pragma once

#include "compile/level/source.h"

/* Types count from 1; 0 is none. */
typedef struct SurfaceMap {
    guint count;
    guint *of_node, *of_material;
} SurfaceMap;

/* `phrases` ends with NULL, or is NULL. The first that matches a name wins. */
SurfaceMap surface_map_make(const Scene *scene, const char *const *phrases);
void surface_map_clear(SurfaceMap *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SurfaceMap, surface_map_clear)

/* As with roles, the object comes before the material. */
guint surface_of(const SurfaceMap *map, const Polygon *polygon);

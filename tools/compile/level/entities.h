/* Finds the things that a level places for the game. */
#pragma once

#include "compile/level/roles.h"

/*
 * Returns an array of Entity that frees its contents. All is in metres; `undrawn` has the polygons
 * that their roles took out of the scene. `unplaced` is where the file's own origin now lies.
 */
GArray *entities_find(const RoleRules *rules, const Scene *scene, const GArray *undrawn,
                      Vec3 unplaced);

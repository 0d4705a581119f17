/* Levels of any size for tests and benchmarks, as OBJ files with a material and two textures. */
#pragma once

#include <glib.h>

#define MAZE_CELL 4.0F /* Metres; walls are a cell thick, and there is a room at (1, 1). */
#define MAZE_HEIGHT 3.0F

/* Each writes into `folder`, and returns the OBJ's path as a new string. */

/* Rolling hills of `side` x `side` squares, each 1 m wide and two triangles. */
char *generate_hills(const char *folder, int side, GError **error);

/* Roofed corridors on a grid of `side` x `side` cells, which is odd: about two quads a cell. */
char *generate_maze(const char *folder, int side, guint32 seed, GError **error);

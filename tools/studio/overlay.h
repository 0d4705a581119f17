/* What the editor draws besides the terrain: the grid, edges, points, objects and the tool's work.
 */
#pragma once

#include "studio/editor.h"

void overlay_paint_grid(const Editor *editor, cairo_t *cairo);
void overlay_paint(const Editor *editor, cairo_t *cairo);

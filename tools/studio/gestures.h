/* What the tools share: picking at the pointer, and snapping. */
#pragma once

#include "studio/editor.h"

/* How near counts as on something, in the level's pixels. */
float editor_reach(const Editor *editor);

Pick editor_pick(Editor *editor);

/* Each of these only rounds while snapping is off. */
Vec2 snap_to_grid(const Editor *editor, Vec2 at);

/*
 * To a point of the level that is not in `moving`, which may be NULL. Otherwise each axis goes to
 * that of one of `guides`, which makes edges flat and upright, or else to the grid.
 */
Vec2 snap_place(const Editor *editor, Vec2 at, const Selection *moving, const Vec2 *guides,
                int count);

/* To the grid, and then up or down onto an edge within `reach`; `shape` is set to that edge's. */
Vec2 snap_to_ground(Editor *editor, Vec2 at, float reach, guint *shape);

/* With Shift, `at` is brought level with `from` or plumb with it. */
Vec2 keep_to_axis(const Editor *editor, Vec2 from, Vec2 at);

/* Points one handle at `target`, and with `mirrored` the other away from it. */
void pull_handle(TerrainPoint *point, bool outgoing, Vec2 target, bool mirrored);

/* Where the shape and line tools would put their next point. */
Vec2 pen_place(const Editor *editor);
bool pen_is_drawing(const Editor *editor);

/* Puts what the pen has drawn, if anything, in the level. */
void pen_finish(Editor *editor);
void pen_take_back(Editor *editor);

/* Adds a point to the edge under the pointer, if there is one. */
void split_at_pointer(Editor *editor);

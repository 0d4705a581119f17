/* Changes to the selected part of a level. Each keeps the selection true to the level. */
#pragma once

#include "studio/selection.h"

/* Stops at the limit of coordinates; `by` becomes how far it went. */
void edit_move(TerrainLevel *level, const Selection *selection, Vec2 *by);

/* Applies the matrix whose columns are `across` and `down`, about the selection's middle. */
void edit_transform(TerrainLevel *level, const Selection *selection, Vec2 across, Vec2 down);

/* A contour that is left with too few points goes too, and a shape with its outline. */
void edit_delete(TerrainLevel *level, Selection *selection);

/* Adds a point at `t` along an edge, whose form stays, and selects it. */
void edit_split(TerrainLevel *level, Selection *selection, Item edge, float t);

/* Gives each point handles that follow its neighbours, or takes its handles away. */
void edit_set_smooth(TerrainLevel *level, const Selection *selection, bool smooth);

/* Curves an edge so that its point at `t` lies on `target`. */
void edit_bend(TerrainLevel *level, Item edge, float t, Vec2 target);

/* Moves the shapes by `places` in depth; positive is towards the front. */
void edit_restack(TerrainLevel *level, Selection *selection, int places);

/* Adds a shape in front, or an object, which the level then owns, and selects it too. */
void edit_add_shape(TerrainLevel *level, Selection *selection, TerrainShape *shape);
void edit_add_object(TerrainLevel *level, Selection *selection, TerrainObject *object);

/* The EdgeFlags words of the selected edges, or of the shapes that are touched, as guint *. */
GPtrArray *edit_find_flags(TerrainLevel *level, const Selection *selection, bool of_shapes);

/* A level of the selected objects, and of every shape with a selected point. */
TerrainLevel *edit_copy(const TerrainLevel *level, const Selection *selection);

/* Adds all that `clip` holds, where it is, and selects just that. */
void edit_paste(TerrainLevel *level, Selection *selection, const TerrainLevel *clip);

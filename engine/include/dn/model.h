/* dn/model.h: drawing animated models. They are sorted with a view's meshes. Master SH-2 only. */
#pragma once

#include <dn/animator.h>
#include <dn/mesh.h>

/** Finds a loaded `model` asset. It lives as long as its scene. Fails as dn_asset_find does. */
DnResult dn_model_find(DnAssetId asset, const DnModel **out);

/**
 * Draws the animator's model in its present pose, which is copied. `transform` is as dn_mesh_draw
 * takes it. Far away, a simpler version is drawn if the model has one.
 */
void dn_model_draw(DnView *view, const DnAnimator *animator, const DnMatrix *transform);

/** The same with a style, which is copied. */
void dn_model_draw_styled(DnView *view, const DnAnimator *animator, const DnMatrix *transform,
                          const DnStyle *style);

/** A sphere round every pose, in the model's own metres. */
DnSphere dn_model_bounds(const DnModel *model);

/** Of the finest version. */
int dn_model_quad_count(const DnModel *model);

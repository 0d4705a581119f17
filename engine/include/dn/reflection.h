/*
 * dn/reflection.h: surroundings that slide over environment-mapped models as the camera turns.
 * Master SH-2 only.
 *
 * A `reflection` asset is a panorama of up to 256x128. Models whose `environment` names the same
 * picture show the 32x32 part of it that lies behind the camera.
 */
#pragma once

#include <dn/scene.h>
#include <dn/view.h>

typedef struct DnReflection DnReflection;

/** Find it again after each scene load. Fails as dn_asset_find() does, with *out NULL. */
DnResult dn_reflection_find(DnAssetId asset, const DnReflection **out);

/**
 * Call once a frame. Copies 2 KiB to colour RAM if the window has moved. All views show the same
 * window.
 */
void dn_reflection_follow(const DnReflection *reflection, const DnView *view);

/* Gives asset_show() pictures that go through a palette. */
#pragma once

#include "compile/asset.h"
#include "compile/texture/pool.h"

/* One byte a pixel, top row first. */
void show_indices(AssetBuild *build, const Palette *palette, const guint8 *indices, int width,
                  int height);

void show_textures(AssetBuild *build, const TextureSet *set);

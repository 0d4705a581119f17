/* storage/assets.h: the tables that dn_asset_find searches. */
#pragma once

#include "format/scene.h"

typedef enum DnAssetGroup { DN_ASSETS_ALWAYS, DN_ASSETS_SCENE, DN_ASSET_GROUPS } DnAssetGroup;

/* `images` are a loaded bundle's, in high and low RAM. */
void dn_assets_publish(DnAssetGroup group, uint8_t *const images[2], uint32_t count);

void dn_assets_withdraw(DnAssetGroup group);

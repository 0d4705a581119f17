/* The renderer's kinds of asset. Each is one block, in whichever work RAM had room. */
#include "format/model.h"
#include "format/texture.h"

#include <dn/model.h>

static DnResult find(DnAssetId id, uint32_t magic, uint16_t version, const void **out)
{
    DnAsset asset;
    DnResult result = dn_asset_find(id, magic, version, &asset);
    *out = asset.high ? asset.high : asset.low;
    return result;
}

DnResult dn_mesh_find(DnAssetId asset, const DnMesh **out)
{
    return find(asset, DN_MESH_MAGIC, DN_MESH_VERSION, (const void **)out);
}

DnResult dn_model_find(DnAssetId asset, const DnModel **out)
{
    return find(asset, DN_MODEL_MAGIC, DN_MODEL_VERSION, (const void **)out);
}

DnResult dn_texture_find(DnAssetId asset, const DnTexture **frames, int *frame_count)
{
    const DnTextureSet *set;
    DnResult result = find(asset, DN_TEXTURE_MAGIC, DN_TEXTURE_VERSION, (const void **)&set);
    *frames = set ? set->frames : NULL;
    if (frame_count)
        *frame_count = set ? set->frame_count : 0;
    return result;
}

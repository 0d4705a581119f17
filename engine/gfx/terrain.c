/* A terrain is a map that carries its edges. */
#include "format/terrain.h"

#include <dn/terrain.h>
#include <stddef.h>

DnResult dn_terrain_open(DnAssetId asset, const DnTerrain **terrain, DnMap **picture)
{
    *terrain = NULL;
    DnResult result = dn_map_open(asset, picture);
    if (result != DN_OK)
        return result;
    uint32_t size = 0;
    const DnTerrain *found = dn_map_extra(*picture, &size);
    if (!found || size < sizeof *found || found->magic != DN_TERRAIN_MAGIC ||
        found->version != DN_TERRAIN_VERSION) {
        *picture = NULL;
        return DN_ERR_FORMAT;
    }
    *terrain = found;
    return DN_OK;
}

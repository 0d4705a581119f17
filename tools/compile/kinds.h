/* Every kind of asset. */
#pragma once

#include "compile/asset.h"

/* Ends with NULL. */
extern const AssetKind *const asset_kinds[];

/* Every kind of asset. */
#pragma once

#include "compile/asset.h"

/* Ends with NULL. */
extern const AssetKind *const asset_kinds[];

/* Letter case does not matter. The error cites `file` and `line`, and lists the kinds. */
const AssetKind *asset_kind_find(const char *name, const char *file, guint line, GError **error);

#include "compile/kinds.h"

/* To add a kind, add a line that names its AssetKind. */
#define EACH_KIND(X)                                                                               \
    X(data_kind)                                                                                   \
    /* End of the list. */

#define DECLARE(kind) extern const AssetKind kind;
#define ADDRESS(kind) &(kind),

EACH_KIND(DECLARE)

const AssetKind *const asset_kinds[] = { EACH_KIND(ADDRESS) NULL };

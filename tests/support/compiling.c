#include "support/compiling.h"

#include "support/console.h"

void assert_refused(const AssetKind *kind, const char *path, const char *const *options,
                    const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(asset_compile_alone(kind, path, options, &error));
    assert_contains(error->message, cause);
}

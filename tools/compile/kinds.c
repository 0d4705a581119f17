#include "compile/kinds.h"

#include "base/error.h"

/* To add a kind, add a line that names its AssetKind. */
#define EACH_KIND(X)                                                                               \
    X(data_kind)                                                                                   \
    X(reflection_kind)                                                                             \
    X(sound_kind)                                                                                  \
    X(music_kind)                                                                                  \
    X(floor_kind)                                                                                  \
    X(sky_kind)                                                                                    \
    X(map_kind)                                                                                    \
    X(terrain_kind)                                                                                \
    X(level_kind)                                                                                  \
    X(mesh_kind)                                                                                   \
    X(model_kind)                                                                                  \
    X(texture_kind)                                                                                \
    X(sprite_kind)                                                                                 \
    X(font_kind)                                                                                   \
    /* End of the list. */

#define DECLARE(kind) extern const AssetKind kind;
#define ADDRESS(kind) &(kind),

EACH_KIND(DECLARE)

const AssetKind *const asset_kinds[] = { EACH_KIND(ADDRESS) NULL };

const AssetKind *asset_kind_find(const char *name, const char *file, guint line, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (const AssetKind *const *kind = asset_kinds; *kind; kind++) {
        if (g_ascii_strcasecmp((*kind)->name, name) == 0)
            return *kind;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", (*kind)->name);
    }
    fail_at(error, file, line, "there is no kind of asset '%.80s'; the kinds are: %s", name,
            known->str);
    return NULL;
}

/*
 * What an asset compiler is given, and how it hands back its work.
 *
 * A compiler is a pure function of its options, the files that it reads (see base/inputs.h) and the
 * answers that it gets here. Builds rely on that to skip it, and may run it more than once: for
 * each scene that uses the asset, or with a smaller share. Call these from one thread.
 */
#pragma once

#include "base/option.h"
#include "format/scene.h"
#include "import/image.h"

typedef struct AssetBuild AssetBuild;

/* Within a scene, kinds are compiled in this order. */
typedef enum AssetFit {
    ASSET_RIGID,   /* Takes what it needs. */
    ASSET_ELASTIC, /* Lowers its quality to stay within asset_share(). */
    ASSET_GREEDY,  /* The same, but is slow to compile and can use all that is left: a level. */
} AssetFit;

typedef struct AssetKind {
    const char *name;       /* In the project file, and for --as. */
    const char *extensions; /* Of lone files that may be of this kind, like "obj gltf glb". */
    /* How likely that is, from 0 (not) to 100; the likeliest kind wins. NULL means 50. */
    int (*guess)(const char *path);
    /*
     * The game in viewers/ that shows a lone file, or NULL. The file joins its [always] assets as
     * ASSET_SUBJECT, and --camera sets the option "camera".
     */
    const char *viewer;
    const char *viewer_setting; /* A "NAME=VALUE" that holds in that viewer; or NULL. */
    guint32 magic;              /* With `version`, what dn_asset_find() checks. */
    guint16 version;
    gboolean file_optional;
    AssetFit fit;
    guint memories; /* Those that it may need much of, as 1 << DnMemory. 0: all but sound RAM. */
    const OptionSpec *const *options; /* Tables, ending with NULL; or NULL. */
    gboolean (*compile)(AssetBuild *build, GError **error);
} AssetKind;

/* The source file, which exists; NULL if the kind is `file_optional` and none was given. */
const char *asset_path(const AssetBuild *build);

/* As in the project file: a C identifier. */
const char *asset_name(const AssetBuild *build);

const Options *asset_options(const AssetBuild *build);

/*
 * How many more bytes of `memory` this asset should take at most; it falls as the asset takes some.
 * They are in one piece, on a 32-byte boundary. An asset that cannot shrink so far should take
 * what it must: that fails only if the memory is really full.
 */
gsize asset_share(AssetBuild *build, DnMemory memory);

/*
 * Takes VDP1, VDP2, colour or sound memory, and gives its byte offset in that memory. `alignment`
 * is a power of two. Successive pieces need not be adjacent. The error names the largest consumers.
 */
gboolean asset_reserve(AssetBuild *build, DnMemory memory, gsize size, gsize alignment,
                       guint32 *address, GError **error);

/* The same, between the offsets `start` and `end`: for one bank of VDP2, or one colour page. */
gboolean asset_reserve_within(AssetBuild *build, DnMemory memory, gsize size, gsize alignment,
                              guint32 start, guint32 end, guint32 *address, GError **error);

/*
 * The same, but all assets in memory together that give one `key` and size get one piece. Each must
 * upload the same bytes to it.
 */
gboolean asset_reserve_shared(AssetBuild *build, DnMemory memory, const char *key, gsize size,
                              gsize alignment, guint32 start, guint32 end, guint32 *address,
                              GError **error);

/*
 * For a compiler that plans its own places: the first free piece of a memory at or after `from`.
 * FALSE if there is none.
 */
gboolean asset_next_gap(AssetBuild *build, DnMemory memory, guint32 from, guint32 *start,
                        guint32 *end);

/* Whether an asset of this kind was compiled earlier, and is in memory with this one. */
gboolean asset_is_beside(AssetBuild *build, const char *kind_name);

/* Has the loader copy `data` to memory that this asset reserved. `address` is even. */
void asset_upload(AssetBuild *build, DnMemory memory, guint32 address, const void *data,
                  gsize size);

/* Sets the asset's one part in DN_MEMORY_HIGH or DN_MEMORY_LOW, which dn_asset_find() returns. */
gboolean asset_store(AssetBuild *build, DnMemory memory, const void *data, gsize size,
                     GError **error);

/*
 * Puts a file in the disc's root, and returns its 8.3 name, which `build` owns. `extension` is up
 * to three capitals. An asset's files must be the same in each scene.
 */
const char *asset_add_file(AssetBuild *build, const char *extension, GBytes *contents);

/* Adds a CD audio track of 44.1 kHz 16-bit little-endian stereo, and gives its number, from 2. */
gboolean asset_add_track(AssetBuild *build, GBytes *samples, guint *number, GError **error);

/* Writes a text file beside the disc, such as a licence. One is kept for each `file_name`. */
void asset_add_notice(AssetBuild *build, const char *file_name, const char *text);

/*
 * Adds a constant to assets.h. `name` may be any text: "clip run.001" of the asset `hero` becomes
 * HERO_CLIP_RUN_001. Its value must be the same in each scene.
 */
void asset_define(AssetBuild *build, const char *name, gint32 value);

/* Adds a copy of a picture, in 15 bits, to the HTML report: what the console will show. */
void asset_show(AssetBuild *build, const Image *picture);

/* Adds a line to the build's report: what the asset became, and what was reduced to fit. */
void asset_note(AssetBuild *build, const char *format, ...) G_GNUC_PRINTF(2, 3);

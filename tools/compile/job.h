/* One run of an asset's compiler, as the project builder and tests see it. */
#pragma once

#include "compile/asset.h"
#include "compile/memory.h"

typedef struct AssetJob {
    const AssetKind *kind;
    const char *name, *path;
    const char *disc_stem; /* Of its files on the disc: up to 8 capitals, unique in the game. */
    const Options *options;
    guint32 budget[DN_MEMORY_COUNT];
    MemoryMap *map;    /* Gains what the asset takes, also on failure. */
    GPtrArray *tracks; /* An interned name for each CD audio track so far; gains the asset's. */
} AssetJob;

typedef enum AssetItemType {
    ASSET_ITEM_UPLOAD,  /* memory, value: the address, bytes */
    ASSET_ITEM_STORE,   /* memory, bytes */
    ASSET_ITEM_FILE,    /* text: the name, bytes */
    ASSET_ITEM_TRACK,   /* value: the number, bytes */
    ASSET_ITEM_NOTICE,  /* text: the file's name, bytes */
    ASSET_ITEM_DEFINE,  /* text: the name, value */
    ASSET_ITEM_NOTE,    /* text */
    ASSET_ITEM_PICTURE, /* value: the width, bytes: host-order RGB555, with bit 15 unless a hole */
} AssetItemType;

typedef struct AssetItem {
    AssetItemType type;
    DnMemory memory;
    guint32 value;
    char *text;
    GBytes *bytes;
} AssetItem;

typedef struct AssetOutput {
    GArray *items;     /* Of AssetItem, in the order given. */
    GBytes *questions; /* What the compiler asked about its scene, with the answers. */
    GPtrArray *inputs; /* Of Input. */
    char *digest;      /* Identifies `items`; NULL until the cache has seen them. */
} AssetOutput;

AssetOutput *asset_output_new(void);
void asset_output_free(AssetOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssetOutput, asset_output_free)

/* The first item of a type, and for stores and uploads of a memory; or NULL. */
const AssetItem *asset_output_find(const AssetOutput *output, AssetItemType type, DnMemory memory);

AssetOutput *asset_job_run(const AssetJob *job, GError **error);

/*
 * Whether an earlier run's questions all get the same answers in this job. If so, that run's output
 * holds here too, and the job's map and tracks gain what it takes.
 */
gboolean asset_job_replay(const AssetJob *job, GBytes *questions);

/* Compiles a file with all the console's memory to itself. `settings` are "NAME=VALUE", or NULL. */
AssetOutput *asset_compile_alone(const AssetKind *kind, const char *path,
                                 const char *const *settings, GError **error);

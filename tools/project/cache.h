/*
 * Compiled assets from earlier builds. An entry is used again if this same program made it from the
 * same options and file contents, and its questions about the scene still get the same answers.
 */
#pragma once

#include "compile/job.h"

typedef struct AssetCache AssetCache;

AssetCache *asset_cache_new(const char *folder);
void asset_cache_free(AssetCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssetCache, asset_cache_free)

/* Does what asset_job_run() does, from the cache if it can. The output has its digest. */
AssetOutput *asset_cache_compile(AssetCache *cache, const AssetJob *job, GError **error);

/* Removes the entries that asset_cache_compile() has neither used nor made. */
void asset_cache_prune(AssetCache *cache);

/* Changes whenever this program does. */
char *tool_stamp(void);

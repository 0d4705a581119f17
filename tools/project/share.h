/* Decides how much each asset of one scene may take, and compiles them to that. */
#pragma once

#include "project/plan.h"

typedef struct Sharing {
    const ProjectScene *scene;
    guint32 withheld[DN_MEMORY_COUNT]; /* Free, but not to be offered. */
    guint later_memories; /* Those that scenes planned after this one may need, as a mask. */
    guint32 extra[DN_MEMORY_COUNT]; /* For elastic assets, on top of their part of a contested
                                       memory. */
    GPtrArray *tracks;
    AssetCache *cache;
} Sharing;

/* Fills planned->outputs, and adds the assets to planned->map. */
gboolean share_out(const Sharing *sharing, PlannedScene *planned, GError **error);

/* Its kind's `memories`, with the default filled in; for data, the one that it names. */
guint asset_memories(const ProjectAsset *asset);

/* The largest cap for which `wants`, each cut to it, sum to at most `pool`. */
guint32 fair_cap(guint32 pool, const guint32 *wants, guint count);

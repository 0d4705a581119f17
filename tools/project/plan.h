/* Shares the console's memories among a game's assets, scene by scene, and compiles them. */
#pragma once

#include "project/cache.h"
#include "project/project.h"

/* Bytes of each work RAM that the linked program takes. */
typedef struct ProgramSize {
    guint32 high, low;
} ProgramSize;

typedef struct PlannedScene {
    const ProjectScene *scene;
    GPtrArray *outputs; /* An AssetOutput for each of the scene's assets. */
    MemoryMap *map;     /* With the engine and the [always] assets, but not the program. */
    guint pressed; /* The memories, as a mask, in which elastic assets may have given way to others.
                    */
} PlannedScene;

typedef struct Plan {
    const Project *project;
    GPtrArray *scenes; /* Of PlannedScene, by id. */
} Plan;

/* Assets that can shrink leave room for `program`, which may be a guess. */
Plan *plan_make(const Project *project, ProgramSize program, AssetCache *cache, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Adds the program to every scene's map. If one has no room, fails and spoils the plan. */
gboolean plan_add_program(Plan *plan, ProgramSize program, GError **error);

/* The VDP1 memory after a scene's command list that no asset has ends here. */
guint32 plan_vdp1_free_end(const PlannedScene *scene);

typedef struct PlannedItem {
    const ProjectAsset *asset;
    const AssetItem *item;
} PlannedItem;

/* Every item of a type, by asset id; an asset's repeat for each scene that it is in. */
GArray *plan_items(const Plan *plan, AssetItemType type);

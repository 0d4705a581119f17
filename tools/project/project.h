/* A game as its project file describes it. */
#pragma once

#include "compile/asset.h"

#define PROJECT_FILE "dione.ini"

enum { PROJECT_MAX_ASSETS = 4096, PROJECT_MAX_SCENES = 255, PROJECT_MAX_NAME = 64 };

typedef struct ProjectAsset {
    guint id; /* From 1. */
    char *name;
    char *path;      /* Absolute; NULL for a kind that needs no file. */
    char *disc_stem; /* See AssetJob. */
    const AssetKind *kind;
    Options *options;
} ProjectAsset;

typedef struct ProjectScene {
    char *name;
    Options *options;
    GPtrArray *assets; /* Borrowed from the project; by id. */
} ProjectScene;

typedef struct Project {
    char *folder; /* Absolute. */
    char *file;   /* The project file, as messages name it. It need not exist. */
    Options *options;
    guint roms;                 /* For a cartridge, 1 << SMS_ROM_... for each; 0 for a disc. */
    GPtrArray *assets;          /* Of ProjectAsset, by id. */
    GHashTable *assets_by_name; /* In lower case. */
    GPtrArray *scenes;          /* Of ProjectScene, by id. The first is [always]. */
} Project;

/* Reads the folder's project file; without one, everything takes its default. */
Project *project_read(const char *folder, GError **error);

/* The stock viewer for a lone file, with the file added. `kind` and `options` may be NULL. */
Project *project_for_file(const char *path, const char *kind, const char *const *options,
                          GError **error);

Project *project_new(const char *folder);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

ProjectScene *project_add_scene(Project *project, const char *name);
ProjectAsset *project_add_asset(Project *project, ProjectScene *scene, const AssetKind *kind,
                                const char *name, const char *path);

/* Letter case does not matter. NULL if there is none. */
ProjectAsset *project_find_asset(const Project *project, const char *name);

/* The length of a scene's command list, in quads. */
guint project_quads(const Project *project, const ProjectScene *scene);

/* The longest of those. */
guint project_most_quads(const Project *project);

/* Whether it is ASCII letters, digits and '_', and starts with no digit. */
gboolean is_identifier(const char *text);

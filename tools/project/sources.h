/* A game's source files, and what compiling them needs for any console. */
#pragma once

#include "project/build.h"
#include "project/project.h"

/* Every file in the project's source folders, sorted. Fails if none is C or assembly. */
GPtrArray *program_list_files(const Project *project, GError **error);

/* Checks -D's arguments. */
gboolean program_check_defines(const char *const *defines, GError **error);

gboolean is_source(const char *path);

/* Those of `files` that are compiled, each once. The paths are borrowed. */
GPtrArray *sources_among(const GPtrArray *files);

/* The absolute path of one of the project's `sources`. */
char *source_root(const Project *project, const char *name);

/* Each adds one word: the flag, a value or a path in the kit, and the suffix. */
void add_flag(GStrvBuilder *words, const char *flag, const char *value, const char *suffix);
void add_kit_flag(GStrvBuilder *words, const char *flag, const char *name, const char *suffix);

/* Adds the words of a file in the kit. */
gboolean add_kit_flags(GStrvBuilder *words, const char *name, GError **error);

/* Adds the project's `cflags` and the request's macros. */
gboolean add_game_flags(GStrvBuilder *words, const Project *project, const BuildRequest *request,
                        GError **error);

/* A path in the folder of objects, with only plain characters. */
char *object_name(const char *source, const char *ending);

GBytes *make_compile_commands(GStrv command, const GPtrArray *sources, const char *work);

/* The rest concern the folder `work`, where Ninja runs. */

/* Removes the objects if Ninja would miss a change to one of `files` or to the library. */
gboolean forget_if_backdated(const GPtrArray *files, const char *library, const char *work,
                             GError **error);

gboolean update_text(const char *work, const char *name, const char *text, GError **error);
gboolean run_build(const Project *project, const char *work, GError **error);
GBytes *read_product(const char *work, const char *name, GError **error);

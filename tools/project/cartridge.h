/* Builds a game for the Master System and Game Gear: a ROM for each of its `roms`. */
#pragma once

#include "compile/sms/assets.h"
#include "project/build.h"
#include "project/cache.h"
#include "project/project.h"
#include "project/workspace.h"

/* One of a game's ROMs, as its build goes along. */
typedef struct Cartridge {
    int kind; /* SMS_ROM_... */
    RomAssets *assets;
    GBytes *symbols, *image;
    guint program_size, ram_size; /* Bytes: the code with its assets, and the variables. */
    guint ram_room;
} Cartridge;

/* `files` are those of program_list_files(). */
BuildResult *cartridge_build(const Project *project, const BuildRequest *request,
                             const GPtrArray *files, const Workspace *workspace, AssetCache *cache,
                             GError **error);

/* cartridge_program.c: compiles and links with SDCC, and fills in the rest of each Cartridge. */
gboolean cartridge_link(const Project *project, const BuildRequest *request, const GPtrArray *files,
                        const char *work, GArray *cartridges, GError **error);

/* For editors, which know nothing of SDCC: a host compiler's view of one ROM's build. */
GBytes *cartridge_compile_commands(const Project *project, const BuildRequest *request,
                                   const GPtrArray *files, const char *work, int kind);

/* An address in the linker's list of symbols, or -1. C names start with '_'. */
int cartridge_symbol(GBytes *symbols, const char *name);

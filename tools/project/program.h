/* Compiles and links a game's C with Ninja. */
#pragma once

#include "project/build.h"
#include "project/plan.h"

typedef struct Program {
    GBytes *elf, *raw;
    GBytes *header, *compile_commands;
    ProgramSize size;
} Program;

/* Builds in the folder `work`, with `header` as assets.h. The compiler's messages are printed. */
Program *program_build(const Project *project, const BuildRequest *request, const GPtrArray *files,
                       const char *header, const char *work, GError **error);

void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

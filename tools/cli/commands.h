/* The commands of `dione`, and what they share. */
#pragma once

#include "project/build.h"

/* Gets the arguments from its own name on, and returns the exit status. */
typedef int CommandMain(int argc, char **argv);

/* To add a command, add a line: its name, its CommandMain, its arguments and what it does. */
#define EACH_COMMAND(X)                                                                            \
    X("new", command_new, "DIR", "Start a game that builds and runs at once")                      \
    X("build", command_build, "[SOURCE]",                                                          \
      "Make a disc or ROMs from a game's folder or one asset file")                                \
    X("run", command_run, "[SOURCE]", "Build, then play in Mednafen")                              \
    X("check", command_check, "DISC.cue", "Say whether a disc obeys the Saturn's rules")           \
    X("bios", command_bios, "OUT", "Write the free boot ROM, for other emulators")                 \
    X("boot-code", command_boot_code, "FILE",                                                      \
      "Take Sega's boot code from a disc image or IP.BIN that you own")                            \
    X("studio", command_studio, "[LEVEL]", "Open the terrain editor")                              \
    X("bench", command_bench, "[WORD]", "Run the benchmarks and print their tables")               \
    /* End of the list. */

#define DECLARE_COMMAND(name, function, arguments, summary) CommandMain function;
EACH_COMMAND(DECLARE_COMMAND)

/*
 * Parses the running command's options, and answers --help. `entries` may be NULL. With `request`,
 * it also takes the options of `dione build` and SOURCE, into memory that lasts until exit.
 * Otherwise exactly `operands` arguments must remain, and are left in argv[1] onwards.
 */
gboolean command_parse(int argc, char **argv, const GOptionEntry *entries, int operands,
                       BuildRequest *request, GError **error);

/* Prints the error, and returns the exit status for it. */
int command_fail(const GError *error);

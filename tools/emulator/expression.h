/* Variables as the debugger names them: "score", "enemies[2].position.x", "level->name", or
 * "main.c:count" where two files have one. */
#pragma once

#include "emulator/live_memory.h"
#include "emulator/symbols.h"

/* The value as text, or NULL with an error that starts with the expression. With `memory` NULL it
 * only checks the names. */
char *expression_evaluate(Symbols *symbols, LiveMemory *memory, const char *expression,
                          GError **error);

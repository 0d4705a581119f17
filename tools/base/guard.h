/*
 * Libraries trust the files that they read, and a damaged one can make them crash, spin or eat all
 * memory. While a guard lives, any of these prints one error that names the file, and ends the
 * program with status 1: nothing can safely go on in a process whose heap may be spoilt. A program
 * that must outlive a bad file reads it in a child process. Meanwhile, what is printed to `stderr`
 * is dropped.
 *
 *     g_autoptr(Guard) guard = guard_begin(path, "model", size);
 */
#pragma once

#include <glib.h>

enum {
    GUARD_SECONDS = 5,               /* Of the thread's CPU time, */
    GUARD_BYTES_A_SECOND = 1 << 20,  /* and a second more for each so many bytes. */
    GUARD_MEMORY_LIMIT = 1792 << 20, /* Resident in the whole process. */
};

typedef struct Guard Guard;

/* Guards the calling thread. `noun` says what the file is; `size` is of the bytes to read or make.
 * Guards nest, and the innermost speaks. */
Guard *guard_begin(const char *path, const char *noun, guint64 size);

void guard_end(Guard *guard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guard, guard_end)

/* Names the file to blame if any thread crashes or finds no memory outside a guard, as happens when
 * a library hands over nonsense. NULL blames none, and lets the signal through. */
void guard_blame(const char *path);

/* Calls the `dione` command as a user does. */
#pragma once

#include "support/console.h"
#include "support/display.h"

typedef struct Called {
    int status;
    const char *text; /* Both of its streams. It lasts until the test ends. */
} Called;

/* `arguments` ends with NULL. */
Called call_dione(const char *const *arguments);

/* The command must succeed. Returns its text. */
const char *call_dione_well(const char *const *arguments);

#define DIONE_SUCCEEDS(...) call_dione_well(ARGUMENTS(__VA_ARGS__))

#define DIONE_REFUSES(message, ...)                                                                \
    do {                                                                                           \
        Called called = call_dione(ARGUMENTS(__VA_ARGS__));                                        \
        assert_contains(called.text, message);                                                     \
        g_assert_cmpint(called.status, ==, 1);                                                     \
    } while (0)

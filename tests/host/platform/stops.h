/* Checking that engine code stops, and with which words. */
#pragma once

#include <glib.h>

/* Runs `statement` in a child process. One use in each test case. */
#define ASSERT_STOPS(statement, pattern)                                                           \
    do {                                                                                           \
        if (g_test_subprocess()) {                                                                 \
            statement;                                                                             \
            return;                                                                                \
        }                                                                                          \
        g_test_trap_subprocess(NULL, 0, 0);                                                        \
        g_test_trap_assert_failed();                                                               \
        g_test_trap_assert_stderr(pattern);                                                        \
    } while (0)

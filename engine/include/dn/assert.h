/*
 * dn/assert.h: stopping the program. A failure on either CPU shows the crash screen, and
 * `dione run` prints it with function, file and line.
 */
#pragma once

#include <dn/compiler.h>
#include <dn/result.h>

/** Ends the program, as returning from main does. `dione run --headless` exits with `status`. */
_Noreturn void dn_exit(int status);

/** For the macros below. The cause reads "subject:message", or "subject" if the message is " ". */
_Noreturn void dn_fail(const char *file, int line, const char *function, const char *subject,
                       const char *format, ...) DN_PRINTF(5, 6) __attribute__((cold));

#define DN_FAIL_HERE(...) dn_fail(__FILE__, __LINE__, __func__, __VA_ARGS__)

/** Stops with a printf-style message, in every build. */
#define DN_PANIC(...) DN_FAIL_HERE("panic", " " __VA_ARGS__)

/** Stops unless `condition` holds, in every build. A printf-style message may follow. */
#define DN_ASSERT(condition, ...)                                                                  \
    (DN_LIKELY(condition) ? (void)0                                                                \
                          : DN_FAIL_HERE("assertion failed: " #condition, " " __VA_ARGS__))

/** The same in debug builds. Release builds do not evaluate `condition`. */
#define DN_DEBUG_ASSERT(condition, ...) (DN_DEBUG ? DN_ASSERT(condition, __VA_ARGS__) : (void)0)

/** Stops, naming the error, unless `call` returns DN_OK. In every build. */
#define DN_CHECK(call)                                                                             \
    do {                                                                                           \
        DnResult dn_checked = (call);                                                              \
        if (DN_UNLIKELY(dn_checked != DN_OK))                                                      \
            DN_FAIL_HERE(#call, " %s (%s)", dn_result_name(dn_checked),                            \
                         dn_result_text(dn_checked));                                              \
    } while (0)

/**
 * Checks a rule of the hardware that emulators forgive. In debug builds a broken rule stops with
 * "broken rule NAME: message"; release builds do not evaluate `holds`. `name` is a string literal
 * such as "dma-low-ram". A printf-style message follows.
 */
#define DN_RULE(name, holds, ...)                                                                  \
    (!DN_DEBUG || DN_LIKELY(holds) ? (void)0 : DN_FAIL_HERE("broken rule " name, " " __VA_ARGS__))

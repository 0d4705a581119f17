/* dn/log.h: text for the developer; `dione run` prints it. Works on both CPUs, from main on. */
#pragma once

#include <dn/compiler.h>
#include <dn/fixed.h>
#include <stddef.h>

/** Longer lines are cut. */
#define DN_LOG_LINE_MAX 255

/**
 * Logs one line, adding the newline. Takes printf's formats, except floating point. Where nothing
 * reads the log, as on a console, the call that first fills its 4 KiB waits 70 ms to find that out.
 */
void dn_log(const char *format, ...) DN_PRINTF(1, 2);

/** Logs bytes as the lines of a C array's initialiser. */
void dn_log_bytes(const void *bytes, size_t size);

typedef struct DnFixedText {
    char text[16];
} DnFixedText;

/** `value` in decimal, rounded to 0 to 5 `decimals`. */
DnFixedText dn_fixed_text(DnFixed value, int decimals);

/** For a %s: dn_log("x = %s", DN_FIXED_TEXT(x)). Lives until the end of the statement. */
#define DN_FIXED_TEXT(value) (dn_fixed_text(value, 3).text)

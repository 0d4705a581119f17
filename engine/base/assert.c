#include <dn/assert.h>

#include "base/port.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { CAUSE_SIZE = 256, SUBJECT_MAX = 128 };

__attribute__((noinline)) void dn_fail(const char *file, int line, const char *function,
                                       const char *subject, const char *format, ...)
{
    char cause[CAUSE_SIZE];
    int length = snprintf(cause, sizeof cause, "%.*s", SUBJECT_MAX, subject);
    if (strcmp(format, " ") != 0) {
        cause[length++] = ':';
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause + length, sizeof cause - length, format, arguments);
        va_end(arguments);
    }
    dn_port_fail(
        &(DnFailure){ file, line, function, cause, (uintptr_t)__builtin_return_address(0) });
}

/* The standard calls that reach outside the program. */
#include "base/port.h"
#include <dn/assert.h>
#include <dn/log.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int printf(const char *restrict format, ...)
{
    char text[DN_LOG_LINE_MAX + 1];
    va_list arguments;
    va_start(arguments, format);
    int length = dn_min(vsnprintf(text, sizeof text, format, arguments), DN_LOG_LINE_MAX);
    va_end(arguments);
    dn_port_log(text, length);
    return length;
}

int putchar(int character)
{
    dn_port_log(&(char){ (char)character }, 1);
    return (unsigned char)character;
}

int puts(const char *text)
{
    dn_port_log(text, strlen(text));
    return putchar('\n');
}

void exit(int status)
{
    dn_exit(status);
}

void abort(void)
{
    DN_PANIC("abort was called");
}

/* <stdio.h> for the console. Every conversion but %n and floating point, which prints as "?". */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define EOF (-1)

int vsnprintf(char *restrict buffer, size_t size, const char *restrict format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
int snprintf(char *restrict buffer, size_t size, const char *restrict format, ...)
    __attribute__((format(printf, 3, 4)));
int sprintf(char *restrict buffer, const char *restrict format, ...)
    __attribute__((format(printf, 2, 3)));

/* These write to the log. One printf writes at most 255 characters. */
int printf(const char *restrict format, ...) __attribute__((format(printf, 1, 2)));
int puts(const char *text);
int putchar(int character);

/* base/port.h: what base/ needs of the machine. core/ supplies it on the console, host/ on a PC. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct DnFailure {
    const char *file;
    int line;
    const char *function;
    const char *cause;
    uintptr_t return_address;
} DnFailure;

/** Appends to the log in one piece. */
void dn_port_log(const char *text, size_t length);

_Noreturn void dn_port_fail(const DnFailure *failure);

/* The machine under base/ when it runs on a PC. */
#include "base/port.h"

#include <dn/assert.h>
#include <dn/fixed.h>
#include <stdio.h>
#include <stdlib.h>

void dn_port_log(const char *text, size_t length)
{
    fwrite(text, 1, length, stdout);
}

void dn_port_fail(const DnFailure *failure)
{
    fprintf(stderr, "%s:%d: in %s: %s\n", failure->file, failure->line, failure->function,
            failure->cause);
    abort();
}

void dn_exit(int status)
{
    exit(status);
}

/* What the SH-2's divider gives. */
int32_t dn_divide_wide(int64_t dividend, int32_t divisor)
{
    int32_t saturated = (dividend < 0) != (divisor < 0) ? INT32_MIN : INT32_MAX;
    if (divisor == 0 || dividend == INT64_MIN)
        return saturated;
    if (divisor < 0 && dividend == divisor * (1LL << 31))
        return INT32_MIN;
    int64_t quotient = dividend / divisor;
    return quotient == (int32_t)quotient ? (int32_t)quotient : saturated;
}

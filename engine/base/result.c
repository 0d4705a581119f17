#include <dn/result.h>

#include <dn/compiler.h>

#define DESCRIBE(name, meaning) { #name, meaning },

static const struct {
    const char *name;
    const char *text;
} results[] = { DN_RESULTS(DESCRIBE) };

const char *dn_result_name(DnResult result)
{
    return (unsigned)result < DN_COUNT_OF(results) ? results[result].name : "DN_ERR_UNKNOWN";
}

const char *dn_result_text(DnResult result)
{
    return (unsigned)result < DN_COUNT_OF(results) ? results[result].text : "unknown error";
}

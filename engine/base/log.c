#include <dn/log.h>

#include "base/port.h"
#include <stdarg.h>
#include <stdio.h>

void dn_log(const char *format, ...)
{
    char line[DN_LOG_LINE_MAX + 1];
    va_list arguments;
    va_start(arguments, format);
    int length = dn_clamp(vsnprintf(line, sizeof line, format, arguments), 0, DN_LOG_LINE_MAX);
    va_end(arguments);
    line[length] = '\n';
    dn_port_log(line, length + 1);
}

void dn_log_bytes(const void *bytes, size_t size)
{
    enum { PER_LINE = 16 };
    for (size_t i = 0; i < size; i++) {
        char text[sizeof "0x00, "];
        char separator = i + 1 == size || (i + 1) % PER_LINE == 0 ? '\n' : ' ';
        snprintf(text, sizeof text, "0x%02X,%c", ((const uint8_t *)bytes)[i], separator);
        dn_port_log(text, sizeof text - 1);
    }
}

DnFixedText dn_fixed_text(DnFixed value, int decimals)
{
    decimals = dn_clamp(decimals, 0, 5);
    uint32_t unit = 1;
    for (int i = 0; i < decimals; i++)
        unit *= 10;
    uint64_t scaled = (uint64_t)(uint32_t)dn_abs(value) * unit;
    uint32_t rounded = (uint32_t)((scaled + DN_FIXED_HALF) >> 16);

    /* With a precision of 0, a zero fraction prints as nothing. */
    DnFixedText result;
    snprintf(result.text, sizeof result.text, "%s%u%s%.*u", value < 0 && rounded ? "-" : "",
             (uint16_t)(rounded / unit), decimals ? "." : "", decimals, rounded % unit % 100000);
    return result;
}

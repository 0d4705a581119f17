/* Reads the disc's big-endian fields in code that also runs on a PC. Free on the console. */
#pragma once

#include <stdint.h>

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define DN_BIG(field) (field)
#else
#define DN_BIG(field)                                                                              \
    ((__typeof__(field))(sizeof(field) == 2 ? __builtin_bswap16((uint16_t)(field))                 \
                                            : __builtin_bswap32((uint32_t)(field))))
#endif

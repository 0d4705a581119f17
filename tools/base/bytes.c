#include "base/bytes.h"

#include <math.h>

void put_u8(GByteArray *out, guint32 value)
{
    guint8 byte = value;
    put_bytes(out, &byte, sizeof byte);
}

void put_u16(GByteArray *out, guint32 value)
{
    guint16 word = GUINT16_TO_BE((guint16)value);
    put_bytes(out, &word, sizeof word);
}

void put_u32(GByteArray *out, guint32 value)
{
    guint32 word = GUINT32_TO_BE(value);
    put_bytes(out, &word, sizeof word);
}

void put_fixed(GByteArray *out, double value)
{
    put_u32(out, (gint32)fmin(fmax(round(value * 65536), G_MININT32), G_MAXINT32));
}

void put_bytes(GByteArray *out, const void *data, gsize size)
{
    g_byte_array_append(out, data, size);
}

void put_zeros(GByteArray *out, gsize size)
{
    if (size == 0)
        return;
    g_byte_array_set_size(out, out->len + size);
    memset(out->data + out->len - size, 0, size);
}

guint put_align(GByteArray *out, guint alignment)
{
    put_zeros(out, round_up(out->len, alignment) - out->len);
    return out->len;
}

void patch_u16(GByteArray *out, gsize offset, guint32 value)
{
    g_assert(offset + 2 <= out->len);
    out->data[offset] = value >> 8;
    out->data[offset + 1] = value;
}

void patch_u32(GByteArray *out, gsize offset, guint32 value)
{
    patch_u16(out, offset, value >> 16);
    patch_u16(out, offset + 2, value);
}

guint16 get_u16(const void *data)
{
    const guint8 *bytes = data;
    return bytes[0] << 8 | bytes[1];
}

guint32 get_u32(const void *data)
{
    return (guint32)get_u16(data) << 16 | get_u16((const guint8 *)data + 2);
}

#include "base/lz4.h"

#include <dn/compiler.h>

/* A token holds two 4-bit lengths; the largest value says that more bytes follow. */
enum { LENGTH_BITS = 4, LONG_LENGTH = 15, MORE_FOLLOWS = 255, MIN_MATCH = 4, OFFSET_SIZE = 2 };

/* A length that the input cuts short comes out too large for any buffer. */
DN_INLINE size_t read_length(size_t length, const uint8_t **in, const uint8_t *in_end)
{
    if (DN_LIKELY(length != LONG_LENGTH))
        return length;
    while (*in < in_end) {
        uint8_t more = *(*in)++;
        length += more;
        if (more != MORE_FOLLOWS)
            return length;
    }
    return SIZE_MAX / 2;
}

/* Forwards and by bytes, since a match may overlap its own copy. */
DN_INLINE void copy_bytes(uint8_t *out, const uint8_t *from, size_t count)
{
    for (size_t groups = count / 4; groups > 0; groups--) {
        out[0] = *from++;
        out[1] = *from++;
        out[2] = *from++;
        out[3] = *from++;
        out += 4;
    }
    if (count & 2) {
        *out++ = *from++;
        *out++ = *from++;
    }
    if (count & 1)
        *out = *from;
}

bool dn_lz4_unpack(const uint8_t *in, size_t in_size, uint8_t *out, size_t out_size)
{
    const uint8_t *in_end = in + in_size;
    const uint8_t *out_start = out, *out_end = out + out_size;
    while (in < in_end) {
        unsigned token = *in++;
        if (token >= 1 << LENGTH_BITS) {
            size_t length = read_length(token >> LENGTH_BITS, &in, in_end);
            if (length > (size_t)(in_end - in) || length > (size_t)(out_end - out))
                return false;
            copy_bytes(out, in, length);
            in += length;
            out += length;
        }
        if (in_end - in < OFFSET_SIZE)
            return in == in_end && out == out_end;

        size_t offset = in[0] | in[1] << 8;
        in += OFFSET_SIZE;
        size_t length = read_length(token & LONG_LENGTH, &in, in_end) + MIN_MATCH;
        if (offset - 1 >= (size_t)(out - out_start) || length > (size_t)(out_end - out))
            return false;
        copy_bytes(out, out - offset, length);
        out += length;
    }
    return false;
}

/* Big-endian writing and reading, for everything that the console reads. */
#pragma once

#include <glib.h>

/* Each appends the low bits of `value`, so signed numbers work too. */
void put_u8(GByteArray *out, guint32 value);
void put_u16(GByteArray *out, guint32 value);
void put_u32(GByteArray *out, guint32 value);

/* Appends 16.16 fixed point, rounded to nearest and saturating. */
void put_fixed(GByteArray *out, double value);

void put_bytes(GByteArray *out, const void *data, gsize size);
void put_zeros(GByteArray *out, gsize size);

/* Pads with zeros to a multiple of `alignment`, and returns the new length. */
guint put_align(GByteArray *out, guint alignment);

/* Overwrite what was put earlier: for offsets and counts that are known only later. */
void patch_u16(GByteArray *out, gsize offset, guint32 value);
void patch_u32(GByteArray *out, gsize offset, guint32 value);

/* `data` need not be aligned. */
guint16 get_u16(const void *data);
guint32 get_u32(const void *data);

static inline gsize round_up(gsize value, gsize multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

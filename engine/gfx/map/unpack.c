/* The SH-2 cannot shift by a variable count, so bits are taken by multiplying. */
#include "gfx/map/unpack.h"

#include "format/endian.h"

#include <dn/compiler.h>

enum { WORD_BITS = 16, CELL_WORDS = DN_CELL_PIXELS / 4, ROW_WORDS = DN_CELL_SIDE / 4 };

typedef struct Bits {
    const uint16_t *next;
    uint32_t held; /* At least WORD_BITS of them, from the top. */
    uint32_t unit; /* The value of the lowest. */
} Bits;

DN_INLINE void drop(Bits *bits, uint32_t scale)
{
    bits->held *= scale;
    bits->unit *= scale;
    if (DN_UNLIKELY(bits->unit >> WORD_BITS)) {
        bits->unit >>= WORD_BITS;
        uint16_t word = DN_BIG(*bits->next);
        bits->next++;
        bits->held |= word * bits->unit;
    }
}

DN_INLINE uint32_t take(Bits *bits, int count)
{
    uint32_t value = bits->held >> (32 - count);
    drop(bits, 1U << count);
    return value;
}

DN_INLINE const DnPackCode *peek(const Bits *bits, const DnPackCode *codes, unsigned table)
{
    return &codes[table * DN_PACK_TABLE_SIZE + (bits->held >> (32 - DN_PACK_PEEK_BITS))];
}

/* The symbol of a code whose scale is negative. */
DN_INLINE unsigned take_special(Bits *bits, const DnPackCode *code)
{
    drop(bits, -code->scale);
    unsigned symbol = DN_PACK_KEEP + code->symbol;
    return symbol == DN_PACK_ESCAPE ? take(bits, DN_PACK_SYMBOL_BITS) : symbol;
}

DN_INLINE uint8_t *take_run(Bits *bits, const DnPackCode *codes, unsigned kind, uint8_t *out,
                            uint8_t *end)
{
    const DnPackCode *code = peek(bits, codes, kind - DN_PACK_KEEP);
    unsigned length = code->symbol;
    if (DN_LIKELY(code->scale > 0))
        drop(bits, code->scale);
    else
        length = take_special(bits, code);
    uint8_t *stop = length == DN_PACK_TO_END ? end : out + length;
    if (kind == DN_PACK_ABOVE) {
        const uint8_t *above = out - DN_CELL_SIDE;
        do
            *out++ = *above++;
        while (out < stop);
    } else if (kind == DN_PACK_REPEAT) {
        uint8_t pixel = out[-1];
        for (uint8_t *back = stop; back > out;)
            *--back = pixel;
    }
    return stop;
}

DN_HOT(map)
const uint32_t *dn_cell_unpack(const uint16_t *packed, const DnPackCode *codes,
                               const uint32_t *patterns, DnCellBuffer *buffer)
{
    Bits bits = { packed + 2, (uint32_t)DN_BIG(packed[0]) << WORD_BITS | DN_BIG(packed[1]), 1 };
    const uint32_t *pattern = patterns + take(&bits, DN_PACK_PATTERN_BITS) * CELL_WORDS;
    uint32_t *pixels = buffer->words + ROW_WORDS;
    buffer->words[0] = buffer->words[1] = 0;
#pragma GCC unroll 16
    for (int i = 0; i < CELL_WORDS; i++)
        pixels[i] = pattern[i];

    const DnPackCode *pixel_codes = codes + DN_PACK_RUN_KINDS * DN_PACK_TABLE_SIZE;
    uint8_t *out = (uint8_t *)pixels, *end = out + DN_CELL_PIXELS;
    unsigned symbol = 0;
    do {
        const DnPackCode *code = peek(&bits, pixel_codes, symbol);
        if (DN_LIKELY(code->scale > 0)) {
            symbol = code->symbol;
            drop(&bits, code->scale);
            *out++ = symbol;
        } else if ((symbol = take_special(&bits, code)) < DN_PACK_KEEP) {
            *out++ = symbol;
        } else {
            out = take_run(&bits, codes, symbol, out, end);
            symbol = out[-1];
        }
    } while (out < end);
    return pixels;
}

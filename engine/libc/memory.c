/* Every store is a bus cycle whatever its width, so these store longwords wherever they can. */
#include <stdint.h>
#include <string.h>

/* On the SH-2 this pass turns each *p++ into four instructions. */
#if defined(__sh__) && !defined(__clang__)
#pragma GCC optimize("no-ivopts")
#endif

typedef uint32_t Word __attribute__((may_alias));

/* Below this, lining up costs more than it saves. */
enum { SHORT_RUN = 12 };

/* Up to this, a plain loop over longwords beats one that must save registers first. */
enum { SMALL_STRUCT = 64 };

/* The four bytes that start `skip` bytes into `first`. */
static inline __attribute__((always_inline)) Word join(Word first, Word second, unsigned skip)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return first << 8 * skip | second >> (32 - 8 * skip);
#else
    return first >> 8 * skip | second << (32 - 8 * skip);
#endif
}

/* Inlined for each `skip`, because the SH-2 shifts only by constants. */
static inline __attribute__((always_inline)) void copy_skewed(Word *to, const uint8_t *source,
                                                              size_t words, unsigned skip)
{
    const Word *from = (const Word *)(source - skip);
    Word first = *from++;
    do {
        Word second = *from++;
        *to++ = join(first, second, skip);
        first = second;
    } while (--words);
}

static inline void copy_aligned(Word *to, const Word *from, size_t words)
{
    for (size_t lines = words / 4; lines; lines--) {
        Word a = from[0], b = from[1], c = from[2], d = from[3];
        to[0] = a;
        to[1] = b;
        to[2] = c;
        to[3] = d;
        from += 4;
        to += 4;
    }
    for (words &= 3; words; words--)
        *to++ = *from++;
}

/* Also right when the destination overlaps the source from below. */
static __attribute__((noinline)) void *copy_forwards(void *destination, const void *source,
                                                     size_t size)
{
    uint8_t *to = destination;
    const uint8_t *from = source;
    if (size >= SHORT_RUN) {
        for (; (uintptr_t)to & 3; size--)
            *to++ = *from++;
        size_t words = size / 4;
        unsigned skip = (uintptr_t)from & 3;
        if (skip == 0)
            copy_aligned((Word *)to, (const Word *)from, words);
        else if (skip == 2)
            copy_skewed((Word *)to, from, words, 2);
        else if (skip == 1)
            copy_skewed((Word *)to, from, words, 1);
        else
            copy_skewed((Word *)to, from, words, 3);
        to += words * 4;
        from += words * 4;
        size &= 3;
    }
    for (; size; size--)
        *to++ = *from++;
    return destination;
}

void *memcpy(void *restrict destination, const void *restrict source, size_t size)
{
    if (size - 1 >= SMALL_STRUCT || ((uintptr_t)destination | (uintptr_t)source | size) & 3)
        return copy_forwards(destination, source, size);
    Word *to = destination;
    const Word *from = source;
    size_t words = size / 4;
    do
        *to++ = *from++;
    while (--words);
    return destination;
}

void *memmove(void *destination, const void *source, size_t size)
{
    if ((uintptr_t)destination - (uintptr_t)source >= size)
        return copy_forwards(destination, source, size);

    uint8_t *to = (uint8_t *)destination + size;
    const uint8_t *from = (const uint8_t *)source + size;
    if ((((uintptr_t)to ^ (uintptr_t)from) & 3) == 0) {
        for (; size && (uintptr_t)to & 3; size--)
            *--to = *--from;
        for (size_t words = size / 4; words; words--) {
            to -= 4;
            from -= 4;
            *(Word *)to = *(const Word *)from;
        }
        size &= 3;
    }
    for (; size; size--)
        *--to = *--from;
    return destination;
}

void *memset(void *destination, int value, size_t size)
{
    uint8_t *to = destination;
    if (size >= SHORT_RUN) {
        for (; (uintptr_t)to & 3; size--)
            *to++ = (uint8_t)value;
        Word pattern = (uint8_t)value * 0x01010101U;
        Word *word = (Word *)to;
        for (size_t lines = size / 16; lines; lines--, word += 4)
            word[0] = word[1] = word[2] = word[3] = pattern;
        for (size_t words = size / 4 & 3; words; words--)
            *word++ = pattern;
        to = (uint8_t *)word;
        size &= 3;
    }
    for (; size; size--)
        *to++ = (uint8_t)value;
    return destination;
}

int memcmp(const void *a, const void *b, size_t size)
{
    const uint8_t *left = a, *right = b;
    if ((((uintptr_t)a | (uintptr_t)b) & 3) == 0) {
        for (; size >= 4 && *(const Word *)left == *(const Word *)right; size -= 4) {
            left += 4;
            right += 4;
        }
    }
    for (; size; size--, left++, right++) {
        if (*left != *right)
            return *left - *right;
    }
    return 0;
}

void *memchr(const void *memory, int value, size_t size)
{
    for (const uint8_t *byte = memory; size; size--, byte++) {
        if (*byte == (uint8_t)value)
            return (void *)byte;
    }
    return NULL;
}

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef int (*Compare)(const void *, const void *);

static uint32_t random_state = 1;

int abs(int value)
{
    return value < 0 ? -value : value;
}

long labs(long value)
{
    return value < 0 ? -value : value;
}

int atoi(const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    bool negative = *text == '-';
    text += negative || *text == '+';
    unsigned value = 0;
    for (; isdigit((unsigned char)*text); text++)
        value = value * 10 + (*text - '0');
    return (int)(negative ? -value : value);
}

void srand(unsigned seed)
{
    random_state = seed;
}

/* The generator that the C standard gives as its example. */
int rand(void)
{
    random_state = random_state * 1103515245 + 12345;
    return (int)(random_state >> 16 & 0x7FFF);
}

static void swap_items(char *a, char *b, size_t size)
{
    typedef uint32_t Word __attribute__((may_alias));
    if ((((uintptr_t)a | (uintptr_t)b | size) & 3) == 0) {
        for (size_t i = 0; i < size / 4; i++) {
            Word kept = ((Word *)a)[i];
            ((Word *)a)[i] = ((Word *)b)[i];
            ((Word *)b)[i] = kept;
        }
        return;
    }
    for (size_t i = 0; i < size; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

/* `parent` and `end` are in bytes. */
static void sift_down(char *heap, size_t parent, size_t end, size_t size, Compare compare)
{
    for (size_t child; (child = 2 * parent + size) < end; parent = child) {
        if (child + size < end && compare(heap + child, heap + child + size) < 0)
            child += size;
        if (compare(heap + parent, heap + child) >= 0)
            return;
        swap_items(heap + parent, heap + child, size);
    }
}

/* Heapsort. */
void qsort(void *items, size_t count, size_t size, Compare compare)
{
    char *heap = items;
    for (size_t parent = count / 2; parent-- > 0;)
        sift_down(heap, parent * size, count * size, size, compare);
    while (count-- > 1) {
        swap_items(heap, heap + count * size, size);
        sift_down(heap, 0, count * size, size, compare);
    }
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, Compare compare)
{
    const char *first = items;
    while (count) {
        const char *middle = first + count / 2 * size;
        int order = compare(key, middle);
        if (order == 0)
            return (void *)middle;
        if (order > 0) {
            first = middle + size;
            count--;
        }
        count /= 2;
    }
    return NULL;
}
